"""A piece of slow work that a session wants done. Awaiting it gives its result."""

from collections.abc import Callable, Generator, Hashable
from enum import Enum, auto
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class Duty(Enum):
    COMPUTE = auto()  # takes no argument, and needs no store
    READ = auto()
    WRITE = auto()  # given up if the store stays unusable
    KEEP = auto()  # a write that is retried after its failure is reported, and spooled at exit


class Errand(Generic[T]):
    def __init__(self, duty: Duty, work: Callable[..., T], *arguments: object) -> None:
        self.duty, self.work, self.arguments = duty, work, arguments
        self.patience = 3.0  # seconds of trying before a failure is reported
        self.unhurried = False  # may wait to share a transaction; says nothing if all goes well
        self.subject: Hashable = None  # it replaces a waiting errand that has the same one
        self.then: Callable[[Errand[T]], None] | None = None
        self.answered = False
        self.abandoned = False  # the call that awaited it has ended
        self.value: T | None = None
        self.fault: Exception | None = None

    def __await__(self) -> Generator["Errand[T]", Any, T]:
        yield self
        if self.fault:
            raise self.fault
        return cast(T, self.value)
