"""Reading the news, and being shown the sysop's announcements."""

from contextlib import suppress
from functools import partial
from itertools import groupby

from ansi_art.canvas import Size
from ansi_art.colours import CYAN
from door.board import time_zone
from door.features.news import announcements
from door.features.news.announcements import Announcement
from door.features.news.events import Event, recent_events
from door.features.news.rows import NO_NEWS, day_name, news_rows
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import ANY, Gap, Picture, Text, Verbatim
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.questions import message_page

_OTHER_ROWS = 8  # The art, the line of keys and the status line.


class News(Page[None]):
    art, title = "news", "News."

    def __init__(self, call: Call, events: list[Event]) -> None:
        super().__init__(call)
        self._events, self._page = events, 0
        self._pages_by_size: dict[Size, list[list[Event]]] = {}

    @property
    def _pages(self) -> list[list[Event]]:
        size = self.call.terminal.display.size
        if (pages := self._pages_by_size.get(size)) is None:
            pages = self._pages_by_size[size] = [[]]
            for event in self._events:
                if (
                    pages[-1]
                    and len(news_rows([*pages[-1], event], size.width)) > size.height - _OTHER_ROWS
                ):
                    pages.append([])
                pages[-1].append(event)
        return pages

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)

    def body(self) -> Body:
        if not (events := self._pages[self._page % len(self._pages)]):
            return [Text(NO_NEWS, CYAN)]
        words: list[str] = []
        for day, of_day in groupby(events, key=lambda event: event.day):
            words += f"{day_name(day)}:", *(event.text for event in of_day)
        return Picture(partial(news_rows, events), words), Gap(ANY)

    def keys(self) -> Keys:
        if len(self._pages) == 1:
            return [self.leave(None)]
        return [
            f"Page {self._page % len(self._pages) + 1} of {len(self._pages)}",
            Action("left", "turn", partial(self._turn, -1), also=("up",)),
            Action(
                "right", "turn", partial(self._turn, 1), also=("n", "down", "tab"), button="next"
            ),
            self.leave(None),
        ]

    takes_wheel = True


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
        # A guest who signs in has seen some already.
        if announcement.id not in call.announcements_seen:
            call.announcements_seen.add(announcement.id)
            await message_page(call, *_lines(announcement))


def _lines(announcement: Announcement) -> list[str]:
    heading = f"[From the sysop], {day_name(time_zone.day_of(announcement.time))}"
    return [heading, "", Verbatim(announcement.text)]
