"""A call that comes from a link to one game, and only watches it."""

from collections.abc import Awaitable, Callable

from door.screens.page import ENTER, Page, Verbatim
from door.screens.replay import Replay
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.store.tables import Score
from games.catalogue import GAMES
from games.record import Playback, Record
from games.words import counted

OpenRecord = Callable[[Call, Score], Awaitable[Record | None]]


async def watch_linked_game(open_record: OpenRecord, score: Score, call: Call) -> Ending:
    call.sign_in_as_guest()
    await call.read_calendar()
    spec = GAMES[score.game]
    lines = [Verbatim(f"{score.name} scored {counted(score.score, 'point')} on {score.date}.")]
    while record := await open_record(call, score):
        await Replay(call, Playback(record), score.name)
        if await Page(call, spec.name, lines, "[Enter] watch again  [Q] leave", "q") != ENTER:
            break
    return LEFT
