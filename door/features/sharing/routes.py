"""What a link to a daily says when it unfurls in a message."""

import re
from contextlib import suppress
from functools import partial

from aiohttp import web

from door.features.tables.queries import public_score
from door.lines.web.site import Site
from door.lines.web.static_files import Preview
from door.store.database import StoreError
from door.store.job import Job, JobKind
from games.catalogue import GAMES
from games.words import counted


def add_routes(site: Site) -> None:
    site.previews.append(partial(_preview, site))


async def _preview(site: Site, request: web.Request) -> Preview | None:
    """The link only names a game. Its score comes from the store, so no link can boast."""
    if (spec := GAMES.get(request.query.get("daily", ""))) is None:
        return None
    if re.fullmatch("[0-9]{1,18}", game_id := request.query.get("result", "")):
        with suppress(StoreError):
            reading = Job(JobKind.READ, public_score, (int(game_id),))
            score = await site.server.runtime.result_of(reading)
            if score and score.daily and score.game == spec.name:
                return Preview(
                    f"{score.name}: {counted(score.score, 'point')} at the {spec.title} daily",
                    f"That was on {score.date}. Play today's deal, which is the same for everyone.",
                )
    return Preview(f"Today's {spec.title} daily", "One attempt, on the same deal for everyone.")
