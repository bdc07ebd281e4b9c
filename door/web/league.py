"""The league's routes. They load the league's code only once this board is in a league."""

import asyncio
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING

from aiohttp import web

from door.lines.server import Server
from door.store.dailies import is_hub, is_in_league
from door.store.job import Job, JobKind
from door.web import limits
from door.web.connection import Refused
from door.web.scores import Cached, page_response

if TYPE_CHECKING:
    from door.league.hub.service import Hub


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
        from door.league.lease import is_due
        from door.league.page import league_page

        runtime = self._server.runtime
        # On a quiet night, no call or request has opened the new day. Any write starts a sync.
        if await runtime.result_of(Job(JobKind.READ, is_due, (runtime.unix_time(),))):
            runtime.publish_soon()
        reading = Job(JobKind.READ, league_page, (runtime.unix_time(), runtime.folder))
        return await runtime.result_of(reading)

    @cached_property
    def _hub(self) -> "Hub":
        from door.league.hub.service import Hub

        hub = Hub(self._server.runtime)
        self._server.on_close.append(hub.close)
        return hub

    async def sync(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > limits.BODY_BYTES:
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large.")
        if not await self._server.runtime.result_of(Job(JobKind.READ, is_hub)):
            raise web.HTTPNotFound(text="This board is not the hub of a league.\n")
        from door.league.envelope import HEADER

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
