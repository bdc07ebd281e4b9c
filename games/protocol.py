"""What a game provides. A `Game` is the rules, and a `GameUI` is how a player sees and works them.

docs/adding-a-game.md is the guide, and `rampdoor new-game` writes a game to start from.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import ClassVar, NamedTuple, Self

from ansi_art.canvas import WIDE, Canvas, Region
from ansi_art.gallery import Gallery

__all__ = [
    "DAILY_START",
    "MOVE_PATTERN",
    "NEXT",
    "QUIT",
    "RESERVED_KEYS",
    "RESERVED_MENU_KEYS",
    "Button",
    "Comparison",
    "Cue",
    "DrawOptions",
    "Game",
    "GameUI",
    "IllegalMove",
    "Lesson",
    "Milestone",
    "Mode",
    "ReviewUI",
    "Sight",
    "Start",
    "UnknownRules",
]

# The door acts on these keys during play, so a game's `interpret` is never given them. They are
# quit, help, scores, sound or save, pause and hint.
RESERVED_KEYS = frozenset("q?csph")
# The door's menus use these keys, so a game cannot have one as its menu key.
RESERVED_MENU_KEYS = frozenset("FGHILNOPQSTWY?")

# A move is a short word that matches this, such as "up" or "t139".
MOVE_PATTERN = "[A-Za-z0-9<>+*/=_-]{1,16}"
QUIT = "q"  # Every game must accept this move until it is over, and must then be over.
NEXT = "n"  # By custom, this move goes on from a position that is only read.

# A game's starting conditions. They are empty for an ordinary game, DAILY_START for the daily
# challenge, and whatever `save_point` returned for a game that is loaded from a save.
Start = Mapping[str, int]
DAILY_START: Start = {"daily": 1}


class IllegalMove(Exception):
    """The move, or the starting conditions, are against the rules."""


class UnknownRules(Exception):
    """The version of the rules that was asked for is not in this release."""


class Milestone(NamedTuple):
    """A point in a deal at which two players' scores can fairly be compared."""

    place: tuple[int, ...]  # It only ever rises in the course of a game.
    score: int
    words: str  # Such as "after round 2".


class Comparison(NamedTuple):
    """How a player stands against a ghost."""

    name: str  # Of the ghost's player.
    score: int
    lead: int  # It is negative if the player is behind.
    words: str


class Game(ABC):
    """A pure state machine: the same seed, start and timed moves always give the same game."""

    # New games are played under this version. Raise it when a recorded game would play out
    # differently, and keep the old behaviour in `under_older_rules`.
    RULES_VERSION: ClassVar[int]

    # A real-time game sets these two. Its clock counts milliseconds, and only while `running`.
    now = 0
    running = False

    @abstractmethod
    def __init__(self, seed: str, start: Start) -> None: ...

    @classmethod
    def under_older_rules(cls, version: int, seed: str, start: Start) -> Self:
        """Begin a game under an earlier version of the rules, so that its records still play."""
        raise UnknownRules(f"it was played under version {version} of the rules")

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move now, or raise IllegalMove and change nothing."""

    def would_ignore(self, move: str) -> bool:
        """Whether this legal move would change nothing. If so, it is not played or recorded."""
        return False

    def advance(self, until: int) -> None:  # noqa: B027 - A turn-based game has nothing to do.
        """Run the clock to this time, or stop sooner if the game stops running."""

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
        """The figure that stands beside the score in the tables, such as the level reached."""

    @property
    def milestone(self) -> Milestone | None:
        """The latest one, or None to stay at the last. With none, a ghost shows only at the end."""
        return None

    def feats(self) -> list[str]:
        """What a finished game tells in the news. Each follows a name: "clears the board"."""
        return []

    def save_point(self) -> Start | None:
        """The start from which a new game would carry on from here, if it may be saved now."""
        return None

    @classmethod
    def practice_start(cls, stage: int) -> Start | None:
        """The start for practice from a later stage, if allowed. Its `reach` must be its stage."""
        return None


class DrawOptions:
    """How one caller wants things drawn. It can change in mid-game, so read it at each draw."""

    def __init__(self, gallery: Gallery, *, marks: bool = False, slow_line: bool = False) -> None:
        self.gallery = gallery
        self.marks = marks  # Give each colour its own glyph as well.
        self.slow_line = slow_line  # Leave out any motion that tells the player nothing.
        self.overloaded = False  # The server is too busy, so leave out the finest motion.
        self.mouse = False  # The caller can click or tap.
        self.touch = False  # They tap, and have buttons in place of a keyboard.
        self.size = WIDE  # Only a game whose entry has `narrow` is ever given another.


class Mode(StrEnum):
    """Why a game is on the screen. Each value is a word for the game's title bar."""

    ORDINARY = ""
    DAILY = "Daily"
    PRACTICE = "Practice"
    RACE = "Race"
    REPLAY = "Replay"

    @property
    def is_ranked(self) -> bool:
        return self in (Mode.ORDINARY, Mode.DAILY)


class Lesson(NamedTuple):
    """One page of How to play, with up to 13 lines of 44 characters.

    Words in [brackets] are stressed. `illustrate` may draw in columns 0 to 33 of rows 7 to 20.
    """

    heading: str
    lines: tuple[str, ...]
    illustrate: Callable[[Canvas, DrawOptions], None] | None = None
    touch_lines: tuple[str, ...] = ()  # For a caller who taps, if `lines` speak of keys.

    def lines_for(self, draw_options: DrawOptions) -> tuple[str, ...]:
        return (draw_options.touch and self.touch_lines) or self.lines


