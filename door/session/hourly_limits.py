"""Counts what is limited by the hour, such as wrong passwords, across calls."""

from collections import OrderedDict

_HOUR = 3600
_MAX_REMEMBERED = 50_000


class HourlyLimits:
    def __init__(self) -> None:
        self._times: OrderedDict[object, list[float]] = OrderedDict()  # least recently used first

    def take(self, what: object, limit: int, now: float) -> bool:
        """Count one attempt, unless the last hour has had its share.

        It is counted before its outcome is known, so calls in parallel gain nothing.
        """
        recent = [at for at in self._times.pop(what, []) if at > now - _HOUR]
        allowed = len(recent) < limit
        self._times[what] = recent + [now] * allowed
        if len(self._times) > _MAX_REMEMBERED:
            self._times.popitem(last=False)
        return allowed

    def forgive(self, what: object) -> None:
        if self._times.get(what):
            self._times[what].pop()
