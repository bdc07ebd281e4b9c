"""Who a request comes from, and whether the page that made it may call."""

from http import HTTPStatus

from aiohttp import web

from door.board.settings import Settings
from door.board.urls import ANY_ORIGIN, origin_of
from door.lines.addresses import Address, parse_address
from door.lines.web.connection import Gate, Refused


def forwarded_caller(request: web.BaseRequest, proxy: Address, gate: Gate) -> Address:
    """Each proxy adds its own client at the end. Anything before a stranger is only their word."""
    hops = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")
    caller = proxy
    while gate.is_proxy(caller) and any(hops):
        try:
            caller = parse_address(_without_port(hops.pop().strip()))
        except ValueError:
            words = "The proxy's X-Forwarded-For header holds something other than an address."
            raise Refused(HTTPStatus.BAD_REQUEST, words) from None
    return caller


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def check_origin(request: web.BaseRequest, settings: Settings) -> None:
    """Only a browser sends an Origin, and only a browser can be made to call by another site."""
    if (sent := request.headers.get("Origin")) is None or ANY_ORIGIN in settings.web_origins:
        return
    host = request.headers.get("Host", "")
    own_sites = map(origin_of, (settings.web_url, f"http://{host}", f"https://{host}"))
    origin = origin_of(sent)
    if origin is None or origin not in (*own_sites, *settings.web_origins):
        words = (
            f"Pages of {(origin or 'that site')[:100]} may not call. See the web_origins setting."
        )
        raise Refused(HTTPStatus.FORBIDDEN, words)
