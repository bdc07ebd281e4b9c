"""Who a request comes from, and whether the page that made it may call."""

from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from door.board.log import log
from door.board.settings import Settings
from door.board.urls import ANY_ORIGIN, origin_of
from door.lines.addresses import Address, is_loopback, is_this_machine, parse_address
from door.lines.admission import AdmissionRules
from door.lines.web.pages import Refused

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")
_PRIVATE_SCHEMES = {"https", "wss"}  # Traefik says wss for a WebSocket.


class WebCaller(NamedTuple):
    address: Address
    gateway: bool = False
    is_local: bool = False
    encrypted: bool = False


CALLER = web.RequestKey("caller", WebCaller)


def caller_of(request: web.BaseRequest, rules: AdmissionRules) -> WebCaller:
    """A proxy is believed if it is in `web_proxies`, or on this machine."""
    if request.transport is None or not request.remote:
        raise ConnectionResetError
    peer = parse_address(request.remote)
    is_listed, is_here = peer in rules.proxies, is_this_machine(peer, request.transport)
    if not (is_listed or (is_here and _came_from_elsewhere(request, rules.settings))):
        return WebCaller(peer, gateway=peer in rules.gateways, is_local=is_here)
    address = _forwarded_address(request, rules)
    if address is None:
        _warn_of_silent_proxy(peer)
        return WebCaller(peer, encrypted=_is_encrypted(request))
    # A proxy that adds no address passes on whichever the caller made up. So it takes a proxy that
    # the sysop has vouched for to name a gateway, and none can name this machine.
    gateway = is_listed and address in rules.gateways and not address.is_loopback
    return WebCaller(address, gateway=gateway, encrypted=_is_encrypted(request))


def _came_from_elsewhere(request: web.BaseRequest, settings: Settings) -> bool:
    """A proxy may add no header. It then shows only by a public name for the site."""
    if any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers):
        return True
    urls = settings.web_url, request.headers.get("Origin"), f"//{request.host}"
    own_address = request.remote
    with suppress(ValueError):
        hosts = [urlsplit(url).hostname or "" for url in urls if url]
        return not all(is_loopback(host) or host == own_address for host in hosts)
    return True


def _forwarded_address(request: web.BaseRequest, rules: AdmissionRules) -> Address | None:
    """Each proxy adds its own client at the end. Anything before a stranger is only their word."""
    hops = (
        _listed(request, "X-Forwarded-For")
        or [hop.get("for", "") for hop in request.forwarded]
        or _listed(request, "X-Real-IP")
    )
    address = None
    while any(hops) and (address is None or address in rules.proxies):
        try:
            address = parse_address(_without_port(hops.pop()))
        except ValueError:
            words = "The proxy's header for the caller holds something other than an address."
            raise Refused(HTTPStatus.BAD_REQUEST, words) from None
    return address


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _is_encrypted(request: web.BaseRequest) -> bool:
    schemes = _listed(request, "X-Forwarded-Proto") or [
        hop.get("proto", "") for hop in request.forwarded
    ]
    # Apache does not say, but a page that came over TLS can open no socket without it.
    schemes = [each for each in schemes if each] or [
        request.headers.get("Origin", "").partition(":")[0]
    ]
    return all(scheme.lower() in _PRIVATE_SCHEMES for scheme in schemes)


def _listed(request: web.BaseRequest, header: str) -> list[str]:
    return [item.strip() for line in request.headers.getall(header, []) for item in line.split(",")]


@cache
def _warn_of_silent_proxy(proxy: Address) -> None:
    log.warning("Web requests from %s with no X-Forwarded-For all count as one caller's", proxy)


def check_origin(request: web.BaseRequest, settings: Settings) -> None:
    """Only a browser sends an Origin, and only a browser can be made to call by another site."""
    if (sent := request.headers.get("Origin")) is None or ANY_ORIGIN in settings.web_origins:
        return
    origin = origin_of(sent)
    if origin is None or origin not in (*_own_sites(request, settings), *settings.web_origins):
        words = (
            f"Pages of {(origin or 'that site')[:100]} may not call. See the web_origins setting."
        )
        raise Refused(HTTPStatus.FORBIDDEN, words)


def own_origin(request: web.BaseRequest, settings: Settings) -> str | None:
    """The request's Origin, if that is this site itself, and has TLS if the site has."""
    origin = origin_of(request.headers.get("Origin", ""))
    if origin is None or origin not in _own_sites(request, settings):
        return None
    has_tls = request[CALLER].encrypted or settings.web_url.startswith("https:")
    return origin if origin.startswith("https:") or not has_tls else None


def _own_sites(request: web.BaseRequest, settings: Settings) -> list[str | None]:
    host = request.headers.get("Host", "")
    return [origin_of(url) for url in (settings.web_url, f"http://{host}", f"https://{host}")]
