"""Makes a WebSocket look like a TCP transport, so that any of the server's lines can run on it."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from aiohttp import WebSocketError, WSCloseCode, WSMsgType, web

from door.lines.listener import ListenerLine
from door.lines.web import limits
from door.lines.web.connection import WebConnection, connection_of
from door.session.endings import FLOODED

_PIECE_BYTES = 128  # A line is given this much at a time, as it is on its own port.
_CLOSING_SECONDS = 1.0


class SocketTransport(asyncio.Transport):
    def __init__(
        self, connection: WebConnection, socket: web.WebSocketResponse, line: ListenerLine
    ) -> None:
        super().__init__()
        self._connection, self._tcp = connection, connection.transport
        self._socket, self._line = socket, line
        self._outbox: deque[bytes | str] = deque()
        self._has_work, self._may_read = asyncio.Event(), asyncio.Event()
        self._may_read.set()
        self._closing = False

    async def run(self) -> None:
        """Carry the call until it is over."""
        self._line.connection_made(self)
        reading = asyncio.create_task(self._read())
        try:
            with suppress(ConnectionError):
                await self._send()
            reading.cancel()
            await asyncio.wait([reading])
            # This waits for the other end to close too, so that the last words are not lost.
            await self._socket.close()
        finally:
            reading.cancel()
            self._line.connection_lost(None)
            self._tcp.abort()
            del self._line  # A cycle would keep the call in memory.

    async def _send(self) -> None:
        while self._outbox or not self._closing:
            if not self._outbox:
                self._has_work.clear()
                await self._has_work.wait()
            elif isinstance(message := self._outbox.popleft(), str):
                await self._socket.send_str(message)
            else:
                await self._socket.send_bytes(message)

    async def _read(self) -> None:
        with suppress(ConnectionError):
            async for message in self._socket:
                if message.type is WSMsgType.BINARY:
                    await self._deliver(message.data)
                elif message.type is WSMsgType.TEXT:
                    await self._deliver(message.data.encode())
                elif _is_too_long(message.data):
                    self._line.end(FLOODED)
        if not self._line.eof_received():
            self.close()

    async def _deliver(self, data: bytes) -> None:
        for start in range(0, len(data), _PIECE_BYTES):
            if start:
                await asyncio.sleep(0)
            await self._may_read.wait()
            self._line.receive(data[start : start + _PIECE_BYTES])

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._queue(bytes(data))

    def write_text(self, text: str) -> None:
        self._queue(text)

    def _queue(self, message: bytes | str) -> None:
        if message and not self._closing:
            self._outbox.append(message)
            self._has_work.set()

    def close(self) -> None:
        self._closing = True
        self._has_work.set()

    def write_eof(self) -> None:
        self.close()

    def abort(self) -> None:
        self.close()
        self._tcp.abort()

    def is_closing(self) -> bool:
        return self._closing

    def pause_reading(self) -> None:
        self._may_read.clear()

    def resume_reading(self) -> None:
        self._may_read.set()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        if name == "peername":
            return str(self._connection.caller), 0
        return self._tcp.get_extra_info(name, default)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._tcp.set_write_buffer_limits(high, low)

    def get_write_buffer_size(self) -> int:
        return self._tcp.get_write_buffer_size()


def _is_too_long(error: object) -> bool:
    return isinstance(error, WebSocketError) and error.code == WSCloseCode.MESSAGE_TOO_BIG


async def carry_call(request: web.Request, line: ListenerLine) -> web.WebSocketResponse:
    if request.method != "GET":  # aiohttp would open a socket for HEAD too.
        raise web.HTTPMethodNotAllowed(request.method, ["GET"])
    connection = connection_of(request)
    socket = web.WebSocketResponse(
        protocols=["binary"],
        compress=False,
        max_msg_size=limits.MESSAGE_BYTES + 1,  # aiohttp refuses a message of exactly this size.
        heartbeat=limits.PING_SECONDS,
        timeout=_CLOSING_SECONDS,
    )
    await socket.prepare(request)
    connection.carry_call(line)
    await SocketTransport(connection, socket, line).run()
    return socket
