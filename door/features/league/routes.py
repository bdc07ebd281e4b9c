"""The league's page, its replay links, and the route at which a hub takes syncs."""

import asyncio
from functools import cached_property, partial
from http import HTTPStatus

from aiohttp import web

from door.features.league.envelope import HEADER
from door.features.league.flow import open_record
from door.features.league.hub.service import Hub
from door.features.league.lease import is_due
from door.features.league.page import league_page
from door.features.league.replays import look_up
from door.features.replays.routes import replay
from door.lines.server import Server
from door.lines.web import limits
from door.lines.web.connection import Refused
from door.lines.web.pages import Cached, page_response
from door.lines.web.site import Site
from door.store.dailies import is_hub, is_in_league
from door.store.job import Job, JobKind


class LeagueRoutes:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._page = Cached(self._make_page)
        server.on_close.append(self._page.close)

    async def page(self, request: web.Request) -> web.Response:
        if not await self._server.runtime.result_of(Job(JobKind.READ, is_in_league)):
            raise web.HTTPNotFound(text="This board is not in a league.\n")
        return page_response(await self._page.get())

    async def _make_page(self) -> bytes | None:
        runtime = self._server.runtime
        # On a quiet night, no call or request has opened the new day. Any write starts a sync.
        if await runtime.result_of(Job(JobKind.READ, is_due, (runtime.unix_time(),))):
            runtime.publish_soon()
        reading = Job(JobKind.READ, league_page, (runtime.unix_time(), runtime.folder))
        return await runtime.result_of(reading)

    @cached_property
    def _hub(self) -> Hub:
        hub = Hub(self._server.runtime)
        self._server.on_close.append(hub.close)
        return hub

    async def sync(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > limits.BODY_BYTES:
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large.")
        if not await self._server.runtime.result_of(Job(JobKind.READ, is_hub)):
            raise web.HTTPNotFound(text="This board is not the hub of a league.\n")
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                body = await request.read()
        except TimeoutError:
            raise Refused(HTTPStatus.REQUEST_TIMEOUT, "The request took too long.") from None
        except web.RequestPayloadError:
            raise Refused(HTTPStatus.BAD_REQUEST, "The request is malformed.") from None
        status, reply, signature = await self._hub.reply_to(request.headers.get(HEADER, ""), body)
        if not signature:
            raise Refused(HTTPStatus(status), f"league: {reply.decode().strip()}")
        return web.Response(status=status, body=reply, headers={HEADER: signature})


def add_routes(site: Site) -> None:
    routes = LeagueRoutes(site.server)
    site.router.add_get("/league", routes.page)
    site.router.add_post("/league/sync", routes.sync)
    league_replay = partial(replay, site, look_up, open_record)
    site.router.add_get("/replay/league-{id:[0-9]{1,18}}", league_replay)
