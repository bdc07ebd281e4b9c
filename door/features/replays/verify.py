"""`rampdoor verify`: replay every stored game."""

from argparse import Namespace

from door.console.folder import open_store
from door.console.output import say, showing_progress
from door.features.tables import stored_games
from door.features.tables.stored_games import StoredGame
from door.store import damage
from door.store.copies import copy_of
from games.catalogue import GAMES, was_removed
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record
from games.words import counted


def verify(arguments: Namespace) -> int:
    store = open_store(arguments, may_be_damaged=True).store
    checked = wrong = unplayable = 0
    with showing_progress() as progress, copy_of(store) as copy:
        last_id = stored_games.last_game_id(copy)
        for stored in stored_games.every_game(copy):
            progress("Replaying games", stored.id / last_id)
            try:
                _replay(stored)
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


def _replay(stored: StoredGame) -> None:
    if was_removed(stored.game) and not GAMES.installed(stored.game):
        raise UnknownRules("that game is not installed")
    record = Record.from_text(stored.record)
    recorder = Playback(record).finish()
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
