"""The server's telnet. Nothing else imports telnetlib3, and a door under a BBS does not load this.

telnetlib3 negotiates the options and reads the terminal's reports. It is handed whole commands,
because its own framing takes part of SyncTERM's window size for keys and buffers up to a megabyte.
Its server classes are not used: they wait for the client's answers before they start, and inflate
whatever a client marks as compressed.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from telnetlib3 import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SGA, TTYPE, WILL, WONT

from door.lines.admission import Admission
from door.lines.listener import ListenerLine
from door.lines.telnet_parser import Negotiation, Subnegotiation, TelnetParser
from door.session.call_info import CallInfo
from door.session.driver import Driver
from door.session.endings import FLOODED
from door.session.runtime import Runtime

# Sent together, with no wait for the answers. Busybox refuses DO SGA.
_OPENING = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_EVERY_OPTION = {bytes([option]) for option in range(256)}
_NEVER_OFFERED = _EVERY_OPTION - {ECHO, SGA, BINARY}
_NEVER_WANTED = _EVERY_OPTION - {SGA, BINARY, TTYPE, NAWS}
_WINDOW_SIZE_BYTES = 5  # The option, then two bytes each for the columns and the rows.


class Telnet(TelnetWriter):
    """Stands between a driver and any line that carries telnet."""

    def __init__(self, driver: Driver, send: Callable[[bytes], None]) -> None:
        # It has no transport, since all that it sends goes through `send_iac`.
        super().__init__(None, None, server=True)  # type: ignore[arg-type]
        self._driver, self._send_to_line = driver, send
        self._parser = TelnetParser(driver.call.settings.sequence_length)
        self.always_wont, self.always_dont = _NEVER_OFFERED, _NEVER_WANTED
        for verb, option in _OPENING:
            self.iac(verb, option)

    def receive(self, data: bytes) -> None:
        typed, commands = self._parser.feed(data)
        for command in commands:
            if isinstance(command, Negotiation):
                with suppress(ValueError):  # The request made no sense, and needs no answer.
                    for byte in (IAC, bytes([command.verb]), bytes([command.option])):
                        self.feed_byte(byte)
            elif isinstance(command, Subnegotiation):
                self._take_report(command.content)
            else:
                self._driver.end(FLOODED)
                return
        self._driver.receive(typed)

    def _take_report(self, report: bytes) -> None:
        """Only a well-formed size or name is passed on. telnetlib3 would act on any other, too."""
        if len(report) > _WINDOW_SIZE_BYTES:
            report = report.replace(IAC + IAC, IAC)
        is_size = report.startswith(NAWS) and len(report) == _WINDOW_SIZE_BYTES
        if is_size or (report.startswith(TTYPE + IS) and report.isascii()):
            self.handle_subnegotiation(deque(bytes([byte]) for byte in report))

    def handle_naws(self, rows: int, cols: int) -> None:
        self._driver.resize(cols, rows)

    def handle_ttype(self, ttype: str) -> None:
        self._driver.call.terminal.set_name(ttype)

    # RFC 854 wants an answer when an option that was on is turned off. telnetlib3 gives none.
    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.enabled(opt):
            self.iac(WONT, opt)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        self.remote_option[opt] = False

    def send_iac(self, buf: bytes) -> None:
        self._send_to_line(buf)

    def close(self) -> None:
        super().close()
        # These tables refer back to this object, which would keep the whole call in memory.
        del self.local_option, self.remote_option, self.pending_option


class TelnetLine(ListenerLine):
    def __init__(
        self, runtime: Runtime, admission: Admission, greet: Callable[[ListenerLine], CallInfo]
    ) -> None:
        """`greet` says who is calling, or raises CallRefused."""
        super().__init__(runtime, admission)
        self._greet = greet

    def open(self) -> None:
        driver = self.start(self._greet(self))
        self._telnet = Telnet(driver, self.send)
        self.on_close.append(self._close_telnet)
        driver.receive()

    def take(self, data: bytes) -> None:
        if self.driver:
            self._telnet.receive(data)

    def _close_telnet(self) -> None:
        self._telnet.close()
        del self._telnet
