"""The leader's run, which goes beside a player's own in a daily."""

from door.features.league.daily import league_leader
from door.features.tables import queries as tables
from door.features.tables.queries import Score
from door.session.call import Call
from door.store import records
from door.store.database import Database, StoreError
from games.ghost import Ghost
from games.protocol import UnknownRules
from games.record import DamagedRecord, Record
from games.spec import GameSpec


async def daily_ghost(call: Call, spec: GameSpec, day: str) -> Ghost | None:
    """A daily is played without a ghost rather than wait for one."""
    try:
        jobs = call.jobs.with_options(timeout=0.25)
        if (found := await jobs.read(_leader, spec, day, call.clock.unix_time)) is None:
            return None
        name, score, record = found
        return Ghost(name, score, Record.from_text(record))
    except (StoreError, DamagedRecord, UnknownRules):
        return None


def _leader(db: Database, spec: GameSpec, day: str, now: float) -> tuple[str, int, str] | None:
    """The leader's name, score and record."""
    if leagues := league_leader(db, spec.name, day, now):
        return leagues
    if (found := leader(db, spec, day)) is None:
        return None
    best, record = found
    return best.name, best.score, record


def leader(db: Database, spec: GameSpec, day: str) -> tuple[Score, str] | None:
    """The day's best score so far, and its record."""
    scores = tables.table(db, spec, tables.Period(day, ""), 1).scores
    return (scores[0], records.read(db, scores[0].id)) if scores else None
