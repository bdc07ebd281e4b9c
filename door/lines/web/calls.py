"""The routes that lead to the driver: the page, and telnet inside a WebSocket."""

from collections.abc import Callable

from aiohttp import web

from door.lines.listener import ListenerLine
from door.lines.server import Server
from door.lines.telnet import TelnetLine
from door.lines.web.browser_line import BrowserLine
from door.lines.web.callers import check_origin
from door.lines.web.connection import connection_of
from door.lines.web.socket_transport import carry_call
from door.lines.web.static_files import StaticFiles
from door.session.call import Call
from door.session.session import Flow


class Calls:
    """A page's own address is also that of its WebSocket."""

    def __init__(self, server: Server, static_files: StaticFiles) -> None:
        self._server, self._static_files = server, static_files

    async def play(self, request: web.Request) -> web.StreamResponse:
        if not _wants_socket(request):
            return self._static_files.page(
                "./", self._server.folder.settings.board_name or "Rampdoor"
            )
        line = BrowserLine(self._server, encrypted=self._is_encrypted(request))
        return await self._carry(request, line)

    async def visit(
        self, request: web.Request, root: str, title: str, flow: Callable[[Call], Flow]
    ) -> web.StreamResponse:
        """The page, with a flow of its own. `root` is the relative way from it to the top."""
        if not _wants_socket(request):
            return self._static_files.page(root, title)
        return await self._carry(
            request, BrowserLine(self._server, encrypted=False, make_flow=flow)
        )

    async def telnet(self, request: web.Request) -> web.StreamResponse:
        if not _wants_socket(request):
            raise web.HTTPBadRequest(text="This is a WebSocket for a client such as fTelnet.\n")
        server, encrypted = self._server, self._is_encrypted(request)
        line = TelnetLine(
            server.runtime,
            server.admission,
            lambda _: server.info._replace(line="web-telnet", encrypted=encrypted),
        )
        return await self._carry(request, line)

    def _is_encrypted(self, request: web.Request) -> bool:
        is_proxy = connection_of(request).peer in self._server.admission.rules.proxies
        return is_proxy and request.headers.get("X-Forwarded-Proto") == "https"

    async def _carry(self, request: web.Request, line: ListenerLine) -> web.StreamResponse:
        check_origin(request, self._server.folder.settings)
        return await carry_call(request, line)


def _wants_socket(request: web.Request) -> bool:
    return request.headers.get("Upgrade", "").lower() == "websocket"
