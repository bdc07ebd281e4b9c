"""A job is slow work that is done for a call on another thread. Awaiting it gives its result."""

from collections.abc import Callable, Generator, Hashable, Mapping
from enum import Enum, auto
from typing import Any, Final, Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")


class JobKind(Enum):
    COMPUTE = auto()  # It needs no store, so its function is not given the database.
    WAIT = auto()  # The same, but it waits on the network or a file, and so takes no turn.
    READ = auto()
    WRITE = auto()  # Given up when its timeout passes.
    KEEP = auto()  # A write that is retried until it succeeds, and spooled at exit.


class JobOptions(NamedTuple):
    # The call is told of a failure after this many seconds of trying.
    timeout: float = 3.0
    # A background job may wait to share a transaction, and its success wakes nobody.
    background: bool = False
    # A job replaces a waiting job that has the same key.
    key: Hashable = None
    # Called with each outcome. A KEEP job has two if it fails and later succeeds.
    on_done: Callable[["Job[Any]"], None] | None = None


_ORDINARY = JobOptions()


class Job(Generic[T]):
    def __init__(
        self,
        kind: JobKind,
        function: Callable[..., T],
        args: tuple[object, ...] = (),
        kwargs: Mapping[str, object] | None = None,
        options: JobOptions = _ORDINARY,
    ) -> None:
        self.kind: Final = kind
        self.function: Final = function
        self.args: Final = args
        self.kwargs: Final = kwargs or {}
        self.options: Final = options

        self.done = False
        self.abandoned = False  # The call that was waiting for it has ended.
        self.error: Exception | None = None
        self._value: object = None

    def run(self, *first_args: object) -> T:
        return self.function(*first_args, *self.args, **self.kwargs)

    def finish(self, value: object, error: Exception | None) -> None:
        self.done, self._value, self.error = True, value, error
        if self.options.on_done:
            self.options.on_done(self)

    def result(self) -> T:
        if self.error:
            raise self.error
        return cast(T, self._value)

    def __await__(self) -> Generator["Job[T]", Any, T]:
        if not self.done:
            yield self
        return self.result()


Reply = Callable[[Job[Any], object, Exception | None], None]  # The job, its value and its error.
