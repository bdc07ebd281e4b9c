"""The leader's run, which goes beside a player's own in a daily."""

from door.session.call import Call
from door.store import dailies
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
    if dailies.is_in_league(db):
        from door.league.ghost import league_leader

        if leader := league_leader(db, spec.name, day, now):
            return leader
    if (found := dailies.leader(db, spec, day)) is None:
        return None
    best, record = found
    return best.name, best.score, record
