"""What L leads to: fetching the league's tables, going between them, and watching their games."""

from contextlib import suppress

from door.features.league import lease
from door.features.league.daily import wait_for_sync
from door.features.league.screen import LeagueScreen, Tab
from door.features.league.view import (
    Link,
    OwnGames,
    View,
    read_link,
    read_own_games,
    read_view,
    record_to_watch,
)
from door.features.races.flow import race_record
from door.features.replays.flow import watchable_record
from door.features.replays.screen import Replay
from door.features.runs.opening import ensure_playable
from door.features.tables.queries import Score
from door.features.tables.screen import Pick
from door.session.call import Call
from door.store.dailies import is_in_league
from door.store.database import Database, StoreError
from door.store.players import PlayerRef
from door.ui.questions import message_page
from games.catalogue import GAMES
from games.record import Playback, Record

_WAIT_MS = 1300  # With its last look at the store, this stays under a second and a half.


async def show_league(call: Call) -> None:
    await _sync(call)
    choice: Tab | Pick[Score] | None = Tab.TODAY
    while isinstance(choice, Tab):
        # Each screen reads afresh, because a slow sync may have ended meanwhile.
        reading = call.jobs.read(_read, call.player, call.clock.unix_time)
        if (found := await call.or_else(reading, None)) is None:
            return
        screen = LeagueScreen(call, choice, *found)
        while isinstance(choice := await screen, Pick):
            await _watch_or_race(call, choice)


async def _sync(call: Call) -> None:
    """A broken link is tried too, but nobody waits for it."""
    give_up_at = call.clock.elapsed + _WAIT_MS
    with suppress(StoreError):
        asking = call.jobs.with_options(timeout=0.5).write(_ask_for_sync, call.clock.unix_time)
        if await asking is Link.WORKING:
            await wait_for_sync(call, give_up_at)


def _ask_for_sync(db: Database, now: float) -> Link | None:
    lease.ask_for_sync(db, now)
    return read_link(db)


def _read(db: Database, player: PlayerRef | None, now: float) -> tuple[View, OwnGames] | None:
    view = read_view(db, now)
    return (view, read_own_games(db, player, view)) if view else None


async def _watch_or_race(call: Call, pick: Pick[Score]) -> None:
    score, is_race = pick
    if is_race and not await ensure_playable(call, GAMES[score.game]):
        return
    if (record := await open_record(call, score)) is None:
        return
    if is_race:
        await race_record(call, score, record, is_stored=False)
    else:
        await Replay(call, Playback(record), score.name)


async def open_record(call: Call, score: Score) -> Record | None:
    """Return a closed day's record, or tell the caller why they cannot have it."""
    reading = call.jobs.read(record_to_watch, call.player, score, call.clock.today)
    text = await call.or_else(reading, "")
    if reading.error:
        return None
    if text == "":
        await message_page(call, "This board has no replay of that game.", "Its score stands.")
        return None
    return await watchable_record(call, text)


async def open_league(call: Call) -> None:
    reading = call.jobs.read(is_in_league)
    if await call.or_else(reading, False):
        await show_league(call)
    elif not reading.error:
        call.tell("This board is not in a league.")
