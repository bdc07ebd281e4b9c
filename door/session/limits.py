"""The limits on a call's time, and on what may be tried in an hour. None of them reads a clock."""

from collections import OrderedDict
from math import ceil

from door.session.endings import IDLE, SLOW_SIGN_IN, TIME_UP, Ending

MINUTE = 60_000
_TIME_WARNING_MINUTES = 2
_COUNTDOWN_MINUTES = 5
_IDLE_WARNING_MS = 30_000


class TimeLimits:
    def __init__(self, *, seconds: int, idle_minutes: int, sign_in_seconds: int) -> None:
        """Zero seconds means no limit. All other times are milliseconds since the call began."""
        self.due = 0  # `check` has nothing new to say before this time.
        self.minutes_left: int | None = None
        self.status = ""  # The time left, for the status line.
        self.warning = ""
        self._ends_at = seconds * 1000 if seconds else None
        self._sign_in_by = sign_in_seconds * 1000 if sign_in_seconds else None
        self._password_ms = sign_in_seconds * 1000
        self._idle_ms = idle_minutes * MINUTE
        self._active_at = 0
        self._countdown: tuple[int, str] | None = None
        self._ending: Ending | None = None

    def note_activity(self, now: int) -> None:
        self._active_at = now
        if self.warning:
            self.due = now

    def signed_in(self) -> None:
        self._sign_in_by, self.due = None, 0

    def allow_for_password(self, now: int) -> None:
        """The time begins again, once, so that a slow typist is not cut off in mid-password."""
        if self._sign_in_by and self._password_ms:
            self._sign_in_by, self._password_ms, self.due = now + self._password_ms, 0, 0

    def allow_for_wait(self, milliseconds: int) -> None:
        """Time for which the door keeps a caller waiting is not theirs to sign in with."""
        if self._sign_in_by:
            self._sign_in_by += milliseconds

    def count_down(self, to: int, words: str) -> None:
        """Warn through the last minutes before that time, and wake the call when it comes."""
        self._countdown, self.due = (to, words), 0

    def stop_counting_down(self) -> None:
        self._countdown, self.due = None, 0

    def end_now(self, ending: Ending) -> None:
        """End the call from outside its flow, wherever that has got to."""
        self._ending, self.due = ending, 0

    def check(self, now: int) -> Ending | None:
        if self._ending:
            return self._ending
        idle_at = self._active_at + self._idle_ms
        limits = ((self._ends_at, TIME_UP), (idle_at, IDLE), (self._sign_in_by, SLOW_SIGN_IN))
        for deadline, ending in limits:
            if deadline is not None and now >= deadline:
                return ending
        self.warning, self.due = "", min(idle_at, self._sign_in_by or idle_at)
        if self._countdown and now < self._countdown[0]:
            to, words = self._countdown
            minutes = ceil((to - now) / MINUTE)
            self.due = min(self.due, to - min(minutes - 1, _COUNTDOWN_MINUTES) * MINUTE)
            if minutes <= _COUNTDOWN_MINUTES:
                self.warning = f"Warning: {words} in {minutes} min."
        if self._ends_at is not None:
            self.minutes_left = ceil((self._ends_at - now) / MINUTE)
            self.due = min(self.due, self._ends_at - (self.minutes_left - 1) * MINUTE)
            if self.minutes_left <= _TIME_WARNING_MINUTES:
                self.warning = f"Warning: your time is nearly up. {self.minutes_left} min left."
        self.status = f"Time left {self.minutes_left} min" if self._ends_at else "No time limit"
        if self._sign_in_by:
            minutes = ceil((self._sign_in_by - now) / MINUTE)
            self.status = f"{minutes} min to sign in"
            self.due = min(self.due, self._sign_in_by - (minutes - 1) * MINUTE)
        if now >= idle_at - _IDLE_WARNING_MS:
            self.warning = "Are you still there? This idle call is about to end."
        else:
            self.due = min(self.due, idle_at - _IDLE_WARNING_MS)
        return None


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

    def count(self, counter: object) -> int:
        """How many attempts the last `take` found, with its own."""
        return len(self._times.get(counter, ()))

    def give_back(self, counter: object) -> None:
        """Uncount an attempt that turned out to be harmless."""
        if self._times.get(counter):
            self._times[counter].pop()
