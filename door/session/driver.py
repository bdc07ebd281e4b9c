"""Joins a session to a line, a timer and the store. Every kind of line uses this one driver."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from door.board.log import CALL_BEGAN, log
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import CRASHED, FLOODED, HUNG_UP, STALLED, STOPPED, Ending
from door.session.runtime import Runtime
from door.session.session import Flow, Session
from door.session.timers import Timer
from door.store.job import Job
from games.record import Stop

_LAST_KEYS_SECONDS = 0.25  # Keys typed just before a hang-up get this long to take effect.
_FROZEN_MS = 1000  # A call that is woken this late has been frozen, along with its whole process.
_HELD_UP_MS = 50  # A longer delay on the door's side must not be blamed on the caller's line.
# The last probe's answer is awaited this long at most. A door that is told to stop has a second.
_LAST_ANSWER_MS, _LAST_ANSWER_IF_STOPPED_MS = 1000, 350


class Line(Protocol):
    """Carries the bytes to one caller. It passes what the caller sends to `Driver.receive`."""

    def send(self, data: bytes) -> None:
        """Never blocks. A line that backs up calls the driver's `pause_frames`."""

    def finish(self, ending: Ending) -> None:
        """Deliver what is left if that is possible, and let go of the line."""


class Driver:
    def __init__(
        self,
        runtime: Runtime,
        line: Line,
        info: CallInfo,
        make_flow: Callable[[Call], Flow] | None = None,
    ) -> None:
        folder = runtime.folder
        self._runtime, self._line, self._loop = runtime, line, runtime.loop
        self.call = Call(
            info, folder.settings, folder.gallery, runtime.hourly_limits, runtime.unix_time()
        )
        self.call.log_event = partial(runtime.call_log.event, info)
        self._beginning_is_logged = False
        self.call.service = runtime.service
        self.call.activity.wake = self.receive
        self.session = Session(self.call, (make_flow or runtime.app.whole_call)(self.call))
        self._began = self._loop.time()
        self._timer: Timer | None = None
        self._timer_at = -1
        self._give_up_at: int | None = None  # Set while the line is backed up.
        self._backed_up_at = 0
        self._last_answer: asyncio.Future[None] | None = None
        self._wake_is_queued = self._closed = False
        runtime.call_enders.add(self.end)
        self._listed_as: str | None = None
        if make_flow is None:  # A replay from a link or a command is not a call to be listed.
            runtime.listed_calls[self] = None

    def receive(self, data: bytes = b"") -> None:
        """Every key and every frame goes through here. A crash ends this call and no other."""
        if self._closed:
            self.session.receive_after_end(data, self._elapsed)
            if not self.call.terminal.prober.unanswered:
                self._stop_waiting()
            return
        try:
            self._step_session(data)
            if not self.session.ending:
                self._send_frame()
                self._submit_jobs()
                self._set_timer()
                if self.call.name != self._listed_as:
                    self._listed_as = self.call.name
                    self._runtime.beat_soon()
        except Exception as error:
            self._recover(error)
        if ending := self.session.ending:
            self._close(ending)

    def resize(self, columns: int, rows: int) -> None:
        self.call.terminal.display.resize(columns, rows)

    def pause_frames(self) -> None:
        """Frames are skipped, never queued, so that the next one sent is the newest."""
        self._backed_up_at = self.call.clock.elapsed
        self._give_up_at = self._backed_up_at + self.call.settings.stalled_seconds * 1000

    def resume_frames(self) -> None:
        self._excuse_backlog(self._elapsed)
        self._give_up_at = None
        self.receive()

    def hang_up(self) -> None:
        if self.session.busy:
            self._loop.call_later(_LAST_KEYS_SECONDS, self.end, HUNG_UP)
        else:
            self.end(HUNG_UP)

    def end(self, ending: Ending) -> None:
        if not self._closed:
            try:
                # Let time pass first, so that a game is suspended exactly where it is.
                self._step_session(b"")
                self.session.end(ending)
            except Exception:
                self._crash()
            self._close(self.session.ending or ending)
        else:
            self._stop_waiting()

    @property
    def _elapsed(self) -> int:
        return int((self._loop.time() - self._began) * 1000)

    def _excuse_backlog(self, elapsed: int) -> None:
        if self._give_up_at is not None and elapsed > self._backed_up_at + _HELD_UP_MS:
            self.call.terminal.prober.excuse(elapsed - self.call.clock.elapsed)

    def _step_session(self, data: bytes) -> None:
        elapsed = self._elapsed
        self._excuse_backlog(elapsed)
        woken_late_by = elapsed - max(self._timer_at, self.call.clock.elapsed)
        if woken_late_by > _HELD_UP_MS or self._runtime.timers.overloaded:
            self.call.terminal.prober.excuse(max(0, woken_late_by))
        if elapsed > self._timer_at + _FROZEN_MS and self.session.screen:
            # The caller has seen none of this time, so a game must not play through it.
            self.session.screen.interrupt(Stop.SERVER)
        self.session.receive(data, elapsed)

    def _send_frame(self) -> None:
        if self._give_up_at is None:
            self.call.terminal.draw_options.overloaded = self._runtime.timers.overloaded
            if frame := self.session.frame():
                self._line.send(frame)
                self._log_beginning()
        elif self.call.clock.elapsed >= self._give_up_at:
            self.session.end(STALLED)

    def _log_beginning(self) -> None:
        """It waits for the first frame, so that the log does not slow a door's launch."""
        if not self._beginning_is_logged:
            self._beginning_is_logged = True
            self.call.log_event(CALL_BEGAN, self.call.name)

    def _submit_jobs(self) -> None:
        for job in self.call.jobs.take_new():
            self._runtime.submit(job, self._job_done)

    def _set_timer(self) -> None:
        due = self.session.deadline(backed_up=self._give_up_at is not None)
        if self._give_up_at is not None:
            due = min(due, self._give_up_at)
        if due != self._timer_at or self._timer is None:
            # It is set slightly late, because `_step_session` rounds down to whole milliseconds.
            when = self._began + (due + 0.2) / 1000
            self._timer = self._runtime.timers.replace(self._timer, when, self._timer_fired)
            self._timer_at = due

    def _timer_fired(self) -> None:
        self._timer = None
        self.receive()

    def _job_done(self, job: Job[Any], value: object, error: Exception | None) -> None:
        try:
            self.call.jobs.finish(job, value, error)
            if job.options.background and not error:
                return
        except Exception:
            self._crash()
        # Several jobs may finish together, and one frame can show the results of them all.
        if not self._wake_is_queued:
            self._wake_is_queued = True
            self._loop.call_soon(self._wake_after_jobs)

    def _wake_after_jobs(self) -> None:
        self._wake_is_queued = False
        self.receive()

    def _recover(self, error: Exception) -> None:
        try:
            if not self.session.survives(error):
                raise error
            self._loop.call_soon(self.receive)
        except Exception:
            self._crash()

    def _crash(self) -> None:
        log.exception("The call of %r crashed", self.call.name)
        with suppress(Exception):
            self.session.end(CRASHED)

    def _close(self, ending: Ending) -> None:
        self._closed = True
        self._runtime.call_enders.discard(self.end)
        self._runtime.listed_calls.pop(self, None)
        self.call.activity.wake = lambda: None  # A cycle would keep the call in memory.
        if self._timer:
            self._runtime.timers.cancel(self._timer)
        self._submit_jobs()
        try:
            self._line.send(self.session.farewell())
        except Exception:
            log.exception("The farewell to %r crashed", self.call.name)
            self._line.send(self.call.terminal.display.leave())
        if (wait := self._wait_for_last_answer(ending)) > 0:
            self._last_answer = self._loop.create_future()
            self._runtime.last_answers.add(self._last_answer)
            self._loop.call_later(wait / 1000, self._stop_waiting)
        else:
            self._line.finish(ending)
        self._log_beginning()
        self._runtime.call_log.ended(self.call, ending)

    def _wait_for_last_answer(self, ending: Ending) -> int:
        """An answer that came after the call would be typed into the next menu of its BBS."""
        prober = self.call.terminal.prober
        is_gone = ending in (HUNG_UP, STALLED, FLOODED)
        if is_gone or self.call.info.own_page or not prober.unanswered:
            return 0
        longest = _LAST_ANSWER_IF_STOPPED_MS if ending is STOPPED else _LAST_ANSWER_MS
        return min(longest, prober.last_answer_by - self._elapsed)

    def _stop_waiting(self) -> None:
        if self._last_answer and not self._last_answer.done():
            self._last_answer.set_result(None)
            self._runtime.last_answers.discard(self._last_answer)
            self._line.finish(self.session.ending or CRASHED)
