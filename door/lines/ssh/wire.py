"""The socket, as asyncssh sees it. The line keeps the real one, and decides when it closes."""

import asyncio
from collections.abc import Callable
from typing import Any


class Wire(asyncio.Transport):
    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._gathered: list[bytes] | None = None

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._gathered is not None:
            self._gathered.append(bytes(data))
        elif not self._transport.is_closing():
            self._transport.write(data)

    def write_together(self, write_packets: Callable[[], None]) -> bool:
        """A frame is at least two packets, which this sends as one. Return False for none."""
        gathered: list[bytes] = []
        self._gathered = gathered
        try:
            write_packets()
        finally:
            self._gathered = None
        self.write(b"".join(gathered))
        return bool(gathered)

    def abort(self) -> None:
        """asyncssh calls this straight after its last packet, which closing now could lose."""
