"""Ways to the desk for a simulated sysop."""

from door.board.names import BBS, identify
from door.features.desk.home import open_at_console
from door.features.players import grants
from door.store import players
from tests.door.calls import Emulator

ESC = "\x1b"
HOME = "The sysop's desk"


def press(caller, *bursts):
    """With a look at the screen after each."""
    for burst in bursts:
        caller.type(burst).wait(700 if burst == ESC else 200)
    return caller


def at_console(board, columns=80, **info):
    caller = board.call(
        "Sysop", make_flow=open_at_console, emulator=Emulator(columns=columns), **info
    )
    caller.driver.resize(columns, 24)
    return caller.type("").wait(1000)


def grant(board, name):
    with board.data.store.transaction(write=True) as db:
        grants.grant(db, db.execute("SELECT id FROM players WHERE name = ?", (name,)).fetchone()[0])


def add_players(board, *names):
    with board.data.store.transaction(write=True) as db:
        for number, name in enumerate(names, 100):
            players.add(db, identify(BBS, name, number=str(number)))


def contents(board):
    """All that is stored, but the note of when the bulletins were written."""
    return [line for line in board.data.store._db.iterdump() if "'published'" not in line]


def words(caller):
    """The screen's text, without its frames and line breaks."""
    return " ".join(caller.text.replace("│", " ").replace("║", " ").split())
