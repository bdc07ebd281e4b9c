"""Runs one visit: gives keys and time to its current screen, and turns that screen into bytes."""

from collections import deque
from collections.abc import Coroutine
from typing import Any

from ansi_art.canvas import BLANK_ROW, HEIGHT, WIDTH, Canvas
from door.session import overlays
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.session.screen import NextTurn, Screen
from door.store.job import Job, JobKind
from door.terminal.keys import CursorReport, KeyDecoder

MAX_TYPE_AHEAD = 4096
_KEYS_A_TURN = 16  # the rest of a burst follows once other callers have had their turn
_PATIENCE_MS = 500  # before the caller is told what the wait is for

Flow = Coroutine[Any, Any, Ending]


class Session:
    """A driver calls `receive`, sends `frame` if the line is free, and waits for `deadline`."""

    def __init__(self, call: Call, whole_call: Flow) -> None:
        self.call = call
        self.ending: Ending | None = None
        self._flow = whole_call
        self._decoder = KeyDecoder(call.settings.sequence_length)
        self._keys: deque[str] = deque()
        self._awaited: object = None
        self._awaited_since = 0
        self._screen: Screen[Any] | None = None  # None while the visit waits for something else
        self._canvas = Canvas()
        self._described: tuple[object, list[str]] = (None, [""])
        self._frame_owed = False
        self._resume()

    @property
    def busy(self) -> bool:
        """Keys already received may not have had their effect yet."""
        return (self._screen is None or bool(self._keys)) and not self.ending

    def receive(self, data: bytes, elapsed: int) -> None:
        """Let time pass, then take any input."""
        if self.ending:
            return
        call = self.call
        call.elapsed, call.now = elapsed, call.pacer.clock(elapsed)
        if self._screen:
            if call.display.too_small:
                self._screen.interrupt()
            self._screen.tick()
            if self._screen.closed:
                self._resume()
        elif isinstance(self._awaited, NextTurn) or (
            isinstance(self._awaited, Job) and self._awaited.answered
        ):
            self._resume()
        if data or self._decoder.deadline:
            self._decode(data)
        allowed = _KEYS_A_TURN
        while self._keys and self._screen and allowed:
            self._press(self._screen, self._keys.popleft())
            allowed -= 1
        if elapsed >= call.limits.due and (ending := call.limits.check(elapsed)):
            self.end(ending)

    def answer(self, job: Job[Any], value: object, error: Exception | None) -> None:
        """Note an errand's outcome. The visit goes on at the next `receive`."""
        job.value, job.error, job.answered = value, error, True
        if job.kind is JobKind.KEEP or (job.kind is JobKind.WRITE and not error):
            self.call.store_is_failing = error is not None
        if job.then:
            job.then(job)

    def end(self, ending: Ending) -> None:
        """Closing the visit runs its `finally` blocks, which is how a game is suspended."""
        if not self.ending:
            if isinstance(self._awaited, Job):
                self._awaited.abandoned = True
            self.ending, self._screen, self._awaited = ending, None, None
            self._flow.close()

    def _resume(self) -> None:
        try:
            self._awaited = self._flow.send(None)
        except StopIteration as finished:
            self.end(finished.value)
        self._screen = self._awaited if isinstance(self._awaited, Screen) else None
        self._awaited_since = self.call.elapsed

    def _decode(self, data: bytes) -> None:
        call, display = self.call, self.call.display
        self._decoder.utf8 = display.encoding == "utf-8"
        for event in self._decoder.feed(data, call.elapsed):
            if isinstance(event, str):
                call.limits.note_activity(call.elapsed)  # a terminal's own replies do not count
                if len(self._keys) < MAX_TYPE_AHEAD:
                    self._keys.append(event)
            elif isinstance(event, CursorReport):
                display.hear(event)
                call.adopt(call.options)
            else:
                display.syncterm = True

    def _press(self, screen: Screen[Any], key: str) -> None:
        self.call.status_message = ""
        display = self.call.display
        if key == "repaint":
            display.repaint()
        elif not display.too_small:
            screen.press(key)
            if screen.closed:
                self._resume()
        elif key == "enter":
            display.resize(WIDTH + 1, HEIGHT)
        elif key in ("q", "Q"):
            self.end(LEFT)

    def frame(self) -> bytes:
        """The bytes that bring the caller's screen up to date."""
        call, display, pacer = self.call, self.call.display, self.call.pacer
        self._frame_owed = call.elapsed < pacer.ready_at
        if self._frame_owed:
            return b""
        alert = call.limits.warning or call.status_message
        if self._screen is None and call.elapsed >= self._awaited_since + _PATIENCE_MS:
            alert = "One moment, please."
        if self._screen is None and not (alert or self._described[0]):
            return b""  # nothing has been shown yet
        if display.plain:
            out = self._print(alert)
        else:
            out = display.paint(self._picture(alert), call.elapsed, pacer.budget)
        pacer.sent(len(out), call.elapsed, whole=not display.unfinished)
        self._frame_owed = pacer.catching_up
        return out

    def _print(self, alert: str) -> bytes:
        if self._screen:
            self._described = self._screen, self._screen.describe()
        screen, (*lines, prompt) = self._described
        return self.call.display.print(screen, [*lines, alert, prompt])

    def _picture(self, alert: str) -> Canvas:
        call, display = self.call, self.call.display
        if display.too_small:
            return overlays.too_small(display.columns, display.rows)
        if self._screen:
            self._canvas = self._screen.draw()
            if self._described[0] is not self._screen:
                self._described = self._screen, [""]
        status = overlays.status_line(
            call.name, call.settings.board_name, call.limits.minutes_left, alert
        )
        rows = self._canvas.rows
        if display.rows >= HEIGHT:
            rows[-1] = status
            return self._canvas
        # With no row of its own, the status line takes the keys' row when it has an alert.
        return Canvas([*rows[:-2], status if alert else rows[-2], BLANK_ROW])

    def deadline(self, *, held: bool = False) -> int:
        """When `receive` is next needed, even with no input. A `held` line takes no frames."""
        call = self.call
        if self._keys and self._screen:
            return call.elapsed
        due = min(call.limits.due, self._decoder.deadline or call.limits.due)
        if self._frame_owed and not held:
            return min(due, call.pacer.ready_at)
        if call.display.art_from > call.elapsed:
            due = min(due, call.display.art_from)
        if self._screen:
            wait = self._screen.next_tick()
            return due if wait is None else min(due, call.elapsed + wait)
        if isinstance(self._awaited, NextTurn):
            return call.elapsed
        patience_ends = self._awaited_since + _PATIENCE_MS
        return min(due, patience_ends) if call.elapsed < patience_ends else due

    def farewell(self) -> bytes:
        """The last bytes of a call: why it ended, and the terminal put back."""
        call, display = self.call, self.call.display
        words = [self.ending.told] if self.ending and self.ending.told else []
        if words and call.game_suspended:
            words.append("Your game will be waiting for you.")
        if not words:
            return display.leave()
        if display.plain:
            return display.print(None, words) + display.leave()
        canvas = overlays.last_words(self._picture(""), words)
        return display.paint(canvas, call.elapsed, 0) + display.leave()
