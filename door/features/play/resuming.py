"""Offering a suspended game back."""

from typing import NamedTuple

from door.board.log import log
from door.features.play.ghost import daily_ghost
from door.features.play.results import show_results
from door.features.runs.opening import can_show
from door.features.runs.run import TAKEN_OVER, GameRun, warn_before_closing
from door.session.call import Call
from door.session.screen import Sleep
from door.store import closing, games
from door.store.database import Database
from door.store.games import Snapshot, Unfinished
from door.store.players import PlayerRef
from door.ui.page import ENTER
from door.ui.questions import BACK, Answer, Question, confirm, message_page, yes_or_no
from games.catalogue import GAMES
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record, Recorder
from games.spec import GameSpec
from games.words import counted

_MOVES_AT_ONCE = 300  # A long game is rebuilt in pieces, so that other callers get their turn.
_HANDOVER_POLL_MS = 250


class Offers(NamedTuple):
    were_made: bool = False
    play_again: GameSpec | None = None  # The player finished this game, and wants another.


async def offer_unfinished(
    call: Call, only: GameSpec | None = None, *, daily: bool | None = None
) -> Offers:
    """Offer back each suspended game of this sort."""
    offers = Offers()
    if (player := call.player) is None:
        return offers
    for snapshot, is_ours, _ in await _claim(call, player):
        spec = GAMES.get(snapshot.game)
        wanted = only in (None, spec) and daily in (None, snapshot.daily)
        if spec and wanted and can_show(call, spec):
            if not is_ours:
                await message_page(call, *TAKEN_OVER)
            elif await _offer(call, spec, snapshot):
                return Offers(were_made=True, play_again=spec)
            offers = Offers(were_made=True)
    return offers


async def _claim(call: Call, player: PlayerRef) -> list[Unfinished]:
    """If an older call is in mid-play, wait until it has stored all that it has shown."""
    has_waited = False
    while True:
        claiming = call.jobs.write(_claim_open_games, player, call.number, call.clock.unix_time)
        found: list[Unfinished] = await call.or_else(claiming, [])
        if not any(game.is_leased for game in found):
            if has_waited:
                call.tell("")
            return found
        has_waited = True
        call.tell("Your other call is handing its game over. One moment, please.")
        await Sleep(call, _HANDOVER_POLL_MS)


def _claim_open_games(
    db: Database, player: PlayerRef, call_number: int, now: float
) -> list[Unfinished]:
    closing.close_days(db, now)
    return games.claim_unfinished(db, player, call_number, now)


async def _offer(call: Call, spec: GameSpec, snapshot: Snapshot) -> bool:
    """Return whether the player wants to play again."""
    try:
        recorder = await _rebuild(call, snapshot.record)
    except (DamagedRecord, UnknownRules) as error:
        log.warning("%s's suspended game cannot be resumed: %s", call.name, error)
        await call.or_else(
            call.jobs.write(games.give_up, snapshot.token, call.clock.unix_time), None
        )
        apology = f"Your unfinished game of {spec.title} cannot be resumed."
        await message_page(call, apology, f"Its score of {snapshot.score} counts.")
        return False
    game = recorder.game
    what = f"daily challenge of {snapshot.day}" if snapshot.daily else f"game of {spec.title}"
    points = counted(game.score, "point", stress=True)
    lines = [
        f"Your {what} is waiting, in {spec.stage_name} [{game.stage}] with {points}.",
    ]
    if snapshot.daily:
        lines.insert(0, f"[{spec.title}]")
        warn_before_closing(call, snapshot.day)
    choice = await _ask_to_resume(call, spec, lines)
    if choice == "q":
        return False
    run = GameRun(call, recorder, snapshot)
    if choice == "n":
        return await show_results(call, await run.give_up())
    ghost = await daily_ghost(call, spec, snapshot.day) if snapshot.daily else None
    return await show_results(call, await run.play(resumed=True, ghost=ghost))


async def _ask_to_resume(call: Call, spec: GameSpec, lines: list[str]) -> str:
    answers = (
        Answer(ENTER, "resume", also=("y", " ")),
        Answer("n", "end it", exact=True),
        Answer("q", "not now", also=BACK),
    )
    question = Question(
        call, [*lines, "", yes_or_no(call, "Resume it?", "([Y]/[n])")], *answers, art=spec.name
    )
    while (choice := await question) == "n":
        if await confirm(
            call, lines, "End it for good, with that score?", "end it", "keep it", art=spec.name
        ):
            break
    return choice


async def _rebuild(call: Call, record: str) -> Recorder:
    playback = Playback(Record.from_text(record))
    while not playback.done:
        playback.step()
        if playback.recorder.move_count % _MOVES_AT_ONCE == _MOVES_AT_ONCE - 1:
            await Sleep(call, 0)
    if playback.recorder.game.over:
        raise DamagedRecord("it is over, but was not stored as finished")
    return playback.recorder
