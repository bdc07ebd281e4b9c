"""A piece of slow work that a session wants done. Awaiting it gives its result."""

from collections.abc import Callable, Generator, Hashable
from enum import Enum, auto
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class JobKind(Enum):
    COMPUTE = auto()  # takes no argument, and needs no store
    READ = auto()
    WRITE = auto()  # given up if the store stays unusable
    KEEP = auto()  # a write that is retried after its failure is reported, and spooled at exit


class Job(Generic[T]):
    def __init__(self, kind: JobKind, work: Callable[..., T], *arguments: object) -> None:
        self.kind, self.work, self.arguments = kind, work, arguments
        self.patience = 3.0  # seconds of trying before a failure is reported
        self.background = False  # may wait to share a transaction; says nothing if all goes well
        self.subject: Hashable = None  # it replaces a waiting errand that has the same one
        self.then: Callable[[Job[T]], None] | None = None
        self.answered = False
        self.abandoned = False  # the call that awaited it has ended
        self.value: T | None = None
        self.error: Exception | None = None

    def __await__(self) -> Generator["Job[T]", Any, T]:
        yield self
        if self.error:
            raise self.error
        return cast(T, self.value)
