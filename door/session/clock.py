"""A call's idea of the time. The session sets it, and nothing in a call reads a real clock."""

from typing import Final

from door.store.calendar import Calendar


class CallClock:
    def __init__(self, began: float) -> None:
        self.began: Final = began  # Unix time, in seconds.
        self.elapsed = 0  # Milliseconds since the call began.
        # Screens go by this. It is `elapsed`, less the time spent waiting for a slow line.
        self.now = 0
        self.calendar = Calendar()  # The flow replaces this with the store's.

    @property
    def unix_time(self) -> float:
        return self.began + self.elapsed / 1000

    @property
    def today(self) -> str:
        return self.calendar.day_at(self.unix_time)
