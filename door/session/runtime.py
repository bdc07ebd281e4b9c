"""What all the calls in one process share: the timers, the store's thread and the data folder."""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from door.board.log import quietly
from door.session.call import Call
from door.session.call_log import CallLog
from door.session.endings import Ending
from door.session.hooks import Hooks
from door.session.limits import HourlyLimits
from door.session.session import Flow, Session
from door.session.timers import Timers
from door.store.data_folder import DataFolder
from door.store.job import Job, JobKind, JobOptions, Reply
from door.store.worker import StoreWorker

T = TypeVar("T")

# A resting process wakes less than once a second, and still obeys a kick well within two.
_BEAT_SECONDS = 1.1
_EARLY_BEAT_SECONDS = 0.25  # Somebody who has just come in is listed after this long.


class App(NamedTuple):
    """All that a line knows of the features."""

    whole_call: Callable[[Call], Flow]
    hooks: Callable[[], list[Hooks]]


class LiveCall(Protocol):
    """A driver, as a service sees it."""

    call: Call
    session: Session

    def receive(self) -> None: ...

    def end(self, ending: Ending) -> None: ...


class Runtime:
    def __init__(
        self, folder: DataFolder, app: App, unix_time: Callable[[], float] = time.time
    ) -> None:
        """Calls take the date from `unix_time`, and every other time from the event loop."""
        self.folder, self.app, self.unix_time = folder, app, unix_time
        self.hourly_limits = HourlyLimits()
        self.loop = asyncio.get_running_loop()
        self.timers = Timers(self.loop)
        self.call_log = CallLog(self.loop)
        self.call_enders: set[Callable[[Ending], None]] = set()  # Each of these ends one call.
        # Each is a call that has ended, but keeps its line until its last probe is answered.
        self.last_answers: set[asyncio.Future[None]] = set()
        self.store_worker = StoreWorker(folder.store, self._after_writes, unix_time)
        # Only one password is checked at a time, so a crowd signing in cannot slow the players.
        self._computing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self.listed_calls: dict[LiveCall, None] = {}
        self._beat_timer: asyncio.TimerHandle | None = None
        self._services: dict[object, Any] = {}

    def service(self, kind: Callable[["Runtime"], T], /) -> T:
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(T, self._services[kind])

    def beat_soon(self) -> None:
        when = self.loop.time() + _EARLY_BEAT_SECONDS
        if self._beat_timer is None or when < self._beat_timer.when():
            if self._beat_timer:
                self._beat_timer.cancel()
            self._beat_timer = self.loop.call_at(when, self._beat)

    def _beat(self) -> None:
        is_needed = self.listed_calls
        self._beat_timer = self.loop.call_later(_BEAT_SECONDS, self._beat) if is_needed else None
        for hooks in self.app.hooks():
            if hooks.service:
                self.service(hooks.service).beat()

    def _after_writes(self) -> None:
        for hooks in self.app.hooks():
            for hook in filter(None, (hooks.after_change, hooks.after_call_writes)):
                quietly(hook, self.folder, self.unix_time())

    def publish_soon(self) -> None:
        """Bring the bulletins up to date, after a change that was not made by a job."""
        job = Job(JobKind.WRITE, lambda db: None, options=JobOptions(key="publish"))
        self.submit(job, lambda *_: None)

    def submit(self, job: Job[Any], reply: Reply) -> None:
        if job.kind not in (JobKind.COMPUTE, JobKind.WAIT):
            self.store_worker.submit(job, reply)
            return
        task = self.loop.create_task(self._compute(job, reply))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def result_of(self, job: Job[T]) -> T:
        """Run a job for something that is not a call, such as a web request."""
        finished = asyncio.Event()

        def reply(job: Job[Any], value: object, error: Exception | None) -> None:
            job.finish(value, error)
            finished.set()

        self.submit(job, reply)
        await finished.wait()
        return job.result()

    async def _compute(self, job: Job[Any], reply: Reply) -> None:
        try:
            async with self._computing if job.kind is JobKind.COMPUTE else nullcontext():
                if job.abandoned:
                    return
                value = await asyncio.to_thread(job.run)
        except Exception as error:
            reply(job, None, error)
        else:
            reply(job, value, None)

    async def close(self, ending: Ending, seconds: float) -> None:
        """End every call, and give the store this long to take their games."""
        for end in list(self.call_enders):
            end(ending)
        if self._beat_timer:
            self._beat_timer.cancel()
        for service in self._services.values():
            service.close()
        self.call_log.summarise()
        await self.store_worker.close(seconds)
        await asyncio.gather(*self.last_answers)
