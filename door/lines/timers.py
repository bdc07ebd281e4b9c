"""One timer for all the calls in a process.

Alarms ring a few at a time, and the keys that have arrived are read in between. So when the
process is overloaded it is the animation that skips frames, and not the keys that wait.
"""

import asyncio
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import Any

from door.log import log

_RINGS_A_TURN = 8
_SWEEP_ABOVE = 4096
_LATE_SECONDS, _HICCUP_SECONDS, _RELIEF_SECONDS = 0.05, 1, 20

Timer = list[Any]  # when, a tie-breaker, and the callback or None once it is cancelled


class Timers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._heap: list[Timer] = []
        self._order = count()
        self._sweep_at = _SWEEP_ABOVE
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = inf
        self.overloaded = False
        self._overloaded_until, self._late_since = 0.0, inf

    def replace(self, old: Timer | None, when: float, callback: Callable[[], None]) -> Timer:
        timer = [when, next(self._order), callback]
        heappush(self._heap, timer)
        if old:
            old[2] = None
        # A timer that is too early is left alone: one idle ring costs less than setting it again.
        if when < self._timer_at:
            self._set_timer(when)
        if len(self._heap) > self._sweep_at:
            self._heap = [live for live in self._heap if live[2]]
            heapify(self._heap)
            self._sweep_at = 2 * len(self._heap) + _SWEEP_ABOVE
        return timer

    def cancel(self, timer: Timer) -> None:
        timer[2] = None

    def _set_timer(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = self._loop.call_at(when, self._ring), when

    def _ring(self) -> None:
        now, rung = max(self._loop.time(), self._timer_at), 0
        self._judge_load(now, now - self._timer_at)
        self._timer, self._timer_at = None, -inf  # so that the callbacks set no timer
        try:
            while (
                self._heap
                and (self._heap[0][0] <= now or not self._heap[0][2])
                and rung < _RINGS_A_TURN
            ):
                if callback := heappop(self._heap)[2]:
                    rung += 1
                    callback()
        finally:
            self._timer_at = inf
            if self._heap:
                self._set_timer(self._heap[0][0])

    def _judge_load(self, now: float, lateness: float) -> None:
        """The backlog from one pause soon clears. Only lateness that lasts is an overload."""
        late = lateness > _LATE_SECONDS and len(self._heap) > 10 * _RINGS_A_TURN
        self._late_since = min(self._late_since, now) if late else inf
        if now - self._late_since >= _HICCUP_SECONDS:
            self._overloaded_until = now + _RELIEF_SECONDS
        if self.overloaded != (now < self._overloaded_until):
            self.overloaded = not self.overloaded
            log.info("Overloaded: animation is coarser" if self.overloaded else "Load is normal")
