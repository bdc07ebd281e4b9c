"""What a game must provide. `Game` is the rules; `Table` is how a player sees and works them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from ansi_art.canvas import Canvas
from ansi_art.gallery import Gallery

QUIT = "q"  # a legal move in every game until it is over
NEXT = "n"  # goes on from a position that is only read

Start = Mapping[str, int]  # starting conditions, such as a saved level


class IllegalMove(Exception):
    """The move, or the starting conditions, are against the rules."""


class Game(ABC):
    """Time is whole milliseconds, and passes only while `running`."""

    # Raise this when any recorded game would play out differently.
    RULES_VERSION: ClassVar[int]

    now = 0
    running = False

    @abstractmethod
    def __init__(self, seed: str, start: Start) -> None: ...

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move now, or raise IllegalMove and change nothing."""

    def advance(self, until: int) -> None:  # noqa: B027 - a turn-based game has nothing to do
        """Let time pass, stopping early if the game stops running."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    @abstractmethod
    def stage(self) -> int:
        """The round or level in play, from 1."""

    @property
    @abstractmethod
    def reach(self) -> int:
        """The figure that stands beside the score in the tables."""

    def save_point(self) -> Start | None:
        """The starting conditions from which a new game would carry on from here, if allowed."""
        return None


class DrawOptions:
    """How one caller wants things drawn."""

    def __init__(self, gallery: Gallery, *, marks: bool = False, slow_line: bool = False) -> None:
        self.gallery = gallery
        self.marks = marks  # each colour has its own glyph
        self.slow_line = slow_line  # a slow line: leave out motion that tells the player nothing
        self.overloaded = False  # an overloaded server: leave out the finest of it


class Lesson(NamedTuple):
    """One page of How to play. The picture is to its left, from row 8 down and 30 columns wide."""

    heading: str
    lines: tuple[str, ...]
    illustrate: Callable[[Canvas, DrawOptions], None]


class Cue(Enum):
    """Something that deserves a sound."""

    TICK = auto()
    ROLL = auto()
    SCORE = auto()
    FANFARE = auto()
    LOSS = auto()


class GameUI(ABC):
    """Holds the cursor and the animations, which are no part of the game or its record.

    `now` here is the call's clock, which also runs while the game's is stopped.
    """

    def __init__(self, draw_options: DrawOptions, mode: str, can_save: bool) -> None:
        self.draw_options = draw_options
        self.mode = mode  # a word for the title bar, such as "Daily"
        self.can_save = can_save
        self.cues: list[Cue] = []
        self.remark = ""  # one line for the player, until the next key

    def take_cues(self) -> list[Cue]:
        cues, self.cues = self.cues, []
        return cues

    @abstractmethod
    def interpret(self, key: str) -> str | None:
        """The move that a key means, if any. Keys are lower case, or names such as "left"."""

    @abstractmethod
    def update(self, now: int) -> None:
        """The game may have changed: start any animation or sound."""

    @abstractmethod
    def draw(self, now: int) -> Canvas: ...

    def draw_hidden(self, now: int) -> Canvas:
        """The backdrop for a pause: nothing on it helps to plan ahead."""
        return self.draw(now)

    @abstractmethod
    def next_frame(self, now: int) -> int | None:
        """Milliseconds until the picture changes by itself."""

    def preview(self, move: str) -> None:  # noqa: B027 - most moves need no build-up
        """In a replay: show the player getting ready to make this move."""

    def tally(self) -> list[tuple[str, int]]:
        """Labelled figures that sum the game up once it is over."""
        return []

    def describe(self) -> list[str]:
        """The position as plain lines, the last being the prompt."""
        return []

    def hint(self) -> str:
        """The best move, for a game that has a coach."""
        return ""
