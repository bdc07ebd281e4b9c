"""What all the calls in one process share: the store's thread, and the means to stop them."""

import asyncio
from collections.abc import Callable
from datetime import date
from typing import Any

from door.data_folder import DataFolder
from door.lines.timers import Timers
from door.session.endings import Ending
from door.session.hourly_limits import HourlyLimits
from door.store.job import Job, JobKind
from door.store.worker import Reply, StoreWorker


class Runtime:
    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.hourly_limits = HourlyLimits()
        self.loop = asyncio.get_running_loop()
        self.timers = Timers(self.loop)
        self.calls: set[Callable[[Ending], None]] = set()  # how to end each one
        self._worker = StoreWorker(folder.store, self._publish, self.loop.call_soon_threadsafe)
        # One password at a time: a crowd signing in waits, and those who are playing do not.
        self._computing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def _publish(self) -> None:
        from door.bulletins.publish import publish_quietly  # late: a launch does not need it

        publish_quietly(self.folder, date.today().isoformat())

    def run(self, job: Job[Any], reply: Reply) -> None:
        if job.kind is not JobKind.COMPUTE:
            self._worker.submit(job, reply)
            return
        task = self.loop.create_task(self._compute(job, reply))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _compute(self, job: Job[Any], reply: Reply) -> None:
        try:
            async with self._computing:
                if job.abandoned:
                    return
                value = await asyncio.to_thread(job.work, *job.arguments)
        except Exception as error:
            reply(job, None, error)
        else:
            reply(job, value, None)

    def close(self, ending: Ending, seconds: float) -> None:
        for end in list(self.calls):
            end(ending)
        self._worker.close(seconds)
