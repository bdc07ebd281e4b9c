"""Offering a suspended game back."""

from typing import NamedTuple

from door.board.log import log
from door.features.play.ghost import daily_ghost
from door.features.play.results import show_results
from door.features.runs.opening import can_show
from door.features.runs.run import TAKEN_OVER, GameRun, warn_before_closing
from door.session.call import Call
from door.session.screen import Sleep
from door.store import closing, games, players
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
_RESUME = Answer(ENTER, "resume", also=("y", " "))
_NOT_NOW = Answer("q", "not now", also=BACK)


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


async def offer_latest(
    call: Call, only: GameSpec | None = None, *, daily: bool | None = None
) -> Offers:
    """Offer the game that was played last, and claim it only once the caller agrees.

    A page calls by itself, and must not take a game from another that is playing it.
    """
    if (player := call.player) is None:
        return Offers()
    for token, game, is_daily, day in await call.or_else(call.jobs.read(_latest, player), []):
        spec = GAMES.get(game)
        has_closed = is_daily and call.clock.calendar.closes_at(day) <= call.clock.unix_time
        wanted = only in (None, spec) and daily in (None, is_daily) and not has_closed
        if spec and wanted and can_show(call, spec):
            what = f"daily challenge of {day}" if is_daily else "game"
            lines = f"[{spec.title}]", f"Your {what} is waiting.", "", "Resume it?"
            if await Question(call, lines, _RESUME, _NOT_NOW, art=spec.name) != ENTER:
                return Offers(were_made=True)
            return Offers(True, spec if await _take_back(call, player, spec, token) else None)
    return Offers()


def _latest(db: Database, player: PlayerRef) -> list[tuple[str, str, bool, str]]:
    return db.execute(
        """SELECT token, game, daily, day FROM games WHERE player = ? AND finished IS NULL
           ORDER BY coalesce(resumed, began) DESC""",
        (players.find(db, player),),
    ).fetchall()


def _note_resumed(db: Database, token: str, now: float) -> None:
    db.execute("UPDATE games SET resumed = ? WHERE token = ?", (now, token))


async def _take_back(call: Call, player: PlayerRef, spec: GameSpec, token: str) -> bool:
    """Return whether the player wants to play again."""
    for snapshot, is_ours, _ in await _claim(call, player):
        if snapshot.token == token:
            if is_ours:
                return await _offer(call, spec, snapshot, has_agreed=True)
            await message_page(call, *TAKEN_OVER)
            return False
    call.tell(call.status_message or "That game has ended since.")
    return False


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


async def _offer(
    call: Call, spec: GameSpec, snapshot: Snapshot, *, has_agreed: bool = False
) -> bool:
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
    choice = ENTER if has_agreed else await _ask_to_resume(call, spec, lines)
    if choice == "q":
        return False
    run = GameRun(call, recorder, snapshot)
    if choice == "n":
        return await show_results(call, await run.give_up())
    call.jobs.with_options(background=True).write(
        _note_resumed, snapshot.token, call.clock.unix_time
    )
    ghost = await daily_ghost(call, spec, snapshot.day) if snapshot.daily else None
    return await show_results(call, await run.play(resumed=True, ghost=ghost))


async def _ask_to_resume(call: Call, spec: GameSpec, lines: list[str]) -> str:
    answers = (
        _RESUME,
        Answer("n", "end it", exact=True),
        _NOT_NOW,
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
