"""Opens the web port, which is an aiohttp application."""

import logging
from collections.abc import Iterable
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from door.board.log import log
from door.lines.addresses import address_group
from door.lines.server import Server
from door.lines.web import limits
from door.lines.web.callers import CALLER
from door.lines.web.pages import Refused, refusal_page
from door.lines.web.path_prefix import DoubledSlash
from door.lines.web.site import AddRoutes, Site
from door.session.endings import CRASHED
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
    app = web.Application(
        middlewares=[_refusals(server), limits.bans_and_rates(server)],
        client_max_size=limits.BODY_BYTES,
    )
    app.on_response_prepare.append(_add_headers)
    site = Site(app.router, server)
    for add_routes in routes:
        add_routes(site)
    app.router.register_resource(DoubledSlash(app.router))
    runner = web.AppRunner(
        app,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=limits.REQUEST_SECONDS,  # It also limits the wait for the first request.
        lingering_time=0,
        max_headers=limits.HEADERS,
    )
    await runner.setup()
    http = runner.server
    assert http is not None

    def requests() -> list[web.RequestHandler]:
        return [each for each in http.connections if each not in site.calls]

    def accept() -> web.RequestHandler:
        limits.make_room(requests(), server.admission.rules)
        return http()

    def drop_requests() -> None:
        for each in requests():
            each.force_close()

    settings = server.folder.settings
    port = await server.listen("browsers", settings.web_port, accept)
    server.on_close.append(drop_requests)
    host = server.host_to_call
    local_url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    server.advice.append(f"Browser: {settings.web_url or local_url}")


def _refusals(server: Server) -> Middleware:
    """Whatever goes wrong, a program gets a line of text and a browser gets a page."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await _answer(server, request, handler)
        wants_page = "text/html" in request.headers.get("Accept", "")
        if response.status >= HTTPStatus.BAD_REQUEST and wants_page:
            assert isinstance(response, web.Response)
            return refusal_page(response, request, server.folder)
        return response

    return middleware


async def _answer(server: Server, request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPError as error:
        return web.Response(status=error.status, text=error.text, headers=error.headers)
    except Refused as refusal:
        address = address_group(request[CALLER].address) if CALLER in request else request.remote
        server.runtime.call_log.refused(address or "", str(refusal))
        return web.Response(status=refusal.status, text=f"{refusal}\n")
    except StoreError:
        words = "The scores cannot be reached just now. Please try again.\n"
        return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE, text=words)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        log.exception("The web request for %r crashed", request.path[:100])
        return web.Response(status=HTTPStatus.INTERNAL_SERVER_ERROR, text=f"{CRASHED.told}\n")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = "Rampdoor"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.status != HTTPStatus.SWITCHING_PROTOCOLS:
        # One request to a connection, so that a burst of them cannot hold up the callers.
        response.force_close()
        response.headers["Connection"] = "close"
