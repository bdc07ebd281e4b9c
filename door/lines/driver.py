"""Joins a session to a line, a timer and the store. Every kind of line uses this one driver."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time
from typing import Any, Protocol

from door.flow.whole_call import whole_call
from door.lines.runtime import Runtime
from door.lines.timers import Timer
from door.log import log
from door.names import printable
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import CRASHED, HUNG_UP, STALLED, Ending
from door.session.session import Flow, Session
from door.store.job import Job

_LAST_KEYS_SECONDS = 0.25


class Line(Protocol):
    def send(self, data: bytes) -> None:
        """Never blocks. A line that backs up calls the driver's `hold`, and later `release`."""

    def finish(self, ending: Ending) -> None:
        """Deliver what is left if that is possible, and let go of the line."""


class Driver:
    def __init__(
        self,
        runtime: Runtime,
        line: Line,
        info: CallInfo,
        make_flow: Callable[[Call], Flow] = whole_call,
    ) -> None:
        folder = runtime.folder
        self._runtime, self._line, self._loop = runtime, line, runtime.loop
        self._call = Call(info, folder.settings, folder.gallery, runtime.hourly_limits, time())
        self._session = Session(self._call, make_flow(self._call))
        self._began = monotonic()  # which is also the loop's clock
        self._timer: Timer | None = None
        self._timer_at = -1
        self._held_until: int | None = None
        self._answered = self._closed = False
        runtime.calls.add(self.end)

    def receive(self, data: bytes = b"") -> None:
        """The path of every key and every frame. One call's crash ends that call only."""
        if self._closed:
            return
        try:
            now = int((monotonic() - self._began) * 1000)
            self._session.receive(data, now)
            if not self._session.ending:
                self._carry_on(now)
        except Exception:
            self._crash()
        if ending := self._session.ending:
            self._close(ending)

    def resize(self, columns: int, rows: int) -> None:
        self._call.display.resize(columns, rows)

    def name_terminal(self, name: str) -> None:
        display = self._call.display
        display.name = printable(name).lower()[:40]
        display.syncterm |= display.name.startswith("syncterm")
        self._call.adopt(self._call.options)

    def hold(self) -> None:
        """Frames are skipped, never queued, so that the next one sent is the newest."""
        self._held_until = self._call.elapsed + self._call.settings.stalled_seconds * 1000

    def release(self) -> None:
        self._held_until = None
        self.receive()

    def hang_up(self) -> None:
        if self._session.busy:
            self._loop.call_later(_LAST_KEYS_SECONDS, self.end, HUNG_UP)
        else:
            self.end(HUNG_UP)

    def end(self, ending: Ending) -> None:
        if not self._closed:
            try:
                # Time passes first, so that a game is kept exactly where it was.
                self._session.receive(b"", int((monotonic() - self._began) * 1000))
                self._session.end(ending)
            except Exception:
                self._crash()
            self._close(self._session.ending or ending)

    def _answer(self, job: Job[Any], value: object, error: Exception | None) -> None:
        try:
            self._session.answer(job, value, error)
        except Exception:
            self._crash()  # other calls' answers come in the same batch
        if not self._answered:  # one frame serves however many answers come together
            self._answered = True
            self._loop.call_soon(self._after_answers)

    def _after_answers(self) -> None:
        self._answered = False
        self.receive()

    def _wake(self) -> None:
        self._timer_at = -1
        self.receive()

    def _crash(self) -> None:
        log.exception("The call of %r crashed", self._call.name)
        with suppress(Exception):
            self._session.end(CRASHED)

    def _carry_on(self, now: int) -> None:
        session = self._session
        if self._held_until is None:
            self._call.draw_options.overloaded = self._runtime.timers.overloaded
            if frame := session.frame():
                self._line.send(frame)
        elif now >= self._held_until:
            session.end(STALLED)
        if self._call.jobs:
            self._start_jobs()
        due = session.deadline(held=self._held_until is not None)
        if self._held_until is not None:
            due = min(due, self._held_until)
        if due != self._timer_at:
            # A little late, so that whole milliseconds have reached the deadline when it rings.
            when = self._began + (due + 0.2) / 1000
            self._timer = self._runtime.timers.replace(self._timer, when, self._wake)
            self._timer_at = due

    def _start_jobs(self) -> None:
        jobs, self._call.jobs = self._call.jobs, []
        for job in jobs:
            self._runtime.run(job, self._answer)

    def _close(self, ending: Ending) -> None:
        self._closed = True
        self._runtime.calls.discard(self.end)
        if self._timer:
            self._runtime.timers.cancel(self._timer)
        self._start_jobs()
        call, info = self._call, self._call.info
        try:
            self._line.send(self._session.farewell())
        except Exception:
            log.exception("The farewell to %r crashed", call.name)
            self._line.send(call.display.leave())
        self._line.finish(ending)
        log.info(
            "call: player=%r node=%s line=%s terminal=%r games=%r seconds=%d ended=%r",
            call.name,
            "-" if info.node is None else info.node,
            f"{info.line}:{info.address}" if info.address else info.line,
            call.display.summary(),
            ", ".join(call.games_played[-20:]),
            call.elapsed // 1000,
            ending.logged,
        )
