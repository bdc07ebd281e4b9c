"""The resident server: its listeners, and stopping them."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from ansi_art.gallery import ROWS
from door.errors import Refusal
from door.home import Home
from door.lines.exchange import Exchange
from door.lines.gate import Gate, is_among
from door.lines.link import Link, Refused
from door.lines.rlogin import RloginLink
from door.lines.signals import on_signals, under_nohup
from door.lines.telnet import TelnetLink
from door.log import log
from door.session.endings import STOPPED
from door.session.origin import Origin
from door.settings import Settings
from dropfiles import DropFileError, read_caller
from games.catalogue import KINDS
from games.dice.rules import FULL_BOARD
from games.dice.solver import expected
from games.protocol import Look

_SAVING_SECONDS = 3.0
_LAST_WORDS_SECONDS = 0.2
_ACCEPTS_A_TURN, _BACKLOG = 4, 1024


class Node:
    """A port behind a BBS. Whoever connects becomes the caller in the node's drop file."""

    def __init__(self, number: int, path: str, origin: Origin, settings: Settings) -> None:
        self._path = path.replace("{node}", str(number))
        self._origin, self._settings = origin._replace(node=number), settings
        self._busy = False

    def greet(self, link: Link) -> Origin:
        if not (link.address.is_loopback or is_among(link.address, self._settings.allow)):
            raise Refused("This door takes calls only from its own BBS.")
        if self._busy:
            raise Refused("This node is busy. Please try again soon.")
        try:
            caller = read_caller(self._path)
        except DropFileError as fault:
            words = "The door cannot read your drop file. Please tell the sysop."
            raise Refused(words, str(fault)) from None
        self._busy = True
        link.on_close.append(self._free)
        return self._origin.from_drop_file(caller, self._settings)

    def _free(self) -> None:
        self._busy = False


class Server:
    def __init__(self, home: Home, origin: Origin) -> None:
        self.exchange = Exchange(home)
        self.ports: list[int] = []
        self._settings, self._origin = home.settings, origin
        self._gate = Gate(home.settings)
        self._listeners: list[asyncio.Server] = []

    async def listen(
        self, drop_file: str | None = None, nodes: int = 1, *, rlogin: bool = False
    ) -> list[str]:
        """Returns a line about each listener."""
        settings, telnet = self._settings, partial(TelnetLink, self.exchange, self._gate)
        if drop_file is None:
            news = [
                await self._listen("telnet", settings.port, partial(telnet, lambda _: self._origin))
            ]
        else:
            news = []
            for number in range(1, nodes + 1):
                node = Node(number, drop_file, self._origin, settings)
                port = settings.port and settings.port + number - 1
                news.append(await self._listen(f"node {number}", port, partial(telnet, node.greet)))
        if rlogin:
            factory = partial(RloginLink, self.exchange, self._gate, self._origin)
            news.append(await self._listen("rlogin", settings.rlogin_port, factory))
        return news

    async def _listen(self, what: str, port: int, factory: Callable[[], Link]) -> str:
        host = self._settings.host
        try:
            listener = await self.exchange.loop.create_server(
                factory, host, port, backlog=_ACCEPTS_A_TURN
            )
        except (OSError, OverflowError, UnicodeError) as fault:
            number = getattr(fault, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else fault
            raise Refusal(f"cannot listen on {host} port {port}: {cause}") from None
        # asyncio accepts a whole backlog in one turn, so only the kernel is told of the long one.
        for listening in listener.sockets:
            with listening.dup() as same:
                same.listen(_BACKLOG)
        self._listeners.append(listener)
        self.ports.append(listener.sockets[0].getsockname()[1])
        return f"Listening for {what} on {host}:{self.ports[-1]}"

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        self.exchange.close(STOPPED, _SAVING_SECONDS)


async def serve(
    home: Home, origin: Origin, drop_file: str | None, nodes: int, rlogin: bool
) -> None:
    stop = asyncio.Event()
    on_signals("SIGTERM SIGINT SIGBREAK", stop.set)
    if not under_nohup():
        on_signals("SIGHUP", stop.set)
    _load_everything(home)
    _make_room_for_a_crowd()
    server = Server(home, origin)
    try:
        for line in await server.listen(drop_file, nodes, rlogin=rlogin):
            log.info("%s", line)
            print(line, flush=True)
        print(f"Data is in {home.folder}. Ctrl-C stops the server.", flush=True)
        await stop.wait()
    finally:
        server.close()
    log.info("Stopped")
    await asyncio.sleep(_LAST_WORDS_SECONDS)


def _load_everything(home: Home) -> None:
    """What a door loads late, a server loads now, so that no caller waits for it."""
    for module in ("door.visit.rooms", "door.screens.review"):
        import_module(module)
    for kind in KINDS.values():
        kind.table(kind.rules("", {}), Look(home.gallery)).draw(0)
    for name in ROWS:
        home.gallery.picture(name)
    expected(FULL_BOARD)


def _make_room_for_a_crowd() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    # A collection stops every caller at once, so keep it away from what never changes.
    gc.freeze()
    gc.set_threshold(2000, 3, 100)  # the young in small batches, and the rest seldom
