"""Times the round trip to a caller's terminal, and notices when the line goes silent.

A probe asks where the cursor is. Answers carry no serial number, so only one that was awaited
alone is timed. A terminal is believed only while it answers every probe.
"""

from collections import deque

PROBE = b"\x1b[6n"
EXCHANGE_BYTES = len(PROBE + b"\x1b[24;80R")
QUICK_MS = 30  # A shorter round trip counts as none.
SILENT_MS = 1100  # A line is silent once an answer is this late.

# A probe goes with the first frame after the shorter wait, and by itself after the longer.
_WITH_A_FRAME_MS, _ALONE_MS = 450, 700
_SAMPLES, _ANSWERS_AT_FIRST = 5, 2
_SLACK_MS = 80  # An answer is late once it has taken this much longer than any recent one.
# It asks again when an answer is this late, in case the terminal has merely missed a probe.
_RETRIES_MS = (450, SILENT_MS)
_CATCHING_UP_MS = 700  # After a silence, the answers that were held up all come within this.
_LOST_MS = 3000
_LOSSES_TO_GIVE_UP = 3
_SHOWN_STEP_MS = 25


class Prober:
    """All its times are milliseconds since the call began."""

    def __init__(self, exchange_ms: int) -> None:
        """`exchange_ms` is what a slow modem takes to carry a probe and its answer."""
        self.round_trip = 0
        self.shown = 0  # The same, steady enough for the status line.
        self.has_asked = False
        self.unanswered = 0
        self._exchange_ms = exchange_ms
        self._samples: deque[int] = deque(maxlen=_SAMPLES)
        self._sent_at = -_ALONE_MS
        self._late_at: int | None = None
        self._behind_since: int | None = None  # The caller is there, but answers are missing.
        self._retries = self._answers_in_a_row = self._losses_in_a_row = 0
        self._answers_to_believe = _ANSWERS_AT_FIRST
        self._can_be_timed = self._is_urgent = False

    @property
    def is_believed(self) -> bool:
        return self._answers_in_a_row >= self._answers_to_believe

    @property
    def is_untried(self) -> bool:
        """Its first probes follow each other at once, so that no play goes unguarded."""
        return self._answers_to_believe == _ANSWERS_AT_FIRST and not self.is_believed

    @property
    def _longest(self) -> int:
        return max(self._samples, default=0)

    @property
    def late_at(self) -> int | None:
        """When the answer that is awaited becomes late, if that would mean anything."""
        return self._late_at if self._late_at is not None and self.is_believed else None

    def lateness(self, now: int) -> int:
        late_at = self.late_at
        return 0 if late_at is None else max(0, now - late_at)

    @property
    def last_answer_by(self) -> int:
        """An answer that has not come by then is not worth waiting for."""
        return self._sent_at + self._longest + _CATCHING_UP_MS

    def hurry(self) -> None:
        """Probe as soon as may be, because it matters whether the next frame is seen."""
        self._is_urgent = True

    def deadline(self, *, in_play: bool) -> int | None:
        """When the next probe must go. Only a game begins an exchange."""
        if (late_at := self.late_at) is not None:
            has_retry = self._retries < len(_RETRIES_MS)
            return late_at + _RETRIES_MS[self._retries] if has_retry else None
        if not in_play or self._losses_in_a_row >= _LOSSES_TO_GIVE_UP:
            return None
        if self.is_untried and self._late_at is None:
            return max(1, self._sent_at)
        return self._sent_at + (_ALONE_MS if self._late_at is None else _LOST_MS)

    def ask(self, now: int, *, in_play: bool, with_frame: bool) -> bytes:
        """A probe, if it is time for one."""
        if (due := self.deadline(in_play=in_play)) is None:
            return b""
        if self._late_at is None and self._is_urgent:
            due = now
        elif self._late_at is None and with_frame:
            due = min(due, self._sent_at + _WITH_A_FRAME_MS)
        if now < due:
            return b""
        if self._late_at is not None and not self.is_believed:
            self._write_off()
            return b""
        if self._late_at is None:
            self._late_at, self._retries = now + self._longest + _SLACK_MS, 0
        else:
            self._retries += 1
        self._can_be_timed, self._is_urgent = not self.unanswered, False
        self._sent_at, self.has_asked = now, True
        self.unanswered += 1
        return PROBE

    def excuse(self, milliseconds: int) -> None:
        """The door itself has been slow, or could not send. That says nothing of the caller."""
        self._can_be_timed = False
        if self._late_at is not None:
            self._late_at += milliseconds

    def note_answer(self, now: int) -> None:
        if not self.unanswered:
            return
        self.unanswered -= 1
        if self.unanswered:
            self._note_missing_answer(now)
            return
        self._late_at = self._behind_since = None
        self._answers_in_a_row, self._losses_in_a_row = self._answers_in_a_row + 1, 0
        if self._can_be_timed:
            self._samples.append(now - self._sent_at)
        if self.is_believed and self._samples:
            # A low one, since a stall only ever adds. The very least would be jitter's luckiest.
            low = sorted(self._samples)[len(self._samples) // 4] - self._exchange_ms
            self.round_trip = low if low >= QUICK_MS else 0
            if abs(self.round_trip - self.shown) > _SHOWN_STEP_MS or not self.round_trip:
                self.shown = round(self.round_trip, -1)

    def note_key(self, now: int) -> None:
        if self.lateness(now) or self._behind_since is not None:
            self._note_missing_answer(now)

    def _note_missing_answer(self, now: int) -> None:
        self._late_at = None
        if self._behind_since is None:
            self._behind_since = now
        elif now > self._behind_since + self._longest + _CATCHING_UP_MS:
            self._write_off()

    def _write_off(self) -> None:
        """The terminal has missed a probe, so it takes longer to be believed again."""
        self._late_at = self._behind_since = None
        self.unanswered = self._answers_in_a_row = self.round_trip = self.shown = 0
        self._answers_to_believe = min(4 * self._answers_to_believe, 128)
        self._losses_in_a_row += 1
