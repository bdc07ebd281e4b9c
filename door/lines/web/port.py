"""Opens the web port: its routes, and what is done for every request."""

import logging
from collections.abc import Iterable
from functools import cache, partial
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from door.board.log import log
from door.lines.addresses import address_group
from door.lines.server import Server
from door.lines.web import limits
from door.lines.web.callers import forwarded_caller
from door.lines.web.calls import Calls
from door.lines.web.connection import Gate, Refused, WebConnection, connection_of
from door.lines.web.path_prefix import DoubledSlash
from door.lines.web.site import AddRoutes, Site
from door.lines.web.static_files import StaticFiles
from door.store.database import StoreError

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


async def open_web(server: Server, routes: Iterable[AddRoutes]) -> None:
    # aiohttp would log a traceback for each malformed request. Our own crashes are logged below.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    gate, static_files = Gate(server), StaticFiles()
    calls = Calls(server, static_files)
    app = web.Application(middlewares=[_guard(gate)], client_max_size=limits.BODY_BYTES)
    app.on_response_prepare.append(_begin_answer)
    app.router.add_get("/", calls.play)
    app.router.add_get("/telnet", calls.telnet)
    for add_routes in routes:
        add_routes(Site(app.router, server, calls))
    app.router.add_get("/static/{name}", static_files.file)
    app.router.register_resource(DoubledSlash(app.router))
    runner = web.AppRunner(app, access_log=None, auto_decompress=False, lingering_time=0)
    await runner.setup()
    assert runner.server is not None
    settings = server.folder.settings
    port = await server.listen(
        "browsers", settings.web_port, partial(WebConnection, gate, runner.server)
    )
    server.on_close.append(gate.close)
    host = server.host_to_call
    local_url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    server.advice.append(f"Browser: {settings.web_url or local_url}")


def _guard(gate: Gate) -> Middleware:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        connection = connection_of(request)
        connection.request_has_come()
        try:
            _identify_caller(request, gate)
            return await handler(request)
        except Refused as refusal:
            gate.server.runtime.call_log.refused(address_group(connection.caller), str(refusal))
            return web.Response(status=refusal.status, text=f"{refusal}\n")
        except StoreError:
            words = "The scores cannot be reached just now. Please try again.\n"
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE, text=words)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            log.exception("The web request for %r crashed", request.path[:100])
            raise

    return guard


def _identify_caller(request: web.Request, gate: Gate) -> None:
    connection = connection_of(request)
    if gate.is_proxy(connection.peer):
        connection.caller = forwarded_caller(request, connection.peer, gate)
        gate.enter(connection, connection.caller)
        gate.check(connection.caller)
    elif connection.peer.is_loopback and "X-Forwarded-For" in request.headers:
        _warn_of_unlisted_proxy()


@cache
def _warn_of_unlisted_proxy() -> None:
    log.warning(
        "A proxy on this machine is not in web_proxies, so all its callers count as one address"
    )


async def _begin_answer(request: web.Request, response: web.StreamResponse) -> None:
    connection_of(request).begin_answer()
    response.headers["Server"] = "Rampdoor"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.status != HTTPStatus.SWITCHING_PROTOCOLS:
        response.force_close()
        response.headers["Connection"] = "close"
