"""Whole calls through the real driver, store worker and store, on a clock that the test controls.

Each caller is like a door of its own: it has its own event loop, clock and connection to the store.
"""

import re
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from itertools import count

import pyte

from door.app import APP
from door.board.names import BBS, identify
from door.features.runs.screen import COUNT_FROM, COUNT_STEP_MS
from door.features.scores.export import all_scores
from door.session.call_info import CallInfo
from door.session.clicks import DOUBLE_CLICK_MS
from door.session.driver import Driver
from door.session.endings import CRASHED, HUNG_UP
from door.session.limits import HourlyLimits
from door.session.runtime import Runtime
from door.store import records
from door.store.data_folder import DataFolder
from door.store.database import StoreError
from games.dice.rules import sets_for
from tests.door.store.quick import opened_quickly
from tests.door.virtual_loop import VirtualLoop, never_wait_for_locks

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
DAY = 86_400
COUNT_MS = COUNT_FROM * COUNT_STEP_MS  # A paused game plays on after this long.
_KEYS = {"<": LEFT, ">": RIGHT, "d": " ", "h": DOWN, "n": "\r", "q": "qy", "r": " ", "e": "e"}


def keys_for(move):
    """The keys that make one of a record's moves."""
    if move[0] in "gp":
        return str((int(move[1]) + 1) % 10)
    return move[1:] + "\r" if move[0] == "t" else _KEYS[move]


def click_at(x, y, button=0):
    """A press and its release in SGR's form. The cell counts from 0."""
    return "".join(f"\x1b[<{button};{x + 1};{y + 1}{final}" for final in "Mm")


def timed_moves(record):
    return [(int(wait), move) for wait, move in re.findall(r"(\d+):(\S+) ", record.moves)]


class Emulator:
    """A caller's terminal. pyte is slow, so it is fed only when someone looks."""

    def __init__(self, encoding="cp437", columns=80, rows=24):
        self.encoding = encoding
        self.received = bytearray()
        self._fed, self._lines = 0, {}
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self._screen)

    @property
    def screen(self):
        self._stream.feed(self.received[self._fed :].decode(self.encoding, "replace"))
        self._fed = len(self.received)
        return self._screen

    @property
    def lines(self):
        screen = self.screen
        for y in screen.dirty:
            row = screen.buffer[y]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)]).rstrip()
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def number_after(self, label):
        found = re.search(rf"{label} (\d+)", self.text)
        return int(found[1]) if found else None

    def dice_move(self, board):
        """The next keys of a Dice Rollers game, from the screen and the numbers left."""
        if roll := self.number_after("Roll"):
            if not (choices := sets_for(frozenset(board), roll)):
                return "e"
            board -= choices[0]
            return "".join(map(str, choices[0])) + "\r"
        if "Press Space" not in self.text:
            board |= set(range(1, 10))
        return "\r"


class Board:
    """A data folder and a clock."""

    def __init__(self, folder, **settings):
        self.data = DataFolder(folder)
        self.data.make_folder()
        self.data.settings = self.data.settings._replace(**settings)
        self.time = datetime(2026, 3, 14, 12).timestamp()
        self.hourly_limits = HourlyLimits()
        self.serial = count(1)
        self.callers = []
        self._lock_holder = None
        with opened_quickly(self.data.store).transaction(write=True) as db:
            db.execute("UPDATE meta SET value = 'secret' WHERE key = 'secret'")

    def call(self, name="Tester", *, seed=None, emulator=None, make_flow=None, **info):
        """A caller from a BBS, or with no name, from telnet."""
        identity = identify(BBS, name, number="1") if name else None
        info = {"identity": identity, "likely_encoding": "cp437", **info}
        info = CallInfo("test", **info)
        self.callers.append(Caller(self, info, seed, emulator or Emulator(), make_flow))
        return self.callers[-1]

    def lock_store(self, kind="IMMEDIATE"):
        """As another process would. IMMEDIATE lets readers in, and EXCLUSIVE does not."""
        self._lock_holder = sqlite3.connect(self.data.store.path, isolation_level=None)
        self._lock_holder.execute(f"BEGIN {kind}")

    def unlock_store(self):
        if self._lock_holder:
            self._lock_holder.close()

    def close(self):
        self.unlock_store()
        for caller in self.callers:
            caller.exit()
        self.data.store.close()

    def record(self, game_id=1):
        with self.data.store.transaction(write=False) as db:
            return records.read(db, game_id)

    def at_menu(self, name="Tester", **more):
        return self.call(name, **more).type("\r" if name else "\r\r")

    def playing(self, game, name="Tester", **more):
        return self.at_menu(name, **more).type(f"{game[0]}\r")

    def scores(self):
        with closing(all_scores(self.data.store)) as scores:
            return list(scores)

    def sql(self, statement, *values):
        with self.data.store.transaction(write=True) as db:
            return db.execute(statement, values).fetchall()

    def bulletin(self, suffix="txt"):
        return (self.data.path / "bulletins" / f"scores.{suffix}").read_bytes()


