"""What all the calls in one process share: the timers, the store's thread and the data folder."""

import asyncio
import time
from collections.abc import Callable
from datetime import date
from typing import Any

from door.data_folder import DataFolder
from door.lines.call_log import CallLog
from door.lines.timers import Timers
from door.session.endings import Ending
from door.session.hourly_limits import HourlyLimits
from door.store.job import Job, JobKind, Reply
from door.store.worker import StoreWorker


class Runtime:
    def __init__(self, folder: DataFolder, unix_time: Callable[[], float] = time.time) -> None:
        """Calls take the date from `unix_time`, and every other time from the event loop."""
        self.folder, self.unix_time = folder, unix_time
        self.hourly_limits = HourlyLimits()
        self.loop = asyncio.get_running_loop()
        self.timers = Timers(self.loop)
        self.call_log = CallLog(self.loop)
        self.call_enders: set[Callable[[Ending], None]] = set()  # Each of these ends one call.
        self.store_worker = StoreWorker(folder.store, self._publish_bulletins)
        # Only one password is checked at a time, so a crowd signing in cannot slow the players.
        self._computing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def _publish_bulletins(self) -> None:
        # This is imported late because a door does not need it for its first screen.
        from door.bulletins.publish import publish_quietly

        publish_quietly(self.folder, date.fromtimestamp(self.unix_time()).isoformat())

    def submit(self, job: Job[Any], reply: Reply) -> None:
        if job.kind is not JobKind.COMPUTE:
            self.store_worker.submit(job, reply)
            return
        task = self.loop.create_task(self._compute(job, reply))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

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
        self.call_log.summarise()
        await self.store_worker.close(seconds)
