"""Telnet, spoken by telnetlib3 but kept to the five options that a door needs."""

from collections import deque
from collections.abc import Callable

from telnetlib3 import TelnetWriter
from telnetlib3.telopt import BINARY, DO, ECHO, IAC, IS, NAWS, SB, SE, SGA, TTYPE, WILL

from door.lines.admission import Admission
from door.lines.listener import ListenerLine
from door.lines.runtime import Runtime
from door.session.call_info import CallInfo
from door.session.endings import FLOODED

# All at once, and nothing waits for the answers. DO SGA is left out because busybox refuses it.
_OPENING = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_IAC = IAC[0]
_EVERY_OPTION = {bytes([option]) for option in range(256)}
_NEVER_OFFERED = _EVERY_OPTION - {ECHO, SGA, BINARY}
_NEVER_WANTED = _EVERY_OPTION - {SGA, BINARY, TTYPE, NAWS}


class _Negotiator(TelnetWriter):
    """telnetlib3's option state machine. Its server classes are not used: they wait for answers,
    and they inflate whatever a client marks as compressed."""

    slc_simulated = False

    def feed_byte(self, byte: bytes) -> bool:
        """Some clients do not double a 255 in their window size. Double it for them."""
        size = self._sb_buffer
        if self.cmd_received == SB and size and size[0] == NAWS:
            if self.iac_received:
                undoubled = byte not in (IAC, SE) and len(size) < 4
            else:
                undoubled = byte == SE and len(size) == 5 and size[-1] == IAC
            if undoubled:
                super().feed_byte(IAC)
        return super().feed_byte(byte)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        payload = b"".join(buf)
        is_size = payload[:1] == NAWS and len(payload) == 5
        is_name = payload[:2] == TTYPE + IS and payload.isascii()
        if is_size or is_name:
            super().handle_subnegotiation(buf)


class TelnetLine(ListenerLine):
    def __init__(
        self, runtime: Runtime, admission: Admission, greet: Callable[[ListenerLine], CallInfo]
    ) -> None:
        """`greet` says who is calling, or raises Refused."""
        super().__init__(runtime, admission)
        self._greet = greet
        self._command_bytes = 0
        self._in_command = False
        self._telnet: _Negotiator | None = None

    def open(self) -> None:
        info = self._greet(self)
        driver = self.start(info)
        self._telnet = telnet = _Negotiator(self.transport, None, server=True)
        telnet.always_wont, telnet.always_dont = _NEVER_OFFERED, _NEVER_WANTED
        telnet.set_ext_callback(NAWS, lambda rows, columns: driver.resize(columns, rows))
        telnet.set_ext_callback(TTYPE, driver.name_terminal)
        for command, option in _OPENING:
            telnet.iac(command, option)
        driver.receive()

    def take(self, data: bytes) -> None:
        if self._telnet and (_IAC in data or self._in_command):
            data = self._without_commands(self._telnet, data)
        if self.driver:
            self.driver.receive(data)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._telnet:
            # It refers to itself, and a pile of them would make a collection pause every caller.
            vars(self._telnet).clear()
            self._telnet = None

    def _without_commands(self, telnet: _Negotiator, data: bytes) -> bytes:
        typed = bytearray()
        for value in data:
            try:
                if telnet.feed_byte(bytes([value])) and value != _IAC:
                    typed.append(value)
            except ValueError:
                continue  # a malformed command; the state machine has already moved on
            in_subnegotiation = telnet.cmd_received == SB
            self._command_bytes = self._command_bytes + 1 if in_subnegotiation else 0
            if self._command_bytes > self.settings.sequence_length:
                self.end(FLOODED)
                break
        self._in_command = bool(telnet.is_oob)
        return bytes(typed)