class Caller:
    """This is the driver's line, and the person at the other end of it."""

    def __init__(self, board, info, seed, emulator, make_flow):
        board.time += 0.001
        self.board, self.emulator = board, emulator
        self.seeds = [seed] if seed else []
        self.frames = []  # Each stands with the time at which it was sent.
        self.loop = VirtualLoop()
        self._began = board.time
        self._run(lambda: self._answer(info, make_flow))

    def _answer(self, info, make_flow):
        board, folder = self.board, DataFolder(self.board.data.path)
        folder.settings, folder.gallery = board.data.settings, board.data.gallery
        self.runtime = Runtime(folder, APP, lambda: self._began + self.loop.time())
        self.runtime.hourly_limits = board.hourly_limits
        self.loop.store_worker = self.runtime.store_worker
        never_wait_for_locks(folder.store)
        with suppress(StoreError):
            folder.store.check()
            folder.store._db.execute("PRAGMA synchronous = OFF")
        self.driver = Driver(self.runtime, self, info, make_flow)
        self.call, self.session = self.driver.call, self.driver.session
        self.call.new_seed = lambda: self.seeds.pop() if self.seeds else f"s{next(board.serial)}"
        self.driver.receive()

    def send(self, data):
        self.frames.append((self.now, data))
        self.emulator.received += data

    def finish(self, ending):
        pass

    now = property(lambda self: int(self.loop.now * 1000))
    lines = property(lambda self: self.emulator.lines)
    text = property(lambda self: self.emulator.text)
    received = property(lambda self: bytes(self.emulator.received))
    ending = property(lambda self: self.session.ending)

    @property
    def game(self):
        return self.session.screen._game

    def type(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        return self._run(lambda: self.driver.receive(data))

    def click(self, words):
        """Click the first of these words, where they are lowest on the screen, after a look."""
        self.wait(DOUBLE_CLICK_MS)
        lines = self.session.screen.draw().lines()  # Much quicker than the emulator.
        places = [(line.find(words), y) for y, line in enumerate(lines) if words in line]
        assert places, f"{words!r} is not in:\n{self.text}"
        return self.type(click_at(*places[-1]))

    def sent_for(self, keys):
        before = len(self.emulator.received)
        return self.type(keys).received[before:]

    def wait(self, milliseconds):
        until = self.now + milliseconds
        self.board.time = max(self.board.time, self._began + until / 1000)
        # The extra half millisecond takes in the driver's timers, which are set slightly late.
        return self._run(until=(until + 0.5) / 1000)

    def hang_up(self):
        return self._run(self.driver.hang_up, until=self.loop.now + 0.25 * self.session.busy)

    def exit(self):
        """End the call if need be, and store or spool what is waiting, as a door's process does."""
        if not self.loop.is_closed():
            self.loop.finish(self.runtime.close(HUNG_UP, 0.35))
            self.loop.close()

    def _run(self, action=None, until=None):
        if not self.loop.is_closed():
            self.loop.run(action, until=max(until or 0, self.loop.now))
            # What is due now may have been put on a timer, such as the rest of a burst of keys.
            self.loop.run(until=max(self.loop.now, (self.now + 0.5) / 1000))
            if self.ending:
                self.exit()
                assert self.ending is not CRASHED, "the call crashed: see the log"
        return self

    def play_record(self, record, until=lambda: False):
        """Press the keys of a recorded game, which must have this call's seed."""
        for wait, move in timed_moves(record):
            self.wait(wait)
            if until():
                break
            self.type(keys_for(move))
        return self

    def play_dice(self):
        board = set(range(1, 10))
        for _ in range(200):
            if "Game over" in self.text:
                return self
            self.type(self.emulator.dice_move(board)).wait(400)
        raise AssertionError(self.text)
