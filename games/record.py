"""A game's record: its seed and timed moves. Resume, replay and verification all read it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.catalogue import GAMES, GameSpec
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
            sound = record.game in GAMES and record.seed.isascii()
        except (ValueError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound or any(type(number) is not int for number in numbers):
            raise DamagedRecord("its heading is unreadable")
        return record


class Recorder:
    """A game, and the record of it so far."""

    def __init__(self, spec: GameSpec, seed: str, start: Start) -> None:
        self.spec, self.seed, self.start = spec, seed, start
        self.game: Game = spec.rules(seed, start)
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
        return Record(self.spec.name, version, self.seed, self.start, clock, self._moves.decode())


class Playback:
    """Rebuilds a match from its record, a step at a time."""

    def __init__(self, record: Record) -> None:
        spec = GAMES[record.game]
        if record.rules != spec.rules.RULES_VERSION:
            raise OtherRules(f"it was played under version {record.rules} of the rules")
        try:
            self.recorder = Recorder(spec, record.seed, record.start)
        except IllegalMove as error:
            raise DamagedRecord(str(error)) from None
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
        game, number = self.recorder.game, self.recorder.move_count + 1
        game.advance(self.next_at)
        if game.now != self.next_at:
            raise DamagedRecord(f"move {number} comes at an impossible time")
        if self._next is None:
            self.done = True
            return
        try:
            self.recorder.play(self._next[1])
        except IllegalMove as error:
            raise DamagedRecord(f"move {number} is illegal: {error}") from None
        self._next = next(self._moves, None)

    def finish(self) -> Recorder:
        while not self.done:
            self.step()
        return self.recorder


def _timed_moves(moves: str) -> Iterator[tuple[int, str]]:
    at = position = 0
    while position < len(moves):
        found = _MOVE.match(moves, position)
        if not found:
            raise DamagedRecord(f"its moves are unreadable from character {position + 1}")
        at += int(found[1])
        position = found.end()
        yield at, found[2]
