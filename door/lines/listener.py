"""A connection to one of our own listeners: admission, the input meter and a tidy close."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from door.lines.admission import Admission, address_group, parse_address
from door.lines.driver import Driver
from door.lines.runtime import Runtime
from door.log import log
from door.session.call_info import CallInfo
from door.session.endings import CRASHED, FLOODED, HUNG_UP, STALLED, Ending

_BURST_SECONDS = 4
_READ_BYTES = 128  # bounds the work that one caller can cause in one turn of the loop
_SEND_BUFFER_BYTES = 4096  # what the kernel holds is lag that no frame skipping can take back
_CLOSING_SECONDS, _DELIVERY_SECONDS = 1.0, 10.0


class CallRefused(Exception):
    """Its text is for the caller; `detail`, if any, is for the log."""

    def __init__(self, words: str, detail: str = "") -> None:
        super().__init__(words)
        self.detail = detail or words


class ListenerLine(asyncio.Protocol):
    """A subclass speaks telnet or rlogin, and calls `start` when it knows who is calling."""

    def __init__(self, runtime: Runtime, admission: Admission) -> None:
        self.runtime, self.settings = runtime, runtime.folder.settings
        self.driver: Driver | None = None
        self.on_close: list[Callable[[], object]] = []
        self._admission = admission
        self._closing: asyncio.TimerHandle | None = None
        self._seconds_a_byte = 1 / self.settings.input_bytes_per_second
        self._paid_until = 0.0
        self._admitted = self._backed_up = False

    def open(self) -> None:
        raise NotImplementedError

    def take(self, data: bytes) -> None:
        raise NotImplementedError

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        peer = transport.get_extra_info("peername")
        if not peer:
            transport.abort()  # it was reset before it was accepted
            return
        self.address = address = parse_address(peer[0])
        transport.max_size = _READ_BYTES  # type: ignore[attr-defined]
        transport.set_write_buffer_limits(high=0)
        with suppress(OSError):
            sock = transport.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        try:
            if reason := self._admission.admit(address):
                raise CallRefused(reason)
            self._admitted = True
            self.open()
        except Exception as error:
            self._give_up(error)

    def start(self, info: CallInfo) -> Driver:
        gateway = self._admission.is_gateway(self.address)
        info = info._replace(address=address_group(self.address), gateway=gateway)
        self.driver = Driver(self.runtime, self, info)
        return self.driver

    def refuse(self, refusal: CallRefused) -> None:
        # A flood of refusals must not push the calls out of the log.
        if self.runtime.hourly_limits.take(
            ("refusal", address_group(self.address)), 30, self.runtime.loop.time()
        ):
            log.info("refused: address=%s reason=%r", self.address, refusal.detail)
        self.send(f"\r\n{refusal}\r\n".encode("ascii", "replace"))
        self.finish(HUNG_UP)

    def end(self, ending: Ending) -> None:
        if self.driver:
            self.driver.end(ending)
        elif not self._closing:
            self.refuse(CallRefused(ending.told, ending.logged))

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, CallRefused):
            self.refuse(error)
        else:
            log.error("The line from %s crashed", self.address, exc_info=error)
            self.end(CRASHED)

    def data_received(self, data: bytes) -> None:
        # Each byte takes its share of a second, and a caller may be only so far in debt.
        now = monotonic()
        self._paid_until = max(now, self._paid_until) + len(data) * self._seconds_a_byte
        if self._paid_until > now + _BURST_SECONDS:
            self.transport.pause_reading()
            self.end(FLOODED)
        elif self._closing:
            return
        elif (
            self._backed_up and self.transport.get_write_buffer_size() > self.settings.unsent_bytes
        ):
            self.end(STALLED)
        else:
            try:
                self.take(bytes(data))  # Windows's loop hands over a bytearray
            except Exception as error:
                self._give_up(error)

    def eof_received(self) -> bool:
        if self.driver is None:
            return False
        self.driver.hang_up()
        if self._closing:
            return False
        self.on_close.append(self.transport.close)
        return True  # the last bytes can still be delivered

    def pause_writing(self) -> None:
        self._backed_up = True
        if self.driver:
            self.driver.hold()

    def resume_writing(self) -> None:
        self._backed_up = False
        # Not from here: the call may end, and asyncio trips over a close in the midst of its write.
        self.runtime.loop.call_soon(self._release)

    def _release(self) -> None:
        if self.driver and not self._backed_up:
            self.driver.release()

    def connection_lost(self, exc: Exception | None) -> None:
        self.transport.close()
        # Python 3.11's transport refers to itself, so it would wait for a rare full collection.
        self.transport._read_ready_cb = None  # type: ignore[attr-defined]
        if self.driver:
            self.driver.end(HUNG_UP)
        if self._closing:
            self._closing.cancel()
        if self._admitted:  # until now, so that lines which linger count against the limits
            self._admission.leave(self.address)
        self._let_go()

    def send(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)

    def finish(self, ending: Ending) -> None:
        # Closing with input unread would reset the connection, and could lose the last words.
        if not self.transport.is_closing():
            with suppress(OSError):
                self.transport.write_eof()
        slow_reader = self._backed_up and ending not in (STALLED, FLOODED)
        seconds = _DELIVERY_SECONDS if slow_reader else _CLOSING_SECONDS
        self._closing = self.runtime.loop.call_later(seconds, self.transport.abort)
        self._let_go()

    def _let_go(self) -> None:
        self.driver = None
        while self.on_close:
            self.on_close.pop()()
