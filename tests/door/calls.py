"""Whole calls in memory: the real session and store, on a clock that the test controls."""

import re
from datetime import datetime
from itertools import count

import pyte

from door.bulletins.publish import publish_quietly
from door.data_folder import DataFolder
from door.flow.whole_call import whole_call
from door.names import BBS, identify
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import HUNG_UP
from door.session.hourly_limits import HourlyLimits
from door.session.session import Session
from door.store import tables
from door.store.database import StoreError
from door.store.job import JobKind
from games.dice.rules import sets_for

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
DAY = 86_400
_KEYS = {"<": LEFT, ">": RIGHT, "d": " ", "n": "\r", "q": "qy", "r": " ", "e": "e"}


def keys_for(move):
    """The keys that make one of a record's moves."""
    if move[0] in "gp":
        return str((int(move[1]) + 1) % 10)
    return move[1:] + "\r" if move[0] == "t" else _KEYS[move]


def timed_moves(record):
    return [(int(wait), move) for wait, move in re.findall(r"(\d+):(\S+) ", record.moves)]


class Emulator:
    """A caller's terminal. pyte is slow, so it is fed only when someone looks."""

    def __init__(self, encoding="cp437", columns=80, rows=24):
        self.encoding = encoding
        self.received = bytearray()
        self._fed = 0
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
        return [
            "".join(screen.buffer[y][x].data for x in range(screen.columns)).rstrip()
            for y in range(screen.lines)
        ]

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
        self.failing = False  # every write fails
        self.serial = count(1)
        with self.data.store.transaction(write=True) as db:
            db.execute("UPDATE meta SET value = 'secret' WHERE key = 'secret'")
        self.data.store._db.execute("PRAGMA synchronous = OFF")

    def call(self, name="Tester", *, seed=None, emulator=None, **info):
        """A caller from a BBS, or with no name, from telnet."""
        identity = identify(BBS, name, number="1") if name else None
        info = {"identity": identity, "likely_encoding": "cp437", **info}
        return Caller(self, CallInfo("test", **info), seed, emulator or Emulator())

    def at_menu(self, name="Tester", **more):
        return self.call(name, **more).type("\r" if name else "\r\r")

    def playing(self, game, name="Tester", **more):
        return self.at_menu(name, **more).type(f"{game[0]}\r")

    def scores(self):
        with self.data.store.transaction(write=False) as db:
            return tables.every_score(db)

    def sql(self, statement, *values):
        with self.data.store.transaction(write=True) as db:
            return db.execute(statement, values).fetchall()

    def bulletin(self, suffix="txt"):
        return (self.data.path / "bulletins" / f"scores.{suffix}").read_bytes()


class Caller:
    def __init__(self, board, info, seed, emulator):
        board.time += 0.001
        data = board.data
        self.board, self.emulator, self.now = board, emulator, 0
        self.call = Call(info, data.settings, data.gallery, board.hourly_limits, board.time)
        self.seeds = [seed] if seed else []
        self.call.new_seed = lambda: self.seeds.pop() if self.seeds else f"s{next(board.serial)}"
        self.session = Session(self.call, whole_call(self.call))
        self.frames = []  # each with the time at which it was sent
        self.wakes = 0
        self.waiting = []  # errands that failed, and are still being tried
        self.holding_jobs = False
        self._said_farewell = False
        self.type("")

    lines = property(lambda self: self.emulator.lines)
    text = property(lambda self: self.emulator.text)
    received = property(lambda self: bytes(self.emulator.received))
    ending = property(lambda self: self.session.ending)

    @property
    def game(self):
        return self.session._screen._game

    def type(self, keys):
        self.session.receive(keys.encode() if isinstance(keys, str) else keys, self.now)
        self._settle()
        return self

    def sent_for(self, keys):
        before = len(self.emulator.received)
        return self.type(keys).received[before:]

    def wait(self, milliseconds):
        until = self.now + milliseconds
        while not self.ending and (due := self.session.deadline()) <= until:
            self.now = max(self.now, due)
            self.wakes += 1
            self.type("")
        self.now = until
        self.board.time = max(self.board.time, self.call.began + until / 1000)
        return self

    def hang_up(self):
        self.type("")
        self.session.end(HUNG_UP)
        self._settle()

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

    def _settle(self):
        while True:
            if frame := b"" if self.ending else self.session.frame():
                self.frames.append((self.now, frame))
                self.emulator.received += frame
            if self.holding_jobs or not self.call.jobs:
                break
            self._run(self.call.jobs.pop(0))
        if self.ending and not self._said_farewell:
            self._said_farewell = True
            self.emulator.received += self.session.farewell()
        elif not self.ending and self.session.busy and self.session.deadline() <= self.now:
            self.type("")

    def _run(self, job):
        data, value, error = self.board.data, None, None
        if job.kind is JobKind.COMPUTE:
            value = job.work(*job.arguments)
        elif self.board.failing and job.kind is not JobKind.READ:
            error = StoreError("the disk is full")
            self.waiting += [job] * (job.kind is JobKind.KEEP)
        else:
            with data.store.transaction(write=job.kind is not JobKind.READ) as db:
                value = job.work(db, *job.arguments)
            if job.kind is not JobKind.READ and not job.background:
                publish_quietly(data, self.call.today)
        self.session.answer(job, value, error)
        self.session.receive(b"", self.now)
