"""The routes that lead to a call, and the web port as a feature sees it when it adds its own."""

import json
from collections.abc import Awaitable, Callable

from aiohttp import WSMsgType, web

from door.lines.addresses import address_group
from door.lines.server import Server
from door.lines.web.callers import CALLER, check_origin
from door.lines.web.cookie import browser_name, cookie_of
from door.lines.web.socket_line import BrowserLine, SocketLine, TelnetSocketLine
from door.lines.web.static_files import Preview, StaticFiles
from door.session.browser import Browser
from door.session.call import Call
from door.session.session import Flow


class Site:
    """A page's own address is also that of its WebSocket."""

    def __init__(self, router: web.UrlDispatcher, server: Server) -> None:
        self.router, self.server = router, server
        self.calls: set[web.RequestHandler] = set()  # The connections that carry one.
        # Each may say what a link to the top page is about, from its query.
        self.previews: list[Callable[[web.Request], Awaitable[Preview | None]]] = []
        self._static_files = StaticFiles(server.folder)
        router.add_get("/", self._play)
        router.add_get("/telnet", self._telnet)
        router.add_get("/static/{name}", self._static_files.file)

    async def visit(
        self,
        request: web.Request,
        root: str,
        preview: Preview | None,
        flow: Callable[[Call], Flow] | None,
    ) -> web.StreamResponse:
        """The page, with this flow or a whole call. `root` is the relative way to the top."""
        if not _wants_socket(request):
            return self._static_files.page(root, preview)
        return await self._carry(request, BrowserLine, flow)

    async def _play(self, request: web.Request) -> web.StreamResponse:
        preview = None
        for describe in () if _wants_socket(request) else self.previews:
            preview = preview or await describe(request)
        return await self.visit(request, "./", preview, None)

    async def _telnet(self, request: web.Request) -> web.StreamResponse:
        if not _wants_socket(request):
            raise web.HTTPBadRequest(text="This is a WebSocket for a client such as fTelnet.\n")
        return await self._carry(request, TelnetSocketLine, None)

    async def _carry(
        self, request: web.Request, kind: type[SocketLine], flow: Callable[[Call], Flow] | None
    ) -> web.WebSocketResponse:
        server, caller = self.server, request[CALLER]
        check_origin(request, server.folder.settings)
        if request.method != "GET":  # aiohttp would open a socket for HEAD too.
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        line, address = kind(server.runtime, request), address_group(caller.address)
        browser = self._browser(request, line) if kind is BrowserLine and flow is None else None
        await line.socket.prepare(request)
        if reason := server.admission.admit(caller.address, caller.gateway):
            server.runtime.call_log.refused(address, reason)
            await line.refuse(reason)
            return line.socket
        info = server.info._replace(
            address=address,
            gateway=caller.gateway,
            is_local=caller.is_local,
            encrypted=caller.encrypted,
            browser=browser,
            linked_daily=request.query.get("daily", ""),
        )
        self.calls.add(request.protocol)
        try:
            await line.carry(info, flow)
        finally:
            self.calls.remove(request.protocol)
            server.admission.leave(caller.address)
        return line.socket

    def _browser(self, request: web.Request, line: SocketLine) -> Browser | None:
        if (cookie := cookie_of(request, self.server.folder.settings)) is None:
            return None
        cookie.renew(line.socket)

        def tell_page(news: dict[str, object]) -> None:
            line.post(WSMsgType.TEXT, json.dumps({"browser": news}).encode())

        is_back = "back" in request.query
        return Browser(browser_name(request), cookie.key, is_back=is_back, tell_page=tell_page)


AddRoutes = Callable[[Site], None]


def _wants_socket(request: web.Request) -> bool:
    return request.headers.get("Upgrade", "").lower() == "websocket"
