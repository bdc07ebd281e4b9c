"""A call on a WebSocket, from our own page or from a telnet client such as fTelnet."""

import asyncio
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WebSocketError, WSCloseCode, WSMsgType, web

from door.board.log import log
from door.lines.admission import InputLimit
from door.lines.listener import READ_BYTES, keep_little_unsent, refusal_bytes, seconds_to_close
from door.lines.telnet import Telnet
from door.lines.web.page_state import PageState
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.driver import Driver
from door.session.endings import CRASHED, FLOODED, HUNG_UP, Ending
from door.session.runtime import Runtime
from door.session.session import Flow

MESSAGE_BYTES = 4096
PING_SECONDS = 30  # A socket that has not answered after half as long again is dropped.
# A page cannot see a WebSocket's pings, so the state is repeated to show that the line is alive.
_REPEAT_SECONDS = 20
_SETTLE_SECONDS = 0.05


class SocketLine(ABC):
    """The driver sends without waiting and aiohttp cannot, so an outbox stands between them."""

    def __init__(self, runtime: Runtime, request: web.Request) -> None:
        if request.transport is None:
            raise ConnectionResetError
        self.runtime, self.transport, self._writer = runtime, request.transport, request.writer
        self.query = request.query
        self.socket = web.WebSocketResponse(
            protocols=["binary"],
            compress=False,
            max_msg_size=MESSAGE_BYTES + 1,  # aiohttp refuses a message of exactly this size.
            heartbeat=PING_SECONDS,
            autoping=False,  # Pings count as input.
            decode_text=False,
            writer_limit=sys.maxsize,  # `_write` does the waiting, after it has told the driver.
            timeout=seconds_to_close(HUNG_UP, backed_up=False),
        )
        self._outbox: asyncio.Queue[tuple[bytes, WSMsgType]] = asyncio.Queue()
        self._abort_timer: asyncio.TimerHandle | None = None  # Set once the call is over.

    @abstractmethod
    def open(self, info: CallInfo, flow: Callable[[Call], Flow] | None) -> Driver: ...

    @abstractmethod
    def take(self, data: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Let go of the driver, since a cycle would keep the call in memory."""

    def post(self, kind: WSMsgType, data: bytes = b"") -> None:
        self._outbox.put_nowait((data, kind))

    def send(self, data: bytes) -> None:
        self.post(WSMsgType.BINARY, data)

    def finish(self, ending: Ending) -> None:
        self.post(WSMsgType.CLOSE)
        seconds = seconds_to_close(ending, backed_up=bool(self.transport.get_write_buffer_size()))
        self._abort_timer = self.runtime.loop.call_later(seconds, self.transport.abort)

    async def refuse(self, words: str) -> None:
        await self.socket.send_bytes(refusal_bytes(words))
        await self.socket.close()

    async def carry(self, info: CallInfo, flow: Callable[[Call], Flow] | None) -> None:
        keep_little_unsent(self.transport)
        driver = self.open(info, flow)
        reading = asyncio.create_task(self._read(driver))
        try:
            driver.receive()
            await self._write(driver)
            reading.cancel()
            await asyncio.wait([reading])
            # It waits for the other end to close too, so that the last words are not lost.
            await self.socket.close()
        finally:
            reading.cancel()
            driver.end(HUNG_UP)
            self.close()
            self.transport.abort()
            if self._abort_timer:
                self._abort_timer.cancel()

    async def _write(self, driver: Driver) -> None:
        while True:
            data, kind = await self._outbox.get()
            if kind is WSMsgType.CLOSE:
                return
            with suppress(ConnectionError):  # `_read` finds that out too, and hangs up.
                await self.socket.send_frame(data, kind)
                if self.transport.get_write_buffer_size() and self._outbox.empty():
                    driver.pause_frames()
                    driver.receive()  # Sets its timer for giving up on the line.
                    await self._writer.drain()
                    driver.resume_frames()

    async def _read(self, driver: Driver) -> None:
        try:
            await self._take_messages(driver)
        except Exception:
            log.exception("The line from %s crashed", driver.call.info.address)
            driver.end(CRASHED)

    async def _take_messages(self, driver: Driver) -> None:
        limit = InputLimit(driver.call.settings.input_bytes_per_second)
        async for kind, data, _ in self.socket:
            if kind is WSMsgType.ERROR:
                if isinstance(data, WebSocketError) and data.code == WSCloseCode.MESSAGE_TOO_BIG:
                    driver.end(FLOODED)
                break
            # Other callers have their turn after each piece, however much has arrived.
            for start in range(0, len(data) or 1, READ_BYTES):
                piece = data[start : start + READ_BYTES]
                if limit.is_exceeded(len(piece) or 1, self.runtime.loop.time()):
                    driver.end(FLOODED)
                    return
                if kind is WSMsgType.PING:
                    self.post(WSMsgType.PONG, piece)
                elif kind is not WSMsgType.PONG:
                    self.take(piece)
                await asyncio.sleep(0)
        driver.hang_up()


class BrowserLine(SocketLine):
    """Binary messages carry the terminal's bytes in UTF-8.

    A text message tells the page, in JSON, what it cannot see from those bytes.
    """

    def open(self, info: CallInfo, flow: Callable[[Call], Flow] | None) -> Driver:
        self._driver = Driver(self.runtime, self, info._replace(line="web", own_page=True), flow)
        self._state = PageState(self._driver.session, self.query.get("window", ""))
        self._repeat_timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)
        self._settle_timer: asyncio.TimerHandle | None = None
        return self._driver

    def take(self, data: bytes) -> None:
        self._state.note_input(data)
        self._driver.receive(data)
        self._acknowledge()

    def close(self) -> None:
        self._repeat_timer.cancel()
        if self._settle_timer:
            self._settle_timer.cancel()
        del self._driver, self._state

    def send(self, data: bytes) -> None:
        if self._state.update():
            self._send_state()
        super().send(data)

    def _acknowledge(self) -> None:
        """The page's field waits to hear of its keys, even of those that change no frame."""
        if self._state.update():
            self._send_state()
        if self._settle_timer:
            self._settle_timer.cancel()
        if self._state.is_unsettled:
            self._settle_timer = self.runtime.loop.call_later(_SETTLE_SECONDS, self._acknowledge)

    def _send_state(self) -> None:
        self.post(WSMsgType.TEXT, self._state.message.encode())

    def _repeat_state(self) -> None:
        self._send_state()
        self._repeat_timer = self.runtime.loop.call_later(_REPEAT_SECONDS, self._repeat_state)


class TelnetSocketLine(SocketLine):
    def open(self, info: CallInfo, flow: Callable[[Call], Flow] | None) -> Driver:
        driver = Driver(self.runtime, self, info._replace(line="web-telnet"), flow)
        self._telnet = Telnet(driver, self.send)
        return driver

    def take(self, data: bytes) -> None:
        self._telnet.receive(data)

    def close(self) -> None:
        self._telnet.close()
        del self._telnet
