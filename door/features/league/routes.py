"""The league's page, its replay links, and the route at which a hub takes syncs."""

import asyncio
from collections.abc import Sequence
from functools import cached_property, partial
from html import escape
from http import HTTPStatus

from aiohttp import web

from door.features.league.envelope import HEADER
from door.features.league.flow import open_record
from door.features.league.hub.service import Hub
from door.features.league.lease import is_due
from door.features.league.packets import DayTable
from door.features.league.rows import MONTH, champions, day_table, standings
from door.features.league.view import Link, as_score, look_up, read_view, record_to_watch
from door.features.replays.routes import replay
from door.features.tables.rows import NOBODY_YET
from door.lines.server import Server
from door.lines.web import limits
from door.lines.web.pages import Cached, Refused, page_response
from door.lines.web.site import Site
from door.store.dailies import is_hub, is_in_league
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.store.job import Job, JobKind
from door.ui import web_page as page
from door.ui.table import Table
from door.ui.web_page import Column, Row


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


def league_page(db: Database, now: float, folder: DataFolder) -> bytes | None:
    if (view := read_view(db, now)) is None:
        return None
    players, boards = standings(view.report)
    champion_players, champion_boards = champions(view.report)
    tables = [
        *(_table(day_table(table)) for table in view.open_tables()),
        _table(players),
        _table(boards, "Board"),
        _table(champion_players),
        _table(champion_boards, "Board"),
    ]
    if closed := view.closed_tables():
        tables.append(page.note("The best games of past days. Underlined scores link to replays."))
    for table in closed:
        tables.append(_table(day_table(table), links=_links(db, table, view.today)))
    parts = [page.button("./", "Play"), page.note(view.state(now)), *filter(None, tables)]
    if view.link is Link.WORKING and not any(tables):
        parts.append(page.note(NOBODY_YET))
    parts.append(page.linked_note("scores", "This board's own high scores"))
    art = folder.gallery.picture("league")
    return page.web_page(folder.settings.board_name, "league", art, parts)


def _links(db: Database, table: DayTable, today: str) -> list[str]:
    """For each place, the address of its replay, or nothing if a guest may not watch it."""
    scores = [as_score(table, place) for place in table.places]
    return [
        f"replay/league-{score.id}" if record_to_watch(db, None, score, today) else ""
        for score in scores
    ]


def _table(table: Table, who: str = "Player", links: Sequence[str] = ()) -> str:
    """An empty table is left out."""
    if not table.rows:
        return ""
    points, *others = (column.heading for column in table.columns)
    columns = [Column(who, "name"), Column(points, "points")]
    columns += (Column(name, "date" if name == MONTH else "number") for name in others)
    rows = []
    for line, url in zip(table.rows, links or [""] * len(table.rows), strict=True):
        score, *figures = line.figures
        first = page.link(url, str(score)) if url else score
        rest = (page.day(each) if isinstance(each, str) else each for each in figures)
        rows.append(Row(line.rank, (page.text(line.name), first, *rest)))
    return page.table(escape(table.title), table.colour, columns, rows)
