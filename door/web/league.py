"""The league's routes. They load the league's code only once this board has become a hub."""

import asyncio
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING

from aiohttp import web

from door.lines.server import Server
from door.store.dailies import is_hub
from door.store.job import Job, JobKind
from door.web import limits
from door.web.connection import Refused

if TYPE_CHECKING:
    from door.league.hub.service import Hub


class LeagueRoutes:
    def __init__(self, server: Server) -> None:
        self._server = server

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
