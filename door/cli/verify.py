"""`rampdoor verify`: replay every stored game."""

from argparse import Namespace

from door.cli.console import open_store, say
from door.store import admin
from door.store.admin import StoredGame
from games.catalogue import was_removed
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record
from games.words import counted


def verify(arguments: Namespace) -> int:
    store = open_store(arguments).store
    checked = wrong = unplayable = last_id = 0
    while True:
        with store.transaction(write=False) as db:
            batch = admin.stored_games(db, last_id)
        if not batch:
            break
        last_id = batch[-1].id
        for stored in batch:
            points = counted(stored.score, "point")
            name = f"Game {stored.id} ({stored.game}, {stored.player}, {points})"
            try:
                _replay(stored)
            except UnknownRules as error:
                unplayable += 1
                say(f"{name} keeps its score, but is not replayable: {error}")
                continue
            except DamagedRecord as error:
                wrong += 1
                say(f"{name} does not follow from its record: {error}")
            checked += 1
    store.check(thorough=True)
    say(f"Checked {counted(checked, 'game')}: {wrong} wrong, {unplayable} not replayable.")
    return int(bool(wrong))


def _replay(stored: StoredGame) -> None:
    if was_removed(stored.game):
        raise UnknownRules("that game is not installed")
    record = Record.from_text(stored.record)
    game = Playback(record).finish().game
    if record.game != stored.game:
        raise DamagedRecord("it is of another game")
    if game.score != stored.score:
        raise DamagedRecord(f"its moves score {game.score}")
    if stored.finished and game.reach != stored.reach:
        raise DamagedRecord(f"its moves reach {game.reach}, not {stored.reach}")
    if stored.finished and not game.over:
        raise DamagedRecord("its moves stop before the game ends")
