"""The byte streams that a host can hand to a door. They block, and each is left as it was found.

Nothing here changes a blocking mode or shuts a socket down: the host shares both.
"""

import os
import select
import selectors
import socket
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

from door.board.errors import RampdoorError
from door.lines.raw_mode import raw_mode
from dropfiles import Caller

_STDIN, _STDOUT = 0, 1
_READ_BYTES = 1024
_CONNECT_SECONDS = 5
# A busy host's handles pass 1023, which is as far as select goes on Unix.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class HostIO(Protocol):
    name: str

    def claimed(self) -> AbstractContextManager[None]: ...
    def wait_for_input(self) -> None: ...
    def read(self) -> bytes: ...
    def wait_for_room(self) -> None: ...
    def write(self, data: bytes) -> int: ...


class Stdio:
    name = "stdio"

    def __init__(self, *, local: bool = False) -> None:
        self._local = local
        try:
            os.fstat(_STDIN), os.fstat(_STDOUT)
        except OSError:
            raise RampdoorError(
                "standard input or output is closed, and there is no socket to use"
            ) from None

    def claimed(self) -> AbstractContextManager[None]:
        return raw_mode(interruptible=self._local)

    def wait_for_input(self) -> None:
        if sys.platform != "win32":  # On Windows, select takes only sockets.
            select.select([_STDIN], [], [])

    def read(self) -> bytes:
        return os.read(_STDIN, _READ_BYTES)

    def wait_for_room(self) -> None:
        if sys.platform != "win32":
            select.select([], [_STDOUT], [])

    def write(self, data: bytes) -> int:
        return os.write(_STDOUT, data)


class Socket:
    def __init__(self, name: str, connected: socket.socket) -> None:
        self.name, self._socket = name, connected

    @contextmanager
    def claimed(self) -> Iterator[None]:
        # Nagle's delay would hold a frame back until the one before it is acknowledged.
        no_delay, was = (socket.IPPROTO_TCP, socket.TCP_NODELAY), 0
        with suppress(OSError):
            was = self._socket.getsockopt(*no_delay)
            self._socket.setsockopt(*no_delay, 1)
        try:
            yield
        finally:
            with suppress(OSError):
                self._socket.setsockopt(*no_delay, was)
            self._socket.detach()

    def wait_for_input(self) -> None:
        self._wait(selectors.EVENT_READ)

    def read(self) -> bytes:
        return self._socket.recv(_READ_BYTES)

    def wait_for_room(self) -> None:
        self._wait(selectors.EVENT_WRITE)

    def write(self, data: bytes) -> int:
        return self._socket.send(data)

    def _wait(self, event: int) -> None:
        with _Selector() as selector:
            selector.register(self._socket, event)
            selector.select()


def _inherited(handle: int | None) -> socket.socket | None:
    try:
        return None if handle is None else socket.socket(fileno=handle)
    except (OSError, OverflowError, ValueError):
        return None


def choose(io: str, caller: Caller) -> str:
    """Decide what `auto` means. Hosts often claim a socket that is not there, so check it first."""
    if io != "auto":
        return io
    if caller.format == "BBSDEV.DRP":  # The one format whose channel can be trusted.
        if caller.channel not in ("local", "stdio", "socket"):
            raise RampdoorError(
                f"{caller.path}: its line is a serial one, which Rampdoor cannot use"
            )
        return "socket" if caller.channel == "socket" else "stdio"
    if caller.channel == "socket" and (inherited := _inherited(caller.socket_handle)):
        inherited.detach()
        return "socket"
    return "stdio"


def open_host_io(io: str, caller: Caller) -> HostIO:
    kind, _, number = choose(io, caller).partition(":")
    if kind == "stdio":
        return Stdio()
    if kind == "socket":
        handle = int(number) if number else caller.socket_handle
        if inherited := _inherited(handle):
            return Socket("socket", inherited)
        cause = "the drop file names none" if handle is None else f"handle {handle} is not one"
        raise RampdoorError(f"there is no socket to use: {cause}; try --io stdio")
    try:
        connected = socket.create_connection(("127.0.0.1", int(number)), _CONNECT_SECONDS)
    except OSError as error:
        raise RampdoorError(
            f"cannot connect back to port {number}: {error.strerror or error}"
        ) from None
    connected.settimeout(None)
    return Socket("connect", connected)
