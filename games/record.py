"""A game's record: its seed and its timed moves. Resume, replay and verification all read it.

The moves are a log that only ever grows at its end. Each entry is the milliseconds of game time
since the entry before, a colon, the move and a space, as in "600:g8 4688:d ". In place of a move,
an entry may say that the clock was stopped, and why, or that play went on.
"""

import json
import re
from enum import StrEnum
from typing import NamedTuple

from games.catalogue import GAMES
from games.faults import GameFault
from games.protocol import DAILY_START, MOVE_PATTERN, QUIT, Game, IllegalMove, Start, UnknownRules
from games.spec import GameSpec

__all__ = ["DamagedRecord", "Playback", "Record", "Recorder"]

MAX_FIGURE = 999_999_999
_MOVE = re.compile(MOVE_PATTERN)
_ENTRY = re.compile(f"(0|[1-9][0-9]{{0,8}}):({MOVE_PATTERN}|![pixr]) ")

# A game is relaxed once its player stops the clock, and plays on, more often than this in a stage.
STOPS_ALLOWED = 5
# A lost line, a hang-up or a hidden page counts only within this much play of the stop before.
FREE_STOP_AFTER_MS = 15_000


class Stop(StrEnum):
    """Why the clock was stopped. Each value is its entry in a record."""

    PLAYER = "!p"  # Only this kind counts toward a relaxed game.
    AWAY = "!i"  # The player was idle, or could not see the game.
    SERVER = "!x"


_PLAY_ON = "!r"


def is_loaded(start: Start) -> bool:
    return bool(start) and start != DAILY_START


class DamagedRecord(Exception):
    """The record cannot be read, or its moves are not a legal game."""


class RulesCrashed(DamagedRecord):
    """The record may be sound, but the game's code cannot play it."""

    def __init__(self, error: Exception) -> None:
        super().__init__(f"its rules crashed: {type(error).__name__}: {error}")


