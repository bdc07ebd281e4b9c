"""The things that a flow can await, besides a job."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any, Generic, TypeVar

from ansi_art.canvas import Canvas, Region
from door.session.call import Call
from games.record import Stop

T = TypeVar("T")


class Field:
    """One line of typing."""

    def __init__(self, limit: int, *, secret: bool = False, capitals: bool = False) -> None:
        self.limit, self.secret, self.capitals = limit, secret, capitals
        self.text = ""

    @property
    def echo(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def press(self, key: str) -> None:
        if key == "backspace":
            self.text = self.text[:-1]
        elif len(key) == 1:
            # Some keyboards send a letter and its accent separately.
            text = self.text + (key.upper() if self.capitals else key)
            self.text = unicodedata.normalize("NFC", text)[: self.limit]


class Screen(ABC, Generic[T]):
    """`await screen` shows it until it closes, and gives its result."""

    field: Field | None = None  # A phone shows its keyboard for this.
    is_list = False  # On a list, the mouse's wheel means Up and Down.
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

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def draw(self) -> Canvas:
        """Draw the whole picture on a new canvas. The session adds the status line to it."""

    @abstractmethod
    def describe(self) -> list[str]:
        """Say the same in plain lines. The last line is the prompt.

        An answer that is typed and then finished with Enter is shown after the prompt's colon.
        """

    def click_regions(self) -> tuple[Region, ...]:
        """Where a click means a key just now. This is asked only when there is a click."""
        return self.draw().regions

    def tick(self) -> None:
        """Catch up with the call's clock. This is called before every key and every frame."""

    def next_tick(self) -> int | None:
        """Milliseconds until it needs a tick, or None if it only waits for a key."""
        return None

    def interrupt(self, cause: Stop) -> None:
        """Stop any clock, because the caller cannot see the screen for now."""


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
