"""The resident server: its listeners, and stopping them."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from door.board.errors import RampdoorError
from door.board.log import limit_log, log
from door.board.owner import give_up_root, listening_on
from door.board.settings import Settings
from door.lines.addresses import is_among
from door.lines.admission import RESERVED_DESCRIPTORS, WEB_REQUESTS, Admission, AdmissionRules
from door.lines.listener import CallRefused, ListenerLine
from door.lines.reloading import Reloader
from door.lines.rlogin import RloginLine
from door.lines.signals import on_signals, under_nohup
from door.lines.telnet import TelnetLine
from door.session.call_info import CallInfo
from door.session.endings import STOPPED
from door.session.runtime import App, Runtime
from door.store.data_folder import DataFolder
from dropfiles import DropFileError, read_caller
from games.catalogue import GAMES
from games.protocol import DrawOptions

_SAVING_SECONDS = 3.0
_LAST_WORDS_SECONDS = 0.2
_ACCEPTS_A_TURN, _BACKLOG = 4, 1024
_CONNECTIONS_BETWEEN_SWEEPS, _MORE_FOR_EACH_CALL = 200, 20

# Gives the settings that the server runs with, from those in the file.
Adjust = Callable[[Settings], Settings]


class Node:
    """One node's port behind a BBS. Whoever connects becomes the caller in its drop file."""

    def __init__(self, number: int, path: str, current_info: Callable[[], CallInfo]) -> None:
        self._path = path.replace("{node}", str(number))
        self._number, self._current_info = number, current_info
        self._busy = False

    def greet(self, line: ListenerLine) -> CallInfo:
        if not (line.address.is_loopback or is_among(line.address, line.settings.allow)):
            raise CallRefused("This door takes calls only from its own BBS.")
        if self._busy:
            raise CallRefused("This node is busy. Please try again soon.")
        try:
            caller = read_caller(self._path)
        except DropFileError as error:
            words = "The door cannot read your drop file. Please tell the sysop."
            raise CallRefused(words, str(error)) from None
        line.runtime.folder.learn_board_name(caller.board)
        self._busy = True
        line.on_close.append(self._free)
        return (
            self._current_info()._replace(node=self._number).from_drop_file(caller, line.settings)
        )

    def _free(self) -> None:
        self._busy = False