class Button(NamedTuple):
    """Something that the player can do, for a caller who has no keyboard."""

    key: str  # As `interpret` is given it, or "s" to save, or "h" for a hint.
    label: str  # A word or two, such as "Roll".
    destroys: bool = False  # It cannot be undone, so it must stand apart from the others.


class Cue(Enum):
    """Something that deserves a sound."""

    TICK = auto()
    ROLL = auto()
    SCORE = auto()
    FANFARE = auto()
    LOSS = auto()


class Sight(Enum):
    """Something in a real-time game that its player must see before they can answer it."""

    SURPRISE = auto()
    FORESEEN = auto()  # Their own move brought it about, so they may go on without looking.


class GameUI(ABC):
    """Turns keys into moves and draws the game.

    It holds the cursor and the animations, which are no part of the game or its record. A subclass
    is made with the game first, and then the three arguments of this class. Wherever `now` is
    given, it is the call's clock in milliseconds, which also runs while the game's is stopped.
    """

    is_real_time = False  # The door sets this from the game's entry.

    def __init__(self, draw_options: DrawOptions, mode: Mode, can_save: bool) -> None:
        self.draw_options = draw_options
        self.mode = mode
        self.can_save = can_save
        self.cues: list[Cue] = []  # Append to this to play a sound.
        # Set this in `update`, and the door gives a distant player time to see what has happened.
        self.sight: Sight | None = None
        # Show this line to the player. The door may set it too, and clears it at the next key.
        self.remark = ""
        # Show these few words beside the mode. The door sets them, as for a relaxed game.
        self.tag = ""
        # Show this under its name, and never as "Score". The door sets it in a daily or a race.
        self.ghost: Comparison | None = None

    @property
    def allows_hints(self) -> bool:
        return self.mode is Mode.PRACTICE

    def take_cues(self) -> list[Cue]:
        cues, self.cues = self.cues, []
        return cues

    @abstractmethod
    def interpret(self, key: str) -> str | None:
        """The legal move that a key means, if any.

        A key is a lower-case character, or one of "up", "down", "left", "right", "enter",
        "backspace", "tab" and "esc".
        """

    @abstractmethod
    def draw(self, now: int) -> Canvas:
        """Draw the whole picture on a new canvas. The last row is left for the status line."""

    def click_regions(self) -> list[Region]:
        """Where a click means a key just now. The line of keys and dialogs need no regions."""
        return []

    def buttons(self) -> list[Button]:
        """What the player can do just now, the commonest first. By default, the line of keys.

        The door adds Pause, Scores, Help and Quit. While the clock runs the list must not change,
        or a button would move under a thumb.
        """
        canvas = self.draw(0)
        rows_with_keys, top = {region.y for region in canvas.regions}, canvas.key_row
        while canvas.width < WIDE.width and top - 1 in rows_with_keys:
            top -= 1
        lines, buttons = canvas.lines(), []
        for x, y, width, _, key, exact in canvas.regions:
            if y >= top and key not in ("", "p", "c", "?", "q"):
                name, _, words = lines[y][x : x + width].partition(" ")
                label = words.strip() or name
                buttons.append(Button(key, label[:1].upper() + label[1:], destroys=exact))
        return buttons

    def back_out(self) -> bool:
        """Drop any question that the player is being asked, and return whether there was one."""
        return False

    def update(self, now: int) -> None:  # noqa: B027 - A game need have no animation or sound.
        """The game may have changed, so start any animation or sound that it calls for."""

    def next_frame(self, now: int) -> int | None:
        """Milliseconds until the picture changes by itself, or None if it is still.

        For a running game, None means 100.
        """
        return None

    def draw_hidden(self, now: int) -> Canvas:
        """Draw the backdrop for a pause. Nothing on it should help the player to plan ahead.

        By default, a real-time game keeps only its top row.
        """
        canvas = self.draw(now)
        if not self.is_real_time:
            return canvas
        hidden = Canvas.blank(self.draw_options.size)
        hidden.rows[0] = canvas.rows[0]
        return hidden

    def preview(self, move: str) -> None:  # noqa: B027 - Most moves need no build-up.
        """In a replay, show the player getting ready to make this move."""

    def tally(self) -> list[tuple[str, int]]:
        """Up to five labelled figures that sum the game up once it is over."""
        return []

    def highlight(self) -> str:
        """A few words of ASCII about a finished game, for a line that its player can share."""
        return ""

    def squares(self) -> list[str]:
        """A finished daily as a few short rows of coloured squares, for its player to share.

        They say how well it went, and must give nothing of the deal away.
        """
        return []

    def describe(self) -> list[str]:
        """The position as plain lines, for a game with plain text. The last line is the prompt."""
        return []

    def hint(self) -> str:
        """The best move, in words, for a game with practice."""
        return ""

    @staticmethod
    def colour_key(draw_options: DrawOptions) -> list[bytes]:
        """A labelled sample of each colour, on which Options shows what colour marks do."""
        return []


class ReviewUI(ABC):
    """A coach's page about a finished game. It is made with the record and the DrawOptions."""

    def press(self, key: str) -> None:  # noqa: B027 - A page that fits the screen needs no keys.
        """Take any key but those that leave the page."""

    @abstractmethod
    def draw(self) -> Canvas: ...

    @abstractmethod
    def describe(self) -> list[str]: ...
