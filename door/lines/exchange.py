"""What all the calls in one process share: the store's thread, and the means to stop them."""

import asyncio
from collections.abc import Callable
from datetime import date
from typing import Any

from door.home import Home
from door.lines.alarms import Alarms
from door.session.attempts import Attempts
from door.session.endings import Ending
from door.store.clerk import Clerk, Reply
from door.store.errand import Duty, Errand


class Exchange:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.attempts = Attempts()
        self.loop = asyncio.get_running_loop()
        self.alarms = Alarms(self.loop)
        self.calls: set[Callable[[Ending], None]] = set()  # how to end each one
        self._clerk = Clerk(home.store, self._publish, self.loop.call_soon_threadsafe)
        # One password at a time: a crowd signing in waits, and those who are playing do not.
        self._computing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def _publish(self) -> None:
        from door.bulletins.publish import publish_quietly  # late: a launch does not need it

        publish_quietly(self.home, date.today().isoformat())

    def run(self, errand: Errand[Any], reply: Reply) -> None:
        if errand.duty is not Duty.COMPUTE:
            self._clerk.submit(errand, reply)
            return
        task = self.loop.create_task(self._compute(errand, reply))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _compute(self, errand: Errand[Any], reply: Reply) -> None:
        try:
            async with self._computing:
                if errand.abandoned:
                    return
                value = await asyncio.to_thread(errand.work, *errand.arguments)
        except Exception as fault:
            reply(errand, None, fault)
        else:
            reply(errand, value, None)

    def close(self, ending: Ending, seconds: float) -> None:
        for end in list(self.calls):
            end(ending)
        self._clerk.close(seconds)