class Server:
    def __init__(
        self, folder: DataFolder, app: App, info: CallInfo, adjust: Adjust = lambda same: same
    ) -> None:
        self.runtime = Runtime(folder, app)
        self.ports: list[int] = []
        self.folder = folder
        self.info = info  # Every new call starts from this. It follows the settings.
        self.admission = Admission(folder.settings)
        self.reloader = Reloader(folder, adjust, self._use_settings)
        self.listening: list[str] = []  # A line about each port.
        self.advice: list[str] = []  # Lines that tell the sysop how to call.
        self.on_close: list[Callable[[], object]] = []
        self._listeners: list[asyncio.Server] = []
        self._sweeper = Sweeper()

    async def _use_settings(self, settings: Settings) -> None:
        """Calls in progress have their own copy of the old settings, and keep it."""
        self.admission.rules = await asyncio.to_thread(AdmissionRules, settings)
        self.folder.settings = settings
        self.info = self.info._replace(baud=settings.baud, encoding=settings.encoding)
        limit_log(settings.log_kilobytes)

    @property
    def host_to_call(self) -> str:
        """The address at which somebody on this machine reaches the server."""
        host = self.folder.settings.host
        return {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)

    async def listen(
        self, what: str, port: int, factory: Callable[[], asyncio.BaseProtocol]
    ) -> int:
        """Return the port, which the system chooses if `port` is 0."""

        def make_protocol() -> asyncio.BaseProtocol:
            self._sweeper.note_connection(len(self.runtime.call_enders))
            protocol = factory()
            if isinstance(protocol, ListenerLine):
                protocol.when_up_to_date = self.reloader.when_up_to_date
            return protocol

        host = self.folder.settings.host
        try:
            with listening_on(port):
                listener = await self.runtime.loop.create_server(
                    make_protocol, host, port, backlog=_ACCEPTS_A_TURN
                )
        except (OSError, OverflowError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else error
            raise RampdoorError(f"cannot listen on {host} port {port}: {cause}") from None
        # asyncio accepts as many connections in one turn as its backlog says, which would pause
        # the callers. So asyncio is given a short backlog, and the kernel a long one.
        for listening in listener.sockets:
            with listening.dup() as same:
                same.listen(_BACKLOG)
        self._listeners.append(listener)
        self.ports.append(listener.sockets[0].getsockname()[1])
        shown_host = f"[{host}]" if ":" in host else host
        self.listening.append(f"Listening for {what} on {shown_host}:{self.ports[-1]}")
        return self.ports[-1]

    async def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        self.reloader.close()
        while self.on_close:
            self.on_close.pop()()
        await self.runtime.close(STOPPED, _SAVING_SECONDS)


# Makes a server listen for one kind of line.
Opener = Callable[[Server], Awaitable[None]]


async def open_telnet(server: Server, drop_file: str | None = None, nodes: int = 1) -> None:
    first_port = server.folder.settings.port
    telnet = partial(TelnetLine, server.runtime, server.admission)
    if drop_file is None:
        port = await server.listen("telnet", first_port, partial(telnet, lambda _: server.info))
        server.advice.append(f"Telnet:  telnet {server.host_to_call} {port}")
        return
    for number in range(1, nodes + 1):
        node = Node(number, drop_file, lambda: server.info)
        port = first_port and first_port + number - 1
        await server.listen(f"node {number}", port, partial(telnet, node.greet))


async def open_rlogin(server: Server) -> None:
    factory = partial(RloginLine, server.runtime, server.admission, lambda: server.info)
    await server.listen("rlogin", server.folder.settings.rlogin_port, factory)


async def serve(
    folder: DataFolder,
    app: App,
    info: CallInfo,
    openers: Sequence[Opener],
    *,
    with_command_line: Adjust,
) -> None:
    stop = asyncio.Event()
    on_signals("SIGTERM SIGINT SIGBREAK", stop.set)
    if not under_nohup():
        on_signals("SIGHUP", stop.set)
    app.hooks()
    _load_everything(folder)
    collect_seldom()
    folder.settings = _fit_to_descriptors(folder.settings)
    server = Server(folder, app, info, lambda read: _fit_to_descriptors(with_command_line(read)))
    try:
        for open_port in openers:
            await open_port(server)
        give_up_root()
        for hooks in app.hooks():
            if hooks.on_serving:
                hooks.on_serving(server.runtime)
        for line in server.listening:
            log.info("%s", line)
        data = f"Data is in {folder.path}. Ctrl-C stops the server."
        print(*server.listening, data, *server.advice, sep="\n", flush=True)
        await stop.wait()
    finally:
        await server.close()
    log.info("Stopped")
    await asyncio.sleep(_LAST_WORDS_SECONDS)


def _load_everything(folder: DataFolder) -> None:
    """A door loads most things late. A server loads them now, so that no caller waits."""
    for spec in GAMES.values():
        try:
            spec.make_ui(spec.rules("", {}), DrawOptions(folder.gallery)).draw(0)
        except Exception:
            log.exception("The game %s crashed as the server tried it", spec.name)
        if spec.coach:
            _ = spec.review_class
    for name in folder.gallery.contents:
        folder.gallery.picture(name)


def _fit_to_descriptors(settings: Settings) -> Settings:
    """Take all the open files that the system allows, and admit no more calls than they hold."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        room = max(1, allowed - RESERVED_DESCRIPTORS - WEB_REQUESTS * bool(settings.web_port))
        if allowed != resource.RLIM_INFINITY and room < settings.connections:
            settings = settings._replace(connections=room)
            warning = f"only {room} calls fit in this system's limit of {allowed} open files"
            log.warning("%s", warning)
            print(f"rampdoor: {warning}; raise it with ulimit -n or LimitNOFILE", file=sys.stderr)
    return settings


def collect_seldom() -> None:
    """In a crowd, even a collection of new objects takes 20 ms, and a frame leaves no cycles."""
    gc.freeze()
    gc.set_threshold(20_000, 3, 100)


class Sweeper:
    """asyncio and the libraries leave a cycle of objects behind each connection.

    Only a full collection frees those, and it takes longer the more calls there are. So a busy
    server lets more of them gather first.
    """

    def __init__(self) -> None:
        self._connections = 0

    def note_connection(self, calls: int) -> None:
        self._connections += 1
        if self._connections >= _CONNECTIONS_BETWEEN_SWEEPS + _MORE_FOR_EACH_CALL * calls:
            self._connections = 0
            gc.collect()
