"""Watching a game from a table, or from a link."""

from collections.abc import Awaitable, Callable

from door.features.replays.screen import LinkedReplay, Replay
from door.features.tables.queries import Score, public_score
from door.features.tables.screen import Pick
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.store import dailies
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.blocks import Verbatim
from door.ui.page import ENTER
from door.ui.questions import BACK, Answer, Question, message_page
from games.catalogue import GAMES
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record
from games.words import counted

NO_PEEKING = (
    "No peeking!",
    "",
    "This deal is still in play. Only those who played it to its end may watch.",
)


async def watch_only(call: Call, pick: Pick[Score]) -> None:
    if pick.to_race:
        call.tell("A race cannot begin in the middle of a game.")
    else:
        await watch(call, pick.item)


async def watch(call: Call, score: Score) -> None:
    if record := await open_record(call, score):
        await Replay(call, Playback(record), score.name)


async def open_record(call: Call, score: Score) -> Record | None:
    """Return the game's record, or tell the caller why they cannot have it."""
    reading = call.jobs.read(_read_record, call.player, score.id, call.clock.today)
    is_there, text = await call.or_else(reading, (False, None))
    if is_there:
        return await watchable_record(call, text)
    if not reading.error:
        await message_page(call, "That game has gone.", "The sysop has just removed it.")
    return None


def _read_record(
    db: Database, viewer: PlayerRef | None, game_id: int, today: str
) -> tuple[bool, str | None]:
    is_there = public_score(db, game_id) is not None
    return is_there, dailies.record_to_watch(db, viewer, game_id, today)


async def watchable_record(call: Call, text: str | None) -> Record | None:
    """`text` is None for a deal that is still in play."""
    if text is None:
        await message_page(call, *NO_PEEKING)
    else:
        try:
            record = Record.from_text(text)
            Playback(record)  # Raises if the game cannot be begun.
            return record
        except UnknownRules:
            fault = "That game was played under rules that this release does not have."
        except DamagedRecord:
            fault = "The record of that game is damaged."
        await message_page(call, fault, "Its score stands, but it is not replayable.")
    return None


OpenRecord = Callable[[Call, Score], Awaitable[Record | None]]


async def watch_linked_game(open_record: OpenRecord, score: Score, call: Call) -> Ending:
    call.sign_in_as_guest()
    call.caption = f"{score.name}'s game"
    await call.read_calendar()
    spec = GAMES[score.game]
    result = Verbatim(f"{score.name} scored {counted(score.score, 'point')} on {score.date}.")
    lines = result, "", "Can you do better? Play it here, with nothing to install."
    answers = (
        Answer(ENTER, "play today's daily" if score.daily else "play"),
        Answer("w", "watch again", also=(" ",)),
        Answer("q", "leave", also=BACK),
    )
    while record := await open_record(call, score):
        await LinkedReplay(call, Playback(record), score.name)
        choice = await Question(call, lines, *answers, art=spec.name)
        if choice == ENTER:
            return LEFT._replace(link=f"?daily={spec.name}" if score.daily else "./")
        if choice == "q":
            break
    return LEFT
