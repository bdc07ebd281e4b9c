"""Holds frames back until the line can carry them, so that none waits in a queue."""

from math import ceil

MAX_LAG_MS = 480
_SLICE_MS = 200
_LEAN_BAUD = 9600
# Even a fast line is metered, or a caller could keep the server busy repainting.
_FAST_BYTES_PER_MS, _FAST_BURST_MS = 48, 1000


class Pacer:
    """It also keeps the screens' clock, which on a slow line waits for the picture to catch up."""

    def __init__(self, baud: int) -> None:
        self.slow_line = 0 < baud <= _LEAN_BAUD
        self.budget = max(16, baud * _SLICE_MS // 10_000) if baud else 0
        self.ready_at = 0
        self.catching_up = False
        self._ms_per_byte = 10_000 / baud if baud else 1 / _FAST_BYTES_PER_MS
        self._burst_ms = 0 if baud else _FAST_BURST_MS
        self._free_at = 0.0
        self._held_ms = 0
        # The screens' clock at the oldest change that has not been delivered yet.
        self._behind_since: int | None = None
        # The screens' clock in the frame now on the line, if that frame is complete.
        self._in_flight: int | None = None

    def time_to_carry(self, count: int) -> int:
        return int(count * self._ms_per_byte)

    def clock(self, now: int) -> int:
        if self._behind_since is not None:
            self._held_ms = max(self._held_ms, now - self._behind_since - MAX_LAG_MS)
        return now - self._held_ms

    def sent(self, count: int, now: int, *, whole: bool) -> None:
        """Note a frame. It is only ever sent when the one before has been delivered."""
        self._free_at = max(self._free_at, now) + count * self._ms_per_byte
        self.ready_at = ceil(self._free_at) - self._burst_ms
        if not self.budget:
            return
        clock = self.clock(now)
        if not count:
            self._behind_since = None
        elif self._behind_since is None:
            self._behind_since = clock
        elif self._in_flight is not None:
            self._behind_since = self._in_flight
        self._in_flight = clock if count and whole else None
        self.catching_up = bool(count)
