"""What all the calls in one process share: the timers, the store's thread and the data folder."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from door.data_folder import DataFolder
from door.lines.call_log import CallLog
from door.lines.timers import Timers
from door.session.endings import Ending
from door.session.hourly_limits import HourlyLimits
from door.store.database import StoreError
from door.store.job import Job, JobKind, JobOptions, Reply
from door.store.worker import StoreWorker

if TYPE_CHECKING:
    from door.lines.heartbeat import Heartbeat, LiveCall

T = TypeVar("T")

# A resting process wakes less than once a second, and still obeys a kick well within two.
_BEAT_SECONDS = 1.1
_EARLY_BEAT_SECONDS = 0.25  # Somebody who has just come in is listed after this long.


class Runtime:
    def __init__(self, folder: DataFolder, unix_time: Callable[[], float] = time.time) -> None:
        """Calls take the date from `unix_time`, and every other time from the event loop."""
        self.folder, self.unix_time = folder, unix_time
        self.hourly_limits = HourlyLimits()
        self.loop = asyncio.get_running_loop()
        self.timers = Timers(self.loop)
        self.call_log = CallLog(self.loop)
        self.call_enders: set[Callable[[Ending], None]] = set()  # Each of these ends one call.
        self.store_worker = StoreWorker(folder.store, self._after_writes)
        # Only one password is checked at a time, so a crowd signing in cannot slow the players.
        self._computing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self.listed_calls: dict[LiveCall, None] = {}
        self._beat_timer: asyncio.TimerHandle | None = None

    @cached_property
    def heartbeat(self) -> "Heartbeat":
        # This is imported late because a door does not need it for its first screen.
        from door.lines.heartbeat import Heartbeat

        return Heartbeat(self.folder.path, self.unix_time, self.listed_calls)

    def beat_soon(self) -> None:
        when = self.loop.time() + _EARLY_BEAT_SECONDS
        if self._beat_timer is None or when < self._beat_timer.when():
            if self._beat_timer:
                self._beat_timer.cancel()
            self._beat_timer = self.loop.call_at(when, self._beat)

    def _beat(self) -> None:
        is_needed = self.listed_calls
        self._beat_timer = self.loop.call_later(_BEAT_SECONDS, self._beat) if is_needed else None
        self.heartbeat.beat()

    def _after_writes(self) -> None:
        # These are imported late because a door does not need them for its first screen.
        from door.bulletins.publish import publish_quietly
        from door.store.dailies import is_in_league

        publish_quietly(self.folder, self.unix_time())
        with suppress(StoreError):  # The next write tries again.
            with self.folder.store.transaction(write=False) as db:
                if not is_in_league(db):
                    return
            from door.league.background import start_sync_if_due

            start_sync_if_due(self.folder, self.unix_time())

    def publish_soon(self) -> None:
        """Bring the bulletins up to date, after a change that was not made by a job."""
        job = Job(JobKind.WRITE, lambda db: None, options=JobOptions(key="publish"))
        self.submit(job, lambda *_: None)

    def submit(self, job: Job[Any], reply: Reply) -> None:
        if job.kind is not JobKind.COMPUTE:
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
            async with self._computing:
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
        if "heartbeat" in vars(self):
            self.heartbeat.close()
        self.call_log.summarise()
        await self.store_worker.close(seconds)