class Record(NamedTuple):
    game: str
    rules: int  # The version of the rules under which the game is played.
    seed: str
    start: Start
    clock: int  # Game time has got this far, which may be later than the last move.
    moves: str

    def to_text(self) -> str:
        """A heading, which is one line of JSON, and then the moves."""
        return f"{json.dumps({**self._asdict(), 'moves': None})}\n{self.moves}"

    @classmethod
    def from_text(cls, text: object) -> "Record":
        if not isinstance(text, str):
            raise DamagedRecord("it is not text")
        heading, _, moves = text.partition("\n")
        try:
            record = cls(**{**json.loads(heading), "moves": moves})
            numbers = [record.rules, record.clock, *record.start.values()]
            sound = bool(GAMES.installed(record.game)) and record.seed.isascii()
        except (ValueError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound or any(type(number) is not int for number in numbers):
            raise DamagedRecord("its heading is unreadable")
        return record


class Recorder:
    """A game, and the record of it so far. Every move goes through here."""

    def __init__(self, spec: GameSpec, seed: str, start: Start, rules: int | None = None) -> None:
        """Without `rules`, the game is played under the newest version."""
        if any(type(value) is not int for value in start.values()):
            raise IllegalMove(f"a record can hold only whole numbers as a start, not {start!r}")
        newest = spec.rules.RULES_VERSION
        self.spec, self.seed, self.start = spec, seed, start
        self.rules = newest if rules is None else rules
        self.game: Game = (
            spec.rules(seed, start)
            if self.rules == newest
            else spec.rules.under_older_rules(self.rules, seed, start)
        )
        self.move_count = 0
        self.stopped_by: Stop | None = None
        self.relaxed = is_loaded(start)
        self._stops, self._stops_stage = 0, 0
        self._stops_count_until = -1
        self._moves = bytearray()
        self._last_move_at = 0
        self.check_figures()

    def check_figures(self) -> None:
        """Any other value would damage the store, or a league's tables."""
        for name in ("score", "reach", "stage"):
            if type(value := getattr(self.game, name)) is not int or not 0 <= value <= MAX_FIGURE:
                wanted = f"a whole number from 0 to {MAX_FIGURE:,}"
                raise GameFault(self.spec, f"its {name} must be {wanted}, not {value!r:.40}")

    def play(self, move: str) -> None:
        if not (isinstance(move, str) and _MOVE.fullmatch(move)):
            raise IllegalMove(
                f"a record cannot hold the move {move!r}: it must match {MOVE_PATTERN}"
            )
        if type(self.game.now) is not int:
            raise TypeError(f"a game's clock must be in whole milliseconds, not {self.game.now!r}")
        if move == QUIT or not self.game.would_ignore(move):
            self.replay(move)
        if move == QUIT and not self.game.over:
            raise GameFault(self.spec, "it must be over once it has been given QUIT")
        self.check_figures()

    @property
    def stops_left(self) -> int:
        """The player may stop and play on this many more times in this stage, and stay ranked."""
        return STOPS_ALLOWED - (self._stops if self._stops_stage == self.game.stage else 0)

    @property
    def cut_off(self) -> Stop:
        """The kind of stop to record if the player loses sight of the game just now."""
        return Stop.PLAYER if self.game.now <= self._stops_count_until else Stop.AWAY

    def stop(self, cause: Stop) -> None:
        """Note that the clock has been stopped. It does nothing unless the clock was going."""
        if self.game.running and not self.stopped_by:
            self.replay(cause)

    def play_on(self) -> None:
        if self.stopped_by:
            self.replay(_PLAY_ON)

    def replay(self, move: str) -> None:
        """Make an entry that is in a record, even a move that changes nothing, as old ones have."""
        now = self.game.now
        if self.stopped_by:
            if now != self._last_move_at or move not in (_PLAY_ON, QUIT):
                raise IllegalMove("the clock was stopped")
            if move == _PLAY_ON and self.stopped_by is Stop.PLAYER:
                self._count_stop()
            self.stopped_by = None
        elif move.startswith("!"):
            if move == _PLAY_ON or not self.game.running:
                raise IllegalMove("the clock was not stopped, or was not going")
            self.stopped_by, self._stops_count_until = Stop(move), now + FREE_STOP_AFTER_MS
        if not move.startswith("!"):
            self.game.play(move)
        self._moves += f"{now - self._last_move_at}:{move} ".encode()
        self._last_move_at = now
        self.move_count += 1

    def _count_stop(self) -> None:
        self._stops, self._stops_stage = STOPS_ALLOWED - self.stops_left + 1, self.game.stage
        self.relaxed |= self._stops > STOPS_ALLOWED

    def record(self, moves_from: int = 0) -> Record:
        """A reader who has the first `moves_from` characters of moves needs only the rest."""
        moves = self._moves[moves_from:].decode()
        return Record(self.spec.name, self.rules, self.seed, self.start, self.game.now, moves)


class Playback:
    """Rebuilds a game from its record, a step at a time."""

    def __init__(self, record: Record) -> None:
        if (spec := GAMES.installed(record.game)) is None:
            raise UnknownRules("that game is not installed")
        try:
            self.recorder = Recorder(spec, record.seed, record.start, record.rules)
        except IllegalMove as error:
            raise DamagedRecord(str(error)) from None
        except UnknownRules:
            raise
        except Exception as error:
            raise RulesCrashed(error) from error
        self.done = False  # It has caught up with all of the record that it has been given.
        self.moves_length = 0  # It has been given this many characters of moves.
        self.next_move = ""  # Empty if the next step only runs the clock.
        self._unread, self._read_to = "", 0
        self._move_at = 0
        self.follow(record)

    def follow(self, rest: Record) -> None:
        """Take more of a record that is still being written, from `moves_length` on."""
        self._unread, self._read_to = self._unread[self._read_to :] + rest.moves, 0
        self.moves_length += len(rest.moves)
        self._clock, self.done = rest.clock, False
        if not self.next_move:
            self._read_entry()

    @property
    def next_at(self) -> int:
        """The game time of the next step."""
        return self._move_at if self.next_move else self._clock

    def step(self) -> None:
        """Run up to the next move and make it. After the last, run up to the record's clock."""
        try:
            self._step()
        except DamagedRecord:
            raise
        except Exception as error:
            raise RulesCrashed(error) from error

    def _step(self) -> None:
        game, number = self.recorder.game, self.recorder.move_count + 1
        game.advance(self.next_at)
        if game.now != self.next_at:
            raise DamagedRecord(f"move {number} comes at an impossible time")
        if not self.next_move:
            self.recorder.check_figures()
            self.done = True
            return
        try:
            self.recorder.replay(self.next_move)
        except IllegalMove as error:
            raise DamagedRecord(f"move {number} is illegal: {error}") from None
        self._read_entry()

    def finish(self) -> Recorder:
        while not self.done:
            self.step()
        return self.recorder

    def _read_entry(self) -> None:
        self.next_move = ""
        if self._read_to < len(self._unread):
            entry = _ENTRY.match(self._unread, self._read_to)
            if not entry:
                position = self.moves_length - len(self._unread) + self._read_to + 1
                raise DamagedRecord(f"its moves are unreadable from character {position}")
            self._move_at += int(entry[1])
            self.next_move, self._read_to = entry[2], entry.end()
