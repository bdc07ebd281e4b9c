"""The routes that lead to the driver: the game, a replay, and telnet inside a WebSocket."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from door.flow.high_scores import open_record
from door.flow.replay_link import OpenRecord, watch_linked_game
from door.lines.listener import ListenerLine
from door.lines.server import Server
from door.lines.telnet import TelnetLine
from door.store import calendar, dailies, tables
from door.store.database import Database
from door.store.job import Job, JobKind
from door.store.tables import Score
from door.web.browser_line import BrowserLine
from door.web.callers import check_origin
from door.web.connection import connection_of
from door.web.socket_transport import carry_call
from door.web.static_files import StaticFiles
from games.catalogue import GAMES
from games.words import counted

_NO_SUCH_GAME = "There is no such game to watch.\n"


class GamePages:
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

    async def replay(self, request: web.Request) -> web.StreamResponse:
        return await self._replay(request, _look_up, open_record)

    async def league_replay(self, request: web.Request) -> web.StreamResponse:
        if not await self._server.runtime.result_of(Job(JobKind.READ, dailies.is_in_league)):
            raise web.HTTPNotFound(text=_NO_SUCH_GAME)
        from door.league import flow, replays

        return await self._replay(request, replays.look_up, flow.open_record)

    async def _replay(
        self,
        request: web.Request,
        look_up: Callable[[Database, int, float], tuple[Score | None, bool]],
        open_it: OpenRecord,
    ) -> web.StreamResponse:
        runtime = self._server.runtime
        reading = Job(JobKind.READ, look_up, (int(request.match_info["id"]), runtime.unix_time()))
        score, is_open = await runtime.result_of(reading)
        if score is None:
            raise web.HTTPNotFound(text=_NO_SUCH_GAME)
        if not is_open:
            raise web.HTTPForbidden(
                text="No peeking! This daily is still in play. Come back when its day is over.\n"
            )
        if not _wants_socket(request):
            title = f"{score.name}: {counted(score.score, 'point')} at {GAMES[score.game].title}"
            return self._static_files.page("../", title)
        flow = partial(watch_linked_game, open_it, score)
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


def _look_up(db: Database, game_id: int, now: float) -> tuple[Score | None, bool]:
    """The game, and whether a guest may watch it."""
    score, today = tables.public_score(db, game_id), calendar.day_at(db, now)
    return score, bool(score) and dailies.record_to_watch(db, None, game_id, today) is not None
