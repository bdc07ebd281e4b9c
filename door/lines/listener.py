"""A connection to one of the server's ports: its admission, its input limit and a tidy close."""

import asyncio
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from door.board.log import log
from door.lines.addresses import address_group, is_this_machine, parse_address
from door.lines.admission import Admission, InputLimit
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.driver import Driver
from door.session.endings import CRASHED, FLOODED, HUNG_UP, SLOW_SIGN_IN, STALLED, Ending
from door.session.runtime import Runtime
from door.session.session import Flow

# Whatever the kernel holds is lag that skipping frames cannot take back, so it gets little.
_SEND_BUFFER_BYTES = 4096
_CLOSING_SECONDS, _DELIVERY_SECONDS = 1.0, 10.0
# Taking little at a time limits the work that one caller can cause in one turn of the event loop.
READ_BYTES = 128


def keep_little_unsent(transport: asyncio.Transport) -> None:
    transport.set_write_buffer_limits(high=0)
    with suppress(OSError):
        sock = transport.get_extra_info("socket")
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


def seconds_to_close(ending: Ending, *, backed_up: bool) -> float:
    """How long a connection may stay open after its call. A slow reader gets longer."""
    is_slow_reader = backed_up and ending not in (STALLED, FLOODED)
    return _DELIVERY_SECONDS if is_slow_reader else _CLOSING_SECONDS


def refusal_bytes(words: str) -> bytes:
    return f"\r\n{words}\r\n".encode("ascii", "replace")


class CallRefused(Exception):
    """Its text is for the caller. `detail`, if there is any, is logged instead."""

    def __init__(self, words: str, detail: str = "") -> None:
        super().__init__(words)
        self.detail = detail or words


