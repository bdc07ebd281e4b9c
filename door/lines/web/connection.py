"""One TCP connection to the web port. aiohttp speaks HTTP on it, and this keeps it within limits.

A connection carries one request, so none is ever kept open with nothing to do.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from aiohttp import web

from door.lines.addresses import Address, address_group, parse_address
from door.lines.admission import BANNED_ADDRESS
from door.lines.input_limit import InputLimit
from door.lines.listener import ListenerLine
from door.lines.server import Server
from door.lines.web import limits
from door.session.endings import FLOODED

# Only this much is read in one turn of the event loop, so that one caller cannot hold up the rest.
_REQUEST_READ_BYTES, _SOCKET_READ_BYTES = 4096, 128
_FRAMED_KEY_BYTES = 8  # A WebSocket takes up to this many bytes to carry a key of one.


class Refused(Exception):
    """Its text is for whoever made the request."""

    def __init__(self, status: HTTPStatus, words: str) -> None:
        super().__init__(words)
        self.status = status


class Gate:
    """Counts the requests on the port, and decides which may come in."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._open: dict[WebConnection, str] = {}  # The oldest comes first.
        self._open_by_address: Counter[str] = Counter()
        self._counts = limits.RequestCounts()

    def is_proxy(self, address: Address) -> bool:
        return address in self.server.admission.rules.proxies

    def check(self, address: Address) -> None:
        """Count a request from this caller, or raise Refused."""
        admission = self.server.admission
        if address in admission.rules.banned:
            raise Refused(HTTPStatus.FORBIDDEN, BANNED_ADDRESS)
        if admission.is_gateway(address):
            return
        limit = admission.rules.settings.web_requests_per_minute
        is_crowded = (
            self._open_by_address[address_group(address)] > limits.OPEN_REQUESTS_PER_ADDRESS
        )
        if is_crowded or not self._counts.take(address, limit, self.server.runtime.loop.time()):
            words = "Too many requests from your address. Please wait a minute."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, words)

    def enter(self, connection: "WebConnection", address: Address) -> None:
        self.leave(connection)
        self._open[connection] = group = address_group(address)
        self._open_by_address[group] += 1

    def make_room(self) -> None:
        """The oldest request gives way, or a few slow clients could keep everybody else out."""
        if len(self._open) > limits.OPEN_REQUESTS:
            busy = Refused(HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy. Please try again.")
            next(iter(self._open)).refuse(busy)

    def leave(self, connection: "WebConnection") -> None:
        if group := self._open.pop(connection, None):
            self._open_by_address[group] -= 1
            if not self._open_by_address[group]:
                del self._open_by_address[group]

    def close(self) -> None:
        for connection in list(self._open):
            connection.refuse(Refused(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping."))


class WebConnection(asyncio.BufferedProtocol):
    def __init__(self, gate: Gate, make_http: Callable[[], asyncio.Protocol]) -> None:
        self._gate, self._make_http = gate, make_http
        self._loop = gate.server.runtime.loop
        self._http: asyncio.Protocol | None = None
        self._early_input = b""  # This is what comes before aiohttp has the connection.
        self._line: ListenerLine | None = None  # This is set once it carries a call.
        self._input_limit: InputLimit | None = None
        self._buffer = bytearray(_REQUEST_READ_BYTES)
        self._bytes_left = limits.REQUEST_BYTES
        self._end_of_head: bytes | None = b""  # This is None once the headers have all come.
        self._timer: asyncio.TimerHandle | None = None
        self._is_answering = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        if not (peer := transport.get_extra_info("peername")):
            transport.abort()  # The client reset the connection before it was accepted.
            return
        self.peer = self.caller = parse_address(peer[0])
        # A ban that the sysop has just lifted must not turn this connection away.
        self._gate.server.reloader.when_up_to_date(self._admit)

    def _admit(self) -> None:
        if self.transport.is_closing():
            return
        self._gate.enter(self, self.peer)
        # A proxy's callers are checked when their request has said who they are.
        if not self._gate.is_proxy(self.peer):
            try:
                self._gate.check(self.peer)
            except Refused as refusal:
                self.refuse(refusal)
                return
        self._gate.make_room()
        self._allow_seconds(limits.REQUEST_SECONDS)
        self._http = self._make_http()
        self._http.connection_made(self.transport)
        early_input, self._early_input = self._early_input, b""
        if early_input:
            self._http.data_received(early_input)

    def request_has_come(self) -> None:
        self._allow_seconds(limits.ANSWER_SECONDS)

    def begin_answer(self) -> None:
        self._is_answering = True

    def carry_call(self, line: ListenerLine) -> None:
        """From now on this is a call, which is held by the limits on calls."""
        self._gate.leave(self)
        if self._timer:
            self._timer.cancel()
        self._line, self._buffer = line, bytearray(_SOCKET_READ_BYTES)
        self._input_limit = InputLimit(_FRAMED_KEY_BYTES * line.settings.input_bytes_per_second)

    def _allow_seconds(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        too_slow = Refused(HTTPStatus.REQUEST_TIMEOUT, "The request took too long.")
        self._timer = self._loop.call_later(seconds, self.refuse, too_slow)

    def refuse(self, refusal: Refused) -> None:
        """This does without aiohttp, which may not have seen a whole request."""
        self._gate.leave(self)
        self._gate.server.runtime.call_log.refused(address_group(self.caller), str(refusal))
        if not (self._is_answering or self.transport.is_closing()):
            status, words = refusal.status, f"{refusal}\n"
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: text/plain\r\n"
            head += f"Content-Length: {len(words)}\r\nConnection: close\r\n\r\n"
            self.transport.write(f"{head}{words}".encode())
            self._discard_input()
        self.transport.abort()

    def _discard_input(self) -> None:
        """Closing with input unread would reset the connection, and could lose the refusal."""
        with suppress(OSError), self.transport.get_extra_info("socket").dup() as same:
            same.shutdown(socket.SHUT_WR)
            same.recv(4 * limits.REQUEST_BYTES)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(self._buffer[:nbytes])
        if self._line and self._input_limit:
            if self._input_limit.is_exceeded(nbytes, self._loop.time()):
                self.transport.pause_reading()
                self._line.end(FLOODED)
                return
        elif status := self._too_large(data):
            self.refuse(Refused(status, "The request is too large."))
            return
        if self._http:
            self._http.data_received(data)
        else:
            self._early_input += data

    def _too_large(self, data: bytes) -> HTTPStatus | None:
        self._bytes_left -= len(data)
        if self._end_of_head is None:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE if self._bytes_left < 0 else None
        latest = self._end_of_head + data
        self._end_of_head = latest[-3:]
        if self._bytes_left < 0:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        if b"\r\n\r\n" in latest:
            self._end_of_head = None
            self._bytes_left += limits.BODY_BYTES
        return None

    def pause_writing(self) -> None:
        for protocol in filter(None, (self._http, self._line)):
            protocol.pause_writing()

    def resume_writing(self) -> None:
        if not self._line:  # A long download may go on for as long as it keeps moving.
            self._allow_seconds(limits.ANSWER_SECONDS)
        for protocol in filter(None, (self._http, self._line)):
            protocol.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.leave(self)
        if self._timer:
            self._timer.cancel()
        if self._http:
            self._http.connection_lost(exc)
        self._http = self._line = self._timer = None


def connection_of(request: web.BaseRequest) -> WebConnection:
    if request.transport is None or request.transport.is_closing():
        raise ConnectionResetError
    connection = request.transport.get_protocol()
    assert isinstance(connection, WebConnection)
    return connection
