"""`rampdoor replay` shows a stored game or records it for asciinema, and `verify` checks all."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from ansi_art.canvas import HEIGHT, WIDTH
from ansi_art.escapes import RESET, SHOW_CURSOR
from ansi_art.painter import Painter
from door.board.errors import RampdoorError
from door.board.owner import writing_named
from door.console.command import ENCODING, GAME_ID, TABLES, UPKEEP, Command, option
from door.console.folder import open_store
from door.console.output import say, showing_progress
from door.features.replays.screen import READING_MS, Replay
from door.features.tables import stored_games
from door.features.tables.stored_games import StoredGame
from door.lines.host import at_this_terminal, take_call
from door.lines.host_io import Stdio
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import LEFT, Ending
from door.session.limits import HourlyLimits
from door.session.overlays import status_line
from door.session.runtime import App
from door.store import damage
from door.store.copies import copy_of
from door.store.data_folder import DataFolder
from games.catalogue import GAMES, was_removed
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record, RulesCrashed
from games.words import counted

_LAST_PICTURE_MS = 10_000


def replay(arguments: Namespace) -> int:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        stored = stored_games.stored_game(db, arguments.id)
    if not GAMES.installed(stored.game):
        raise RampdoorError(f"game {stored.id} is not replayable: {stored.game} is not installed")
    try:
        record = Record.from_text(stored.record)
        Playback(record).finish()
    except UnknownRules as error:
        raise RampdoorError(f"game {stored.id} is not replayable: {error}") from None
    except DamagedRecord as error:
        raise RampdoorError(f"the record of game {stored.id} is damaged: {error}") from None

    def screen(call: Call) -> Replay:
        call.sign_in_as_guest(stored.player)
        return Replay(call, Playback(record), stored.player)

    async def watch(call: Call) -> Ending:
        await screen(call)
        return LEFT

    if arguments.cast is None:
        info = CallInfo("replay", encoding=arguments.encoding or "auto")
        return take_call(folder, App(watch, list), Stdio(local=True), at_this_terminal(info), watch)
    if os.path.isfile(arguments.cast) and (reason := folder.why_not_replace(Path(arguments.cast))):
        raise RampdoorError(f"cannot write {arguments.cast}: {reason}")
    try:
        with (
            writing_named(arguments.cast),
            Path(arguments.cast).open("w", encoding="utf-8") as file,
        ):
            file.writelines(f"{json.dumps(line)}\n" for line in _cast(folder, screen))
    except OSError as error:
        raise RampdoorError(f"cannot write {arguments.cast}: {error.strerror}") from None
    say(f"Wrote {arguments.cast}")
    return 0


def _cast(folder: DataFolder, make_screen: Callable[[Call], Replay]) -> Iterator[object]:
    """The lines of an asciicast v2 file."""
    call = Call(
        CallInfo("cast", encoding="utf-8"), folder.settings, folder.gallery, HourlyLimits(), 0
    )
    screen, painter = make_screen(call), Painter("utf-8")
    yield {"version": 2, "width": WIDTH + 1, "height": HEIGHT, "title": f"Rampdoor: {call.name}"}
    wait: int | None = 0
    played_until = 0
    # A game's last picture may move for ever.
    while wait is not None and call.clock.now <= played_until + _LAST_PICTURE_MS:
        call.clock.now += wait
        screen.tick()
        if not screen.finished:
            played_until = call.clock.now
        canvas = screen.draw()
        canvas.rows[-1] = status_line(call.name, folder.settings.board_name, "No time limit")
        if frame := painter.paint(canvas):
            yield [call.clock.now / 1000, "o", frame.decode()]
        wait = screen.next_tick()
    yield [(call.clock.now + READING_MS) / 1000, "o", (RESET + SHOW_CURSOR).decode()]


def verify(arguments: Namespace) -> int:
    store = open_store(arguments, may_be_damaged=True).store
    checked = wrong = unplayable = 0
    with showing_progress() as progress, copy_of(store) as copy:
        last_id = stored_games.last_game_id(copy)
        for stored in stored_games.every_game(copy):
            progress("Replaying games", stored.id / last_id)
            try:
                _check(stored)
            except UnknownRules as error:
                unplayable += 1
                say(f"{_describe(stored)} keeps its score, but is not replayable: {error}")
                continue
            except DamagedRecord as error:
                wrong += 1
                say(f"{_describe(stored)} does not follow from its record: {error}")
            checked += 1
        damage.check_copy(copy, progress)
    say(f"Checked {counted(checked, 'game')}: {wrong} wrong, {unplayable} not replayable.")
    return 1 if wrong else 0


def _describe(stored: StoredGame) -> str:
    return f"Game {stored.id} ({stored.game}, {stored.player}, {counted(stored.score, 'point')})"


def _check(stored: StoredGame) -> None:
    if was_removed(stored.game) and not GAMES.installed(stored.game):
        raise UnknownRules("that game is not installed")
    record = Record.from_text(stored.record)
    try:
        recorder = Playback(record).finish()
    except RulesCrashed as error:
        if stored.game in GAMES.registered:
            raise
        raise UnknownRules(error) from None  # A package's crash may be what ended the game.
    game = recorder.game
    if record.game != stored.game:
        raise DamagedRecord("it is of another game")
    if game.score != stored.score:
        raise DamagedRecord(f"its moves score {game.score}")
    if stored.finished and game.reach != stored.reach:
        raise DamagedRecord(f"its moves reach {game.reach}, not {stored.reach}")
    if recorder.relaxed != bool(stored.relaxed):
        raise DamagedRecord("it is a relaxed game" if recorder.relaxed else "it is not relaxed")
    if stored.finished and not game.over:
        raise DamagedRecord("its moves stop before the game ends")


COMMANDS = [
    Command(
        "replay",
        "watch a stored game",
        replay,
        [
            GAME_ID,
            ENCODING,
            option("--cast", metavar="FILE", help="write an asciinema recording instead"),
        ],
        group=TABLES,
    ),
    Command("verify", "check that every score follows from its moves", verify, group=UPKEEP),
]
