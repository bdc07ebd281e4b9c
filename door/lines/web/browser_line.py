"""A call from our own web page. Binary messages carry the terminal's bytes in UTF-8.

A text message tells the page, in JSON, what it cannot see from those bytes.
"""

import json
from collections.abc import Callable

from door.lines.listener import ListenerLine
from door.lines.server import Server
from door.lines.web.page_state import page_state
from door.lines.web.socket_transport import SocketTransport
from door.session.call import Call
from door.session.session import Flow

# A page cannot see a WebSocket's pings, so the state is repeated to show that the line is alive.
_REPEAT_SECONDS = 20


class BrowserLine(ListenerLine):
    def __init__(
        self, server: Server, *, encrypted: bool, make_flow: Callable[[Call], Flow] | None = None
    ) -> None:
        super().__init__(server.runtime, server.admission)
        self._server, self._encrypted, self._make_flow = server, encrypted, make_flow
        self._state_sent: dict[str, object] | None = None

    def open(self) -> None:
        info = self._server.info._replace(line="web", own_page=True, encrypted=self._encrypted)
        driver = self.start(info, self._make_flow)
        self._timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)
        self.on_close.append(lambda: self._timer.cancel())
        driver.receive()

    def take(self, data: bytes) -> None:
        if self.driver:
            self.driver.receive(data)

    def send(self, data: bytes) -> None:
        if self.driver and (state := page_state(self.driver.session)) not in (
            None,
            self._state_sent,
        ):
            self._state_sent = state
            self._send_state()
        super().send(data)

    def _send_state(self) -> None:
        assert isinstance(self.transport, SocketTransport)
        self.transport.write_text(json.dumps(self._state_sent or {"plain": False, "typing": ""}))

    def _repeat_state(self) -> None:
        self._send_state()
        self._timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)
