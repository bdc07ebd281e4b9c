"""What the league gives a caller who is about to play the daily: its deal, and a ghost."""

from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from door.features.league import lease, membership
from door.features.league.hub.boards import deals_of, open_day
from door.features.league.outbox import GAMES_AND_PLAYERS, IS_WAITING
from door.features.league.view import as_score, read_view, record_of
from door.features.tables.queries import MARK
from door.session.call import Call
from door.session.screen import Sleep
from door.store import calendar, dailies, records
from door.store.database import Database, StoreError
from games.record import DamagedRecord, Record
from games.spec import GameSpec

_WAIT_MS, _POLL_MS = 1600, 100  # With its last look at the store, this stays under two seconds.


class DealState(Enum):
    """Each value is what the caller is told."""

    LEAGUES = "This is the [league's] deal, so your score also counts against other boards."
    BEGUN_HERE = "Callers here began this [local] deal, so it does not count in the league."
    MISSING = "The league's deal has not come, so this [local] daily counts only here."
    NOT_DEALT = "The league has no deal for this game, so this [local] daily counts only here."


async def wait_for_deal(call: Call, spec: GameSpec) -> list[str]:
    """Return the lines that tell the caller whose deal they will get."""
    give_up_at = call.clock.elapsed + _WAIT_MS
    if await _state(call, spec) in (DealState.MISSING, DealState.NOT_DEALT):
        with suppress(StoreError):
            await call.jobs.with_options(timeout=1).write(_ask_for_deal, call.clock.unix_time)
        await wait_for_sync(call, give_up_at)
    return [(await _state(call, spec)).value]


async def wait_for_sync(call: Call, give_up_at: int) -> None:
    """`give_up_at` is by `call.clock.elapsed`."""
    jobs = call.jobs.with_options(timeout=0)
    while call.clock.elapsed < give_up_at:
        # A locked store is no reason to stop waiting, since it may be the sync that holds it.
        with suppress(StoreError):
            if not await jobs.read(lease.is_syncing, call.clock.unix_time):
                break
        await Sleep(call, _POLL_MS)
    await call.read_calendar()


async def _state(call: Call, spec: GameSpec) -> DealState:
    return await call.jobs.read(deal_state, spec.name, call.clock.today)


def deal_state(db: Database, game: str, day: str) -> DealState:
    deal = dailies.deal_for(db, game, day)
    if deal.is_leagues:
        return DealState.LEAGUES
    dealt = {each.game for each in deals_of(db, day)}
    if dealt and game not in dealt:
        return DealState.NOT_DEALT
    return DealState.MISSING if deal.rules is None else DealState.BEGUN_HERE


def _ask_for_deal(db: Database, now: float) -> None:
    if (member := membership.read(db)) and member.is_hub:
        open_day(db, calendar.day_at(db, now))
    else:
        lease.ask_for_sync(db, now)


class Leader(NamedTuple):
    name: str
    score: int
    record: str


def league_leader(db: Database, game: str, day: str, now: float) -> Leader | None:
    """None means that the board's own leader must do."""
    deal, view = dailies.deal_for(db, game, day), read_view(db, now)
    if view is None or not deal.is_leagues:
        return None
    for table in view.open_tables():
        if (table.day, table.game) == (day, game) and table.places:
            best = as_score(table, table.places[0])
            text = record_of(db, best)
            try:
                record = Record.from_text(text)
            except DamagedRecord:
                return None
            if (record.game, record.seed, record.rules) == (game, deal.seed, deal.rules):
                leader = Leader(best.name, best.score, text)
                return _unsent_above(db, game, day, best.score) or leader
    return None


def _unsent_above(db: Database, game: str, day: str, score: int) -> Leader | None:
    row = db.execute(
        f"""SELECT {MARK} || p.name, g.score, g.id FROM {GAMES_AND_PLAYERS}
            WHERE {IS_WAITING} AND NOT (p.banned OR g.relaxed)
            AND game = ? AND day = ? AND g.score > ? ORDER BY g.score DESC LIMIT 1""",
        (game, day, score),
    ).fetchone()
    return Leader(row[0], row[1], records.read(db, row[2])) if row else None
