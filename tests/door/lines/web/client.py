"""Clients for the web port. The blocking ones share no code with the server's library."""

import asyncio
import json
import struct
from http.client import HTTPConnection
from typing import NamedTuple

import aiohttp

from tests.door.calls import Emulator
from tests.door.processes import Client

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


def frame(payload, kind=BINARY, final=True):
    """A mask of zeros leaves the payload as it is."""
    short = len(payload) < 126
    length = bytes([0x80 | len(payload)]) if short else struct.pack("!BH", 0xFE, len(payload))
    return bytes([0x80 * final | kind]) + length + bytes(4) + payload


def handshake(path="/", host="127.0.0.1", **headers):
    headers = {
        "Host": host,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        **_spelled(headers),
    }
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def _spelled(headers):
    return {name.replace("_", "-"): value for name, value in headers.items()}


class SocketClient(Client):
    """A caller on a WebSocket. Options in title case, such as `Origin`, are headers."""

    def __init__(self, port, path="/", host="127.0.0.1", encoding="utf-8", **options):
        headers = {key: options.pop(key) for key in list(options) if key[0].isupper()}
        super().__init__(port, emulator=Emulator(encoding), **options)
        self.states, self.answers_pings, self._unread = [], True, b""
        self.socket.settimeout(10)
        self.socket.sendall(handshake(path, host, **headers))
        self.head = b""
        while not self.head.endswith(b"\r\n\r\n") and (byte := self.socket.recv(1)):
            self.head += byte
        self.socket.settimeout(None)
        self.status = int(self.head.split()[1])

    def send(self, keys):
        return super().send(frame(keys.encode() if isinstance(keys, str) else keys))

    def take(self, data):
        self._unread += data
        self.at_end = not data
        while message := self._next_message():
            kind, payload = message
            if kind == TEXT:
                self.states.append(json.loads(payload))
            elif kind == PING and self.answers_pings:
                self.socket.send(frame(payload, PONG))
            elif kind in (BINARY, CLOSE):
                super().take(payload if kind == BINARY else b"")
        return data

    def _next_message(self):
        data = self._unread
        if len(data) < 2:
            return None
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (data[1] if start == 2 else int.from_bytes(data[2:start], "big"))
        if len(data) < end:
            return None
        self._unread = data[end:]
        return data[0] & 0x0F, data[start:end]


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str


def get(port, path, source="127.0.0.1", method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=10, source_address=(source, 0))
    try:
        connection.request(method, path, body, _spelled(headers))
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read().decode(errors="replace"))
    finally:
        connection.close()


class Site:
    def __init__(self, server):
        self.server, self.port, self._clients = server, server.server.ports[-1], []

    def get(self, path, **options):
        return get(self.port, path, **options)

    def call(self, path="/", **options):
        self._clients.append(SocketClient(self.port, path, **options))
        return self._clients[-1]

    def connect(self, source="127.0.0.1"):
        self._clients.append(Client(self.port, source))
        return self._clients[-1]

    def close(self):
        for client in self._clients:
            client.close()


class AsyncSite:
    """A server in the test's own event loop. Options in title case are headers."""

    def __init__(self, server):
        self.server, self.port = server, server.ports[-1]
        self._sessions, self._kept = [], []

    def _session(self, source):
        connector = aiohttp.TCPConnector(local_addr=(source, 0))
        self._sessions.append(aiohttp.ClientSession(connector=connector))
        return self._sessions[-1]

    async def get(self, path, source="127.0.0.1", **headers):
        url = f"http://127.0.0.1:{self.port}{path}"
        response = await self._session(source).get(url, headers=_spelled(headers))
        return Answer(response.status, response.headers, await response.text())

    async def call(self, path="/", source="127.0.0.1", **headers):
        """The call's CallInfo, or else the status or the words that refused it."""
        url, before = f"http://127.0.0.1:{self.port}{path}", self._calls()
        try:
            socket = await self._session(source).ws_connect(url, headers=_spelled(headers))
        except aiohttp.WSServerHandshakeError as error:
            return error.status
        self._kept.append(socket)
        first = await socket.receive(10)
        begun = self._calls() - before
        return begun.pop().info if begun else first.data.decode().strip()

    async def telnet(self, source="127.0.0.1"):
        before = self._calls()
        reader = await self.connect(source=source, port=self.server.ports[0])
        await reader.read(1)
        return (self._calls() - before).pop().info

    async def connect(self, sent="", source="127.0.0.1", port=None):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", port or self.port, local_addr=(source, 0)
        )
        self._kept.append(writer)
        writer.write(sent.encode("latin-1"))
        return reader

    async def answer_to(self, sent, source="127.0.0.1"):
        return await asyncio.wait_for((await self.connect(sent, source)).read(), 10)

    def _calls(self):
        return {end.__self__.call for end in self.server.runtime.call_enders}

    async def close(self):
        for each in self._kept:
            if closing := each.close():
                await closing
        for session in self._sessions:
            await session.close()
        await self.server.close()
