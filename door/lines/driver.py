"""Joins a session to a line, a timer and the store. Every kind of line uses this one driver."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time
from typing import Any, Protocol

from door.lines.alarms import Alarm
from door.lines.exchange import Exchange
from door.log import log
from door.names import printable
from door.session.call import Call
from door.session.endings import CRASHED, HUNG_UP, STALLED, Ending
from door.session.origin import Origin
from door.session.session import Session, Visit
from door.store.errand import Errand
from door.visit.visit import visit

_LAST_KEYS_SECONDS = 0.25


class Line(Protocol):
    def send(self, data: bytes) -> None:
        """Never blocks. A line that backs up calls the driver's `hold`, and later `release`."""

    def finish(self, ending: Ending) -> None:
        """Deliver what is left if that is possible, and let go of the line."""


class Driver:
    def __init__(
        self, exchange: Exchange, line: Line, origin: Origin, plan: Callable[[Call], Visit] = visit
    ) -> None:
        home = exchange.home
        self._exchange, self._line, self._loop = exchange, line, exchange.loop
        self._call = Call(origin, home.settings, home.gallery, exchange.attempts, time())
        self._session = Session(self._call, plan(self._call))
        self._began = monotonic()  # which is also the loop's clock
        self._alarm: Alarm | None = None
        self._alarm_at = -1
        self._held_until: int | None = None
        self._answered = self._closed = False
        exchange.calls.add(self.end)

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

    def _answer(self, errand: Errand[Any], value: object, fault: Exception | None) -> None:
        try:
            self._session.answer(errand, value, fault)
        except Exception:
            self._crash()  # other calls' answers come in the same batch
        if not self._answered:  # one frame serves however many answers come together
            self._answered = True
            self._loop.call_soon(self._after_answers)

    def _after_answers(self) -> None:
        self._answered = False
        self.receive()

    def _wake(self) -> None:
        self._alarm_at = -1
        self.receive()

    def _crash(self) -> None:
        log.exception("The call of %r crashed", self._call.name)
        with suppress(Exception):
            self._session.end(CRASHED)

    def _carry_on(self, now: int) -> None:
        session = self._session
        if self._held_until is None:
            self._call.look.hurried = self._exchange.alarms.overloaded
            if frame := session.frame():
                self._line.send(frame)
        elif now >= self._held_until:
            session.end(STALLED)
        if self._call.errands:
            self._start_errands()
        due = session.deadline(held=self._held_until is not None)
        if self._held_until is not None:
            due = min(due, self._held_until)
        if due != self._alarm_at:
            # A little late, so that whole milliseconds have reached the deadline when it rings.
            when = self._began + (due + 0.2) / 1000
            self._alarm = self._exchange.alarms.replace(self._alarm, when, self._wake)
            self._alarm_at = due

    def _start_errands(self) -> None:
        errands, self._call.errands = self._call.errands, []
        for errand in errands:
            self._exchange.run(errand, self._answer)

    def _close(self, ending: Ending) -> None:
        self._closed = True
        self._exchange.calls.discard(self.end)
        if self._alarm:
            self._exchange.alarms.cancel(self._alarm)
        self._start_errands()
        call, origin = self._call, self._call.origin
        try:
            self._line.send(self._session.farewell())
        except Exception:
            log.exception("The farewell to %r crashed", call.name)
            self._line.send(call.display.leave())
        self._line.finish(ending)
        log.info(
            "call: player=%r node=%s line=%s terminal=%r games=%r seconds=%d ended=%r",
            call.name,
            "-" if origin.node is None else origin.node,
            f"{origin.line}:{origin.address}" if origin.address else origin.line,
            call.display.summary(),
            ", ".join(call.games_played[-20:]),
            call.elapsed // 1000,
            ending.logged,
        )
