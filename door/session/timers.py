"""The timers of all the calls in a process, kept behind one asyncio timer.

Only a few fire at a time, and the keys that have arrived are read in between. So when the process
is overloaded, the animation skips frames but the keys do not wait. With an asyncio timer for each
call, a crowd of 1,000 misses its target.
"""

import asyncio
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf

from door.board.log import log

_FIRED_A_TURN = 8
_SWEEP_ABOVE = 4096  # Cancelled timers are swept out once about this many have piled up.
# The process is overloaded when many timers have been firing this late for this long. The animation
# then stays coarse for a while, so that it does not flicker between the two.
_LATE_SECONDS, _LATE_FOR_SECONDS, _RELIEF_SECONDS = 0.05, 1, 20
_CROWD = 80  # With fewer timers than this, lateness is the machine's doing and not the callers'.

Timer = int  # This is a timer's serial number.


class Timers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._heap: list[tuple[float, Timer]] = []
        # A timer is cancelled by taking it out of here. It is skipped when its time comes.
        self._callbacks: dict[Timer, Callable[[], None]] = {}
        self._serials = count(1)
        self._handle: asyncio.TimerHandle | None = None
        self._wake_at = inf
        self.overloaded = False
        self._overloaded_until, self._late_since = 0.0, inf

    def replace(self, old: Timer | None, when: float, callback: Callable[[], None]) -> Timer:
        if old:
            self._callbacks.pop(old, None)
        timer = next(self._serials)
        self._callbacks[timer] = callback
        heappush(self._heap, (when, timer))
        # Waking once for nothing is cheaper than moving asyncio's timer later.
        if when < self._wake_at:
            self._wake(when)
        if len(self._heap) > 2 * len(self._callbacks) + _SWEEP_ABOVE:
            self._heap[:] = [entry for entry in self._heap if entry[1] in self._callbacks]
            heapify(self._heap)
        return timer

    def cancel(self, timer: Timer) -> None:
        self._callbacks.pop(timer, None)

    def _wake(self, when: float) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle, self._wake_at = self._loop.call_at(when, self._fire), when

    def _fire(self) -> None:
        heap, callbacks = self._heap, self._callbacks
        now, fired = max(self._loop.time(), self._wake_at), 0
        self._judge_load(now, now - self._wake_at)
        # No time is earlier than this, so the callbacks will leave asyncio's timer alone.
        self._handle, self._wake_at = None, -inf
        try:
            while heap and fired < _FIRED_A_TURN:
                when, timer = heap[0]
                if when > now and timer in callbacks:
                    break
                heappop(heap)
                if callback := callbacks.pop(timer, None):
                    fired += 1
                    callback()
        finally:
            self._wake_at = inf
            if heap:
                self._wake(heap[0][0])

    def _judge_load(self, now: float, lateness: float) -> None:
        """The backlog from one pause soon clears. Only lateness that lasts is an overload."""
        late = lateness > _LATE_SECONDS and len(self._heap) > _CROWD
        self._late_since = min(self._late_since, now) if late else inf
        if now - self._late_since >= _LATE_FOR_SECONDS:
            self._overloaded_until = now + _RELIEF_SECONDS
        if self.overloaded != (now < self._overloaded_until):
            self.overloaded = not self.overloaded
            log.info("Overloaded: animation is coarser" if self.overloaded else "Load is normal")
