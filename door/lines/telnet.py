"""A caller's telnet connection to the server."""

from collections.abc import Callable

from door.lines.admission import Admission
from door.lines.listener import ListenerLine
from door.lines.telnet_options import TelnetOptions
from door.lines.telnet_parser import Negotiation, Subnegotiation, TelnetParser
from door.session.call_info import CallInfo
from door.session.driver import Driver
from door.session.endings import FLOODED
from door.session.runtime import Runtime

_WINDOW_SIZE = b"\x1f"
_TERMINAL_TYPE_IS = b"\x18\x00"


class TelnetLine(ListenerLine):
    def __init__(
        self, runtime: Runtime, admission: Admission, greet: Callable[[ListenerLine], CallInfo]
    ) -> None:
        """`greet` says who is calling, or raises CallRefused."""
        super().__init__(runtime, admission)
        self._greet = greet

    def open(self) -> None:
        self._parser = TelnetParser(self.settings.sequence_length)
        driver = self.start(self._greet(self))
        self._options = TelnetOptions(self.transport)
        self.on_close.append(self._options.close)
        driver.receive()

    def take(self, data: bytes) -> None:
        typed, commands = self._parser.feed(data)
        for command in commands:
            if self.driver is None:
                return
            if isinstance(command, Negotiation):
                self._options.answer(command)
            elif isinstance(command, Subnegotiation):
                _take_report(self.driver, command.content)
            else:
                self.end(FLOODED)
        if self.driver:
            self.driver.receive(typed)


def _take_report(driver: Driver, content: bytes) -> None:
    """A terminal may report its size and its name. Anything else is ignored."""
    if content.startswith(_WINDOW_SIZE):
        size = content[1:] if len(content) == 5 else content[1:].replace(b"\xff\xff", b"\xff")
        if len(size) == 4:
            driver.resize(int.from_bytes(size[:2], "big"), int.from_bytes(size[2:], "big"))
    elif content.startswith(_TERMINAL_TYPE_IS) and content.isascii():
        driver.call.terminal.set_name(content.removeprefix(_TERMINAL_TYPE_IS).decode())
