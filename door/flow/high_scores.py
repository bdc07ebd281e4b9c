"""Reading the tables, and watching a game from one."""

from door.screens.page import message_page
from door.screens.replay import Replay
from door.screens.scores import Scores
from door.session.call import Call
from door.store import dailies, tables
from door.store.tables import Score
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record


async def browse_scores(call: Call) -> None:
    reading = call.jobs.read(
        tables.tables, tables.periods(call.clock.today), call.settings.bulletin_length
    )
    if found := await call.or_else(reading, None):
        screen = Scores(call, found)
        while score := await screen:
            await watch(call, score)


async def watch(call: Call, score: Score) -> None:
    reading = call.jobs.read(dailies.record_to_watch, call.player, score.id, call.clock.today)
    text = await call.or_else(reading, "")
    if text is None:
        await message_page(
            call,
            "No peeking!",
            "",
            "This deal is still in play. Only those who played it to its end may watch.",
        )
    elif not reading.error:
        try:
            await Replay(call, Playback(Record.from_text(text)), score.name)
        except UnknownRules:
            await message_page(
                call,
                "That game was played under rules that this release does not have.",
                "Its score stands, but it is not replayable.",
            )
        except DamagedRecord:
            await message_page(
                call,
                "The record of that game is damaged.",
                "Its score stands, but it is not replayable.",
            )
