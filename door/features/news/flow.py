"""Reading the news, and being shown the sysop's announcements."""

from contextlib import suppress
from textwrap import wrap

from ansi_art.glyphs import safe_text
from door.board import time_zone
from door.features.news import announcements
from door.features.news.announcements import Announcement
from door.features.news.events import recent_events
from door.features.news.rows import day_name
from door.features.news.screen import News
from door.session.call import Call
from door.ui.page import Verbatim, message_page

_WIDTH, _ROWS = 73, 7  # This is the room inside a message's frame.


async def read_news(call: Call) -> None:
    events = await call.or_else(call.jobs.read(recent_events, call.clock.today), None)
    if events is not None:
        await News(call, events)


async def show_announcements(call: Call) -> None:
    jobs, unseen = call.jobs.with_options(timeout=0), []
    # Nobody is kept from playing by a locked store or a fault here. The store's worker logs both.
    with suppress(Exception):
        unseen = await jobs.read(announcements.unseen, call.player, call.clock.unix_time)
    for announcement in unseen:
        if call.player:
            call.jobs.write(announcements.mark_seen, call.player, announcement.id)
        await message_page(call, *_lines(announcement))


def _lines(announcement: Announcement) -> list[str]:
    heading = f"[From the sysop], {day_name(time_zone.day_of(announcement.time))}"
    text = [Verbatim(line) for line in wrap(safe_text(announcement.text), _WIDTH)]
    return [heading, "", *text] if len(text) + 2 <= _ROWS else [heading, *text]
