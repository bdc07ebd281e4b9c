"""A stand-in for a BBS: it writes a drop file, launches the door and looks at what is left."""

import socket
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager

from door.store import records, spool
from door.store.data_folder import DataFolder
from tests.door.processes import RAMPDOOR, Pipes, Terminal, Wire, start, stop
from tests.dropfiles.files import door_sys

RESTORED = b"\x1b[0m\x1b[?25h"


def finish(process, seconds=10):
    """Its exit status and whatever it wrote to standard error."""
    return process.wait(seconds), process.stderr.read()


@contextmanager
def within(seconds):
    began = time.monotonic()
    yield
    assert time.monotonic() - began < seconds


def first_roll(wire):
    """From the opening screen of Dice Rollers to a roll that waits for its answer."""
    wire.expect("how to play").send("\r").expect("Press Space").send(" ").expect("add up to")
    return wire.emulator.number_after("Roll")


class Host(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.data = folder, folder / "data"
        self.drop_file = self.drop("DOOR.SYS", door_sys())

    log = property(lambda self: (self.data / "rampdoor.log").read_text())
    bulletin = property(lambda self: (self.data / "bulletins/scores.txt").read_text())

    def drop(self, name, content):
        self.drop_file = self.folder / name
        self.drop_file.write_bytes(content)
        return self.drop_file

    def command(self, *arguments):
        return [*RAMPDOOR, "door", self.drop_file, "--data", self.data, *arguments]

    def own(self, thing):
        return self.enter_context(closing(thing))

    def on_pty(self, *arguments, **options):
        return self.own(Terminal(self.command(*arguments), **options))

    def on_pipes(self, *arguments, **options):
        return self.own(Pipes(self.command(*arguments), **options))

    def launch(self, *arguments, **options):
        process = start(self.command(*arguments), **options)
        self.callback(stop, process)
        return process

    def connection(self):
        """The host's end of a TCP connection, the caller's end, and a wire on the caller's."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            theirs = self.own(socket.create_connection(listener.getsockname()))
            return self.own(listener.accept()[0]), theirs, Wire(theirs.fileno())

    def sql(self, statement):
        with closing(sqlite3.connect(self.data / "rampdoor.db", timeout=10)) as db, db:
            return db.execute(statement).fetchall()

    @contextmanager
    def store_locked(self):
        with closing(sqlite3.connect(self.data / "rampdoor.db", timeout=10)) as db:
            db.execute("BEGIN EXCLUSIVE")
            yield

    def suspended(self):
        """The moves of each game that the next call would offer back."""
        with closing(DataFolder(self.data).store) as store:
            spool.collect(store)
            with store.transaction(write=False) as db:
                games = db.execute("SELECT id FROM games WHERE finished IS NULL").fetchall()
                return [records.read(db, game_id).partition("\n")[2] for (game_id,) in games]
