"""A game's record: its seed and timed moves. Resume, replay and verification all read it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.catalogue import KINDS, Kind
from games.protocol import Game, IllegalMove, Start

_MOVE = re.compile(r"([0-9]{1,9}):([a-z<>][0-9]{0,9}) ")


class DamagedRecord(Exception):
    """The record cannot be read, or its moves are not a legal game."""


class OtherRules(Exception):
    """The record is sound, but was made under rules that this release does not have."""


class Record(NamedTuple):
    game: str
    rules: int
    seed: str
    start: Start
    clock: int  # how far game time had got, which may be after the last move
    moves: str  # each is "milliseconds since the one before:move "

    def to_text(self) -> str:
        """A line of JSON, then the moves."""
        head = self._asdict()
        return f"{json.dumps({**head, 'moves': None})}\n{self.moves}"

    @classmethod
    def from_text(cls, text: object) -> "Record":
        if not isinstance(text, str):
            raise DamagedRecord("it is not text")
        head, _, moves = text.partition("\n")
        try:
            record = cls(**{**json.loads(head), "moves": moves})
            numbers = [record.rules, record.clock, *record.start.values()]
            sound = record.game in KINDS and record.seed.isascii()
        except (ValueError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound or any(type(number) is not int for number in numbers):
            raise DamagedRecord("its heading is unreadable")
        return record


class Match:
    """A game, and the record of it so far."""

    def __init__(self, kind: Kind, seed: str, start: Start) -> None:
        self.kind, self.seed, self.start = kind, seed, start
        self.game: Game = kind.rules(seed, start)
        self.move_count = 0
        self._moves = bytearray()
        self._last_move_at = 0

    def play(self, move: str) -> None:
        now = self.game.now
        self.game.play(move)
        self._moves += f"{now - self._last_move_at}:{move} ".encode()
        self._last_move_at = now
        self.move_count += 1

    def record(self) -> Record:
        version, clock = self.game.RULES_VERSION, self.game.now
        return Record(self.kind.name, version, self.seed, self.start, clock, self._moves.decode())


class Playback:
    """Rebuilds a match from its record, a step at a time."""

    def __init__(self, record: Record) -> None:
        kind = KINDS[record.game]
        if record.rules != kind.rules.RULES_VERSION:
            raise OtherRules(f"it was played under version {record.rules} of the rules")
        try:
            self.match = Match(kind, record.seed, record.start)
        except IllegalMove as fault:
            raise DamagedRecord(str(fault)) from None
        self._clock = record.clock
        self._moves = _timed_moves(record.moves)
        self._next = next(self._moves, None)
        self.done = False

    @property
    def next_at(self) -> int:
        """The game time of the next step."""
        return self._next[0] if self._next else self._clock

    @property
    def next_move(self) -> str:
        return self._next[1] if self._next else ""

    def step(self) -> None:
        """Run up to the next move and make it; after the last, run up to the record's clock."""
        game, number = self.match.game, self.match.move_count + 1
        game.advance(self.next_at)
        if game.now != self.next_at:
            raise DamagedRecord(f"move {number} comes at an impossible time")
        if self._next is None:
            self.done = True
            return
        try:
            self.match.play(self._next[1])
        except IllegalMove as fault:
            raise DamagedRecord(f"move {number} is illegal: {fault}") from None
        self._next = next(self._moves, None)

    def finish(self) -> Match:
        while not self.done:
            self.step()
        return self.match


def _timed_moves(moves: str) -> Iterator[tuple[int, str]]:
    at = position = 0
    while position < len(moves):
        found = _MOVE.match(moves, position)
        if not found:
            raise DamagedRecord(f"its moves are unreadable from character {position + 1}")
        at += int(found[1])
        position = found.end()
        yield at, found[2]
