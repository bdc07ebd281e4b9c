"""A call from our own web page. Binary messages carry the terminal's bytes in UTF-8.

A text message tells the page, in JSON, what it cannot see from those bytes.
"""

from collections.abc import Callable

from door.lines.listener import ListenerLine
from door.lines.server import Server
from door.lines.web.page_state import PageState
from door.lines.web.socket_transport import SocketTransport
from door.session.call import Call
from door.session.session import Flow

# A page cannot see a WebSocket's pings, so the state is repeated to show that the line is alive.
_REPEAT_SECONDS = 20
_SETTLE_SECONDS = 0.05


class BrowserLine(ListenerLine):
    def __init__(
        self, server: Server, *, encrypted: bool, make_flow: Callable[[Call], Flow] | None = None
    ) -> None:
        super().__init__(server.runtime, server.admission)
        self._server, self._encrypted, self._make_flow = server, encrypted, make_flow

    def open(self) -> None:
        info = self._server.info._replace(line="web", own_page=True, encrypted=self._encrypted)
        driver = self.start(info, self._make_flow)
        self._state = PageState(driver.session)
        self._timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)
        self.on_close.append(lambda: self._timer.cancel())
        driver.receive()

    def take(self, data: bytes) -> None:
        if self.driver:
            self._state.note_input(data)
            self.driver.receive(data)
            self._acknowledge()

    def _acknowledge(self) -> None:
        """The page's field waits to hear of its keys, even of those that change no frame."""
        if self.driver and self._state.update():
            self._send_state()
        if self.driver and self._state.is_unsettled:
            self.runtime.loop.call_later(_SETTLE_SECONDS, self._acknowledge)

    def send(self, data: bytes) -> None:
        if self.driver and self._state.update():
            self._send_state()
        super().send(data)

    def _send_state(self) -> None:
        assert isinstance(self.transport, SocketTransport)
        self.transport.write_text(self._state.message)

    def _repeat_state(self) -> None:
        self._send_state()
        self._timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)
