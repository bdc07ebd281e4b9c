"""What the web port allows to a stranger."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from door.lines.addresses import address_group, is_this_machine, parse_address
from door.lines.admission import BANNED_ADDRESS, WEB_REQUESTS, AdmissionRules
from door.lines.server import Server
from door.lines.web.callers import CALLER, caller_of
from door.lines.web.pages import Refused

HEADERS, HEADER_BYTES = 64, 16_384  # aiohttp itself stops at 8 KiB for each.
BODY_BYTES = 512 * 1024  # Only a league's members send a body.
REQUEST_SECONDS = 10
OPEN_REQUESTS, OPEN_REQUESTS_PER_ADDRESS = WEB_REQUESTS, 20


def bans_and_rates(server: Server) -> Middleware:
    counts = RequestCounts()

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        await server.reloader.up_to_date()  # The sysop may have just made or lifted a ban.
        rules = server.admission.rules
        caller = request[CALLER] = caller_of(request, rules)
        if caller.address in rules.banned:
            raise Refused(HTTPStatus.FORBIDDEN, BANNED_ADDRESS)
        limit, now = rules.settings.web_requests_per_minute, server.runtime.loop.time()
        if not (caller.gateway or counts.take(address_group(caller.address), limit, now)):
            words = "Too many requests from your address. Please wait a minute."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, words)
        if sum(len(name + value) for name, value in request.raw_headers) > HEADER_BYTES:
            raise Refused(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too large.")
        return await handler(request)

    return middleware


class RequestCounts:
    """How many requests each address has made in this minute."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def take(self, address: str, limit: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute = minute
            self._counts.clear()
        self._counts[address] += 1
        return self._counts[address] <= limit


def make_room(requests: Iterable[web.RequestHandler], rules: AdmissionRules) -> None:
    """aiohttp accepts without limit, and unfinished requests hold descriptors and memory.

    The address that has the most of them gives up its oldest.
    """
    by_peer: defaultdict[str, list[asyncio.Transport]] = defaultdict(list)
    for request in requests:
        if request.transport and not request.transport.is_closing() and request.peername:
            by_peer[request.peername[0]].append(request.transport)
    for peer, transports in by_peer.items():
        if len(transports) > OPEN_REQUESTS_PER_ADDRESS:
            address = parse_address(peer)
            brings_many = address in rules.gateways or address in rules.proxies
            if not (brings_many or is_this_machine(address, transports[0])):
                while len(transports) > OPEN_REQUESTS_PER_ADDRESS:
                    transports.pop(0).abort()
    for _ in range(OPEN_REQUESTS - 1, sum(map(len, by_peer.values()))):
        max(by_peer.values(), key=len).pop(0).abort()
