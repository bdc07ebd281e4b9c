"""Whole calls in memory: the real session and store, on a clock that the test controls."""

import re
from datetime import datetime
from itertools import count

import pyte

from door.bulletins.publish import publish_quietly
from door.home import Home
from door.names import BBS, identify
from door.session.attempts import Attempts
from door.session.call import Call
from door.session.endings import HUNG_UP
from door.session.origin import Origin
from door.session.session import Session
from door.store import tables
from door.store.database import StoreError
from door.store.errand import Duty
from door.visit.visit import visit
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


class Glass:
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
        self.home = Home(folder)
        self.home.make_folder()
        self.home.settings = self.home.settings._replace(**settings)
        self.time = datetime(2026, 3, 14, 12).timestamp()
        self.attempts = Attempts()
        self.failing = False  # every write fails
        self.serial = count(1)
        with self.home.store.transaction(write=True) as db:
            db.execute("UPDATE meta SET value = 'secret' WHERE key = 'secret'")
        self.home.store._db.execute("PRAGMA synchronous = OFF")

    def call(self, name="Tester", *, seed=None, glass=None, **origin):
        """A caller from a BBS, or with no name, from telnet."""
        who = identify(BBS, name, number="1") if name else None
        origin = {"who": who, "likely_encoding": "cp437", **origin}
        return Caller(self, Origin("test", **origin), seed, glass or Glass())

    def at_menu(self, name="Tester", **more):
        return self.call(name, **more).type("\r" if name else "\r\r")

    def playing(self, game, name="Tester", **more):
        return self.at_menu(name, **more).type(f"{game[0]}\r")

    def scores(self):
        with self.home.store.transaction(write=False) as db:
            return tables.every_score(db)

    def sql(self, statement, *values):
        with self.home.store.transaction(write=True) as db:
            return db.execute(statement, values).fetchall()

    def bulletin(self, suffix="txt"):
        return (self.home.folder / "bulletins" / f"scores.{suffix}").read_bytes()


class Caller:
    def __init__(self, board, origin, seed, glass):
        board.time += 0.001
        home = board.home
        self.board, self.glass, self.now = board, glass, 0
        self.call = Call(origin, home.settings, home.gallery, board.attempts, board.time)
        self.seeds = [seed] if seed else []
        self.call.new_seed = lambda: self.seeds.pop() if self.seeds else f"s{next(board.serial)}"
        self.session = Session(self.call, visit(self.call))
        self.frames = []  # each with the time at which it was sent
        self.wakes = 0
        self.waiting = []  # errands that failed, and are still being tried
        self.holding_errands = False
        self._said_farewell = False
        self.type("")

    lines = property(lambda self: self.glass.lines)
    text = property(lambda self: self.glass.text)
    received = property(lambda self: bytes(self.glass.received))
    ending = property(lambda self: self.session.ending)

    @property
    def game(self):
        return self.session._screen._game

    def type(self, keys):
        self.session.receive(keys.encode() if isinstance(keys, str) else keys, self.now)
        self._settle()
        return self

    def sent_for(self, keys):
        before = len(self.glass.received)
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
            self.type(self.glass.dice_move(board)).wait(400)
        raise AssertionError(self.text)

    def _settle(self):
        while True:
            if frame := b"" if self.ending else self.session.frame():
                self.frames.append((self.now, frame))
                self.glass.received += frame
            if self.holding_errands or not self.call.errands:
                break
            self._run(self.call.errands.pop(0))
        if self.ending and not self._said_farewell:
            self._said_farewell = True
            self.glass.received += self.session.farewell()
        elif not self.ending and self.session.busy and self.session.deadline() <= self.now:
            self.type("")

    def _run(self, errand):
        home, value, fault = self.board.home, None, None
        if errand.duty is Duty.COMPUTE:
            value = errand.work(*errand.arguments)
        elif self.board.failing and errand.duty is not Duty.READ:
            fault = StoreError("the disk is full")
            self.waiting += [errand] * (errand.duty is Duty.KEEP)
        else:
            with home.store.transaction(write=errand.duty is not Duty.READ) as db:
                value = errand.work(db, *errand.arguments)
            if errand.duty is not Duty.READ and not errand.unhurried:
                publish_quietly(home, self.call.today)
        self.session.answer(errand, value, fault)
        self.session.receive(b"", self.now)
