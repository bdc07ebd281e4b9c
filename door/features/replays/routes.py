"""Links to replays."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from door.features.replays.flow import OpenRecord, open_record, watch_linked_game
from door.features.tables.queries import Score, public_score
from door.lines.web.site import Site
from door.lines.web.static_files import Preview
from door.store import calendar, dailies
from door.store.database import Database
from door.store.job import Job, JobKind
from games.catalogue import GAMES
from games.words import counted

# The game with this ID, and whether a guest may watch it at this time.
LookUp = Callable[[Database, int, float], tuple[Score | None, bool]]


def add_routes(site: Site) -> None:
    site.router.add_get("/replay/{id:[0-9]{1,18}}", partial(replay, site, _look_up, open_record))


async def replay(
    site: Site, look_up: LookUp, open_it: OpenRecord, request: web.Request
) -> web.StreamResponse:
    runtime = site.server.runtime
    reading = Job(JobKind.READ, look_up, (int(request.match_info["id"]), runtime.unix_time()))
    score, is_open = await runtime.result_of(reading)
    if score is None:
        raise web.HTTPNotFound(text="There is no such game to watch.\n")
    if not is_open:
        raise web.HTTPForbidden(
            text="No peeking! This daily is still in play. Come back when its day is over.\n"
        )
    title = f"{score.name}: {counted(score.score, 'point')} at {GAMES[score.game].title}"
    preview = Preview(title, f"Watch the game, from {score.date}, and then play it yourself.")
    return await site.visit(request, "../", preview, partial(watch_linked_game, open_it, score))


def _look_up(db: Database, game_id: int, now: float) -> tuple[Score | None, bool]:
    score, today = public_score(db, game_id), calendar.day_at(db, now)
    return score, bool(score) and dailies.record_to_watch(db, None, game_id, today) is not None
