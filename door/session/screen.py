"""What a flow can await, besides a job: a screen, or some time."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ansi_art.canvas import Canvas, Region
from door.session.buttons import Button
from door.session.call import Call
from door.terminal.plain import split_prompt
from games.record import Stop
from games.spec import GameSpec

T = TypeVar("T")


class Action(NamedTuple):
    """Something that a caller can do on a screen, by its key, by a click or by a button."""

    key: str  # A lower-case character, or a name such as "enter".
    label: str  # Without one it works, but is not shown.
    do: Callable[[], object]
    also: Sequence[str] = ()  # Other keys that do the same.
    # It cannot be undone. It stands apart from the other keys, and a near miss never picks it.
    destroys: bool = False
    # A click on it asks this first, because it would end the call or take the mouse away.
    asks: str = ""
    # The words on its button, if they are not its label. None means that it has no button.
    button: str | None = ""
    exact: bool = False  # A near miss never picks it, though it only leads to a question.

    @property
    def is_risky(self) -> bool:
        return self.destroys or self.exact or bool(self.asks)


class Ask(NamedTuple):
    """What a field is asked with, as plain words."""

    label: str = ""
    lines: Sequence[str] = ()
    error: str = ""


class Field:
    """One line of typing."""

    def __init__(
        self, limit: int, *, secret: bool = False, capitals: bool = False, purpose: str = ""
    ) -> None:
        """`purpose` is for a password manager, in the words of HTML's `autocomplete`."""
        self.limit, self.secret, self.capitals, self.purpose = limit, secret, capitals, purpose
        self.text = ""

    @property
    def echo(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def clear(self) -> None:
        self.text = ""

    def press(self, key: str) -> None:
        if key == "backspace":
            self.text = self.text[:-1]
        elif len(key) == 1:
            # Some keyboards send a letter and its accent separately.
            text = self.text + (key.upper() if self.capitals else key)
            self.text = unicodedata.normalize("NFC", text)[: self.limit]


class Screen(ABC, Generic[T]):
    """`await screen` shows it until it closes, and gives its result."""

    shows: GameSpec | None = None  # The game that draws it, and is to blame if it crashes.
    field: Field | None = None  # A phone shows its keyboard for this.
    times_line = False  # Play against the clock is to follow, so the line is timed beforehand.
    can_be_kept = False  # It shows a guest's score, which signing in would keep.
    key_elsewhere: str | None = None  # A click that is near no region means this key.

    def __init__(self, call: Call) -> None:
        self.call = call
        self.done = False

    def __await__(self) -> Generator["Screen[T]", Any, T]:
        self.done = False
        yield self
        return self._result

    def close(self, result: T) -> None:
        self.done, self._result = True, result

    @property
    def needs_wide(self) -> bool:
        return bool(self.shows and not self.shows.narrow)

    def actions(self) -> Sequence[Action]:
        """Everything that can be done just now."""
        return ()

    def action_for(self, key: str) -> Action | None:
        key = key.lower()
        return next((each for each in self.actions() if key == each.key or key in each.also), None)

    def buttons(self) -> list[Button]:
        """What our web page offers a caller who has no keyboard."""
        return []

    def question(self) -> Ask:
        """What our web page shows beside the field."""
        return Ask()

    @property
    def takes_wheel(self) -> bool:
        """Whether the mouse's wheel means Up and Down."""
        return False

    def press(self, key: str) -> None:
        if action := self.action_for(key):
            action.do()
        elif self.field:
            self.field.press(key)

    def click(self, key: str) -> None:
        """A click has chosen this key."""
        self.press(key)

    @abstractmethod
    def draw(self) -> Canvas:
        """Draw the whole picture on a new canvas. The session adds the status line to it."""

    @abstractmethod
    def describe(self) -> list[str]:
        """Say the same in plain lines. The last line is the prompt.

        An answer that is typed and then finished with Enter is shown after the prompt's colon.
        """

    def answer(self) -> tuple[str, str]:
        """In plain text, the question that is being asked and what has been typed so far."""
        return split_prompt(self.describe())

    def click_regions(self) -> tuple[Region, ...]:
        """Where a click means a key just now. This is asked only when there is a click."""
        return self.draw().regions

    def tick(self) -> None:
        """Catch up with the call's clock. This is called before every key and every frame."""

    def next_tick(self) -> int | None:
        """Milliseconds until it needs a tick, or None if it only waits for a key."""
        return None

    @property
    def in_play(self) -> bool:
        """Whether the caller is playing against the clock, so that their line must be timed."""
        return False

    def interrupt(self, cause: Stop) -> None:
        """Stop any clock, because the caller cannot see the screen for now."""

    def lose_sight(self) -> None:
        """The same, when the cause is at the caller's end."""
        self.interrupt(Stop.AWAY)


class Sleep:
    """Await this to let time pass. A sleep of 0 lets the other callers go first, in long work."""

    def __init__(self, call: Call, milliseconds: int) -> None:
        self._clock = call.clock
        self.until = call.clock.elapsed + milliseconds

    @property
    def done(self) -> bool:
        return self._clock.elapsed >= self.until

    def __await__(self) -> Generator["Sleep", Any, None]:
        yield self
