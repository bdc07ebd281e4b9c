"""Counts the things that are limited by the hour, such as wrong passwords, across calls."""

from collections import OrderedDict

_HOUR = 3600
_MAX_COUNTERS = 50_000


class HourlyLimits:
    def __init__(self) -> None:
        # The counter that was used least recently comes first, and is the first to be forgotten.
        self._times: OrderedDict[object, list[float]] = OrderedDict()

    def take(self, counter: object, limit: int, now: float) -> bool:
        """Count one attempt, or return False if the last hour has had its limit.

        An attempt is counted before its outcome is known, so calls in parallel gain nothing.
        """
        # An attempt from far in the future was counted while the clock was wrong.
        recent = [at for at in self._times.pop(counter, []) if abs(now - at) < _HOUR]
        allowed = len(recent) < limit
        if allowed:
            recent.append(now)
        self._times[counter] = recent
        if len(self._times) > _MAX_COUNTERS:
            self._times.popitem(last=False)
        return allowed

    def give_back(self, counter: object) -> None:
        """Uncount an attempt that turned out to be harmless."""
        if self._times.get(counter):
            self._times[counter].pop()
