"""What a visit can wait for, besides an errand."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any, Generic, TypeVar

from ansi_art.canvas import Canvas
from door.session.call import Call

T = TypeVar("T")


class Screen(ABC, Generic[T]):
    """`await screen` shows it until it closes, and gives its result."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.closed = False

    def __await__(self) -> Generator["Screen[T]", Any, T]:
        self.closed = False
        yield self
        return self._result

    def close(self, result: T) -> None:
        self.closed, self._result = True, result

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def draw(self) -> Canvas:
        """The whole picture but for the status line, on a canvas that the session may write on."""

    @abstractmethod
    def describe(self) -> list[str]:
        """The same as plain lines, the last being the prompt."""

    def tick(self) -> None:
        """Time has passed."""

    def next_tick(self) -> int | None:
        """Milliseconds until it needs a tick."""
        return None

    def interrupt(self) -> None:
        """The caller cannot see it for now."""


class NextTurn:
    """Awaited in the middle of long work, to let other callers have a turn."""

    def __await__(self) -> Generator["NextTurn", Any, None]:
        yield self