class ListenerLine(asyncio.BufferedProtocol, ABC):
    """A subclass speaks one protocol, and calls `start` when it knows who is calling."""

    read_bytes = READ_BYTES

    def __init__(self, runtime: Runtime, admission: Admission) -> None:
        self.runtime, self.settings = runtime, runtime.folder.settings
        self.driver: Driver | None = None
        self.on_close: list[Callable[[], object]] = []
        # The server replaces this, to make the line wait while changed settings are read.
        self.when_up_to_date: Callable[[Callable[[], None]], None] = lambda go_on: go_on()
        self._early_input: bytes | None = b""  # None once that wait is over.
        self._admission = admission
        self._buffer = bytearray(self.read_bytes)
        self._abort_timer: asyncio.TimerHandle | None = None  # Set once the call is over.
        self._admitted = self._is_lingering = self._backed_up = False

    @abstractmethod
    def open(self) -> None:
        """Begin talking to the caller, or raise CallRefused."""

    @abstractmethod
    def take(self, data: bytes) -> None:
        """Deal with input that is within the limits."""

    def take_after_call(self, data: bytes) -> None:
        """It is thrown away, unless the protocol needs it in order to close."""

    def wire_bytes_per_second(self) -> int:
        """How fast the caller may send, counting what the protocol adds to their keys."""
        return self.settings.input_bytes_per_second

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        peer = transport.get_extra_info("peername")
        if not peer:
            transport.abort()  # The caller reset the connection before it was accepted.
            return
        self.address = parse_address(peer[0])
        keep_little_unsent(transport)
        self.when_up_to_date(self._admit)

    def _admit(self) -> None:
        early_input, self._early_input = self._early_input, None
        self.settings = self.runtime.folder.settings
        self._input_limit = InputLimit(self.wire_bytes_per_second())
        if self.transport.is_closing():
            return
        try:
            if reason := self._admission.admit(
                self.address, self._admission.is_gateway(self.address)
            ):
                raise CallRefused(reason)
            self._admitted = True
            self.open()
        except Exception as error:
            self._give_up(error)
        if early_input and not self.transport.is_closing():
            self.transport.resume_reading()
            self.receive(early_input)

    def wait_for_caller(self, seconds: float) -> None:
        """For a protocol that has a greeting of its own, which may take this long."""
        self._greeting_timer = self.runtime.loop.call_later(seconds, self.end, SLOW_SIGN_IN)
        # Stopping the server must close this line too, or a call could begin on it afterwards.
        self.runtime.call_enders.add(self.end)
        self.on_close.append(self.stop_waiting)

    def stop_waiting(self) -> None:
        self._greeting_timer.cancel()
        self.runtime.call_enders.discard(self.end)

    def start(self, info: CallInfo, make_flow: Callable[[Call], Flow] | None = None) -> Driver:
        info = info._replace(
            address=address_group(self.address),
            gateway=self._admission.is_gateway(self.address),
            # A BBS that names its caller may be on this machine, but the caller need not be.
            is_local=info.identity is None and is_this_machine(self.address, self.transport),
        )
        self.driver = Driver(self.runtime, self, info, make_flow)
        return self.driver

    def refuse(self, refusal: CallRefused) -> None:
        self.runtime.call_log.refused(address_group(self.address), refusal.detail)
        self.send_refusal(str(refusal))
        self.finish(HUNG_UP)
        if not self._admitted:
            self._is_lingering = self._admission.let_linger()
            if not self._is_lingering:
                self.transport.abort()

    def send_refusal(self, words: str) -> None:
        self.send(refusal_bytes(words))

    def end(self, ending: Ending) -> None:
        if self.driver:
            self.driver.end(ending)
        elif not self._abort_timer:
            self.refuse(CallRefused(ending.told, ending.logged))

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, CallRefused):
            self.refuse(error)
        else:
            log.error("The line from %s crashed", self.address, exc_info=error)
            self.end(CRASHED)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.receive(bytes(self._buffer[:nbytes]))

    def receive(self, data: bytes) -> None:
        if self._early_input is not None:
            self._early_input += data
            self.transport.pause_reading()
        elif self._input_limit.is_exceeded(len(data), self.runtime.loop.time()):
            self.transport.pause_reading()
            self.end(FLOODED)
        elif self._abort_timer:
            self.take_after_call(data)
        elif (
            self._backed_up and self.transport.get_write_buffer_size() > self.settings.unsent_bytes
        ):
            # Frames are skipped on such a line, but answers to its telnet commands would pile up.
            self.end(STALLED)
        else:
            try:
                self.take(data)
            except Exception as error:
                self._give_up(error)

    def eof_received(self) -> bool:
        """Returning True keeps our side open, so that the last bytes can still be delivered."""
        if self.driver is None:
            return False
        self.driver.hang_up()
        if self._abort_timer:
            return False
        self.on_close.append(self.transport.close)
        return True

    def pause_writing(self) -> None:
        self._backed_up = True
        if self.driver:
            self.driver.pause_frames()

    def resume_writing(self) -> None:
        self._backed_up = False
        # The next frame may end the call, and asyncio fails if a transport is closed from inside
        # this method. So the frame waits for the next turn of the loop.
        self.runtime.loop.call_soon(self._resume_frames)

    def _resume_frames(self) -> None:
        if self.driver and not self._backed_up:
            self.driver.resume_frames()

    def connection_lost(self, exc: Exception | None) -> None:
        self.transport.close()
        if self.driver:
            self.driver.end(HUNG_UP)
        if self._abort_timer:
            self._abort_timer.cancel()
        if self._admitted:
            # A connection that lingers after its call has counted against the limits until now.
            self._admission.leave(self.address)
        if self._is_lingering:
            self._admission.stop_lingering()
        self._let_go()

    def send(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)

    def finish(self, ending: Ending) -> None:
        self.send_end(ending)
        seconds = seconds_to_close(ending, backed_up=self._backed_up)
        self._abort_timer = self.runtime.loop.call_later(seconds, self.transport.abort)
        self._let_go()

    def send_end(self, ending: Ending) -> None:
        """Tell the caller's program that nothing more will come."""
        # Closing with input unread would reset the connection, and could lose the last words.
        if not self.transport.is_closing():
            with suppress(OSError):
                self.transport.write_eof()

    def _let_go(self) -> None:
        self.driver = None
        while self.on_close:
            self.on_close.pop()()
