"""How a call asks for slow work. Its driver takes the jobs from here and has them run."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

from door.store.database import Database, StoreError
from door.store.job import Job, JobKind, JobOptions

T = TypeVar("T")
P = ParamSpec("P")
StoreFunction = Callable[Concatenate[Database, P], T]


class JobStarter:
    """Each method starts a job at once. Await the job for its result, or leave it to run."""

    def __init__(self, outbox: list[Job[Any]], options: JobOptions) -> None:
        self._outbox, self._options = outbox, options

    def read(self, function: StoreFunction[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        return self._start(JobKind.READ, function, args, kwargs)

    def write(self, function: StoreFunction[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """A write that is given up if the store stays unusable."""
        return self._start(JobKind.WRITE, function, args, kwargs)

    def keep(self, function: StoreFunction[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """A write that must not be lost. It is retried, and spooled if the process exits first."""
        from door.store import spool  # A door writes nothing before its title.

        if not spool.can_hold(function):
            raise TypeError(f"{function!r} cannot be kept: list it in door/store/spool.py")
        return self._start(JobKind.KEEP, function, args, kwargs)

    def compute(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """Slow work that needs no store, such as checking a password."""
        return self._start(JobKind.COMPUTE, function, args, kwargs)

    def wait_on(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """Rare work that may block for long. No other job queues behind it."""
        return self._start(JobKind.WAIT, function, args, kwargs)

    def _start(
        self,
        kind: JobKind,
        function: Callable[..., T],
        args: tuple[object, ...],
        kwargs: Mapping[str, object],
    ) -> Job[T]:
        job = Job(kind, function, args, kwargs, self._options)
        self._outbox.append(job)
        return job


class Jobs(JobStarter):
    def __init__(self) -> None:
        super().__init__([], JobOptions())
        self.store_is_failing = False  # The last write that must be kept did not go through.

    def with_options(
        self,
        *,
        timeout: float = JobOptions().timeout,
        background: bool = False,
        key: Hashable = None,
        on_done: Callable[[Job[Any]], None] | None = None,
    ) -> JobStarter:
        """For example, `jobs.with_options(timeout=0).read(...)`. JobOptions explains each one."""
        return JobStarter(self._outbox, JobOptions(timeout, background, key, on_done))

    def take_new(self) -> list[Job[Any]]:
        new = self._outbox.copy()
        self._outbox.clear()
        return new

    def finish(self, job: Job[Any], value: object, error: Exception | None) -> None:
        if job.kind is JobKind.KEEP or (job.kind is JobKind.WRITE and not error):
            self.store_is_failing = isinstance(error, StoreError)
        job.finish(value, error)
