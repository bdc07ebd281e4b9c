"""The news, a page at a time."""

from itertools import groupby

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN
from ansi_art.widgets import key_line
from door.features.news.events import Event
from door.features.news.rows import NO_NEWS, day_name, news_rows
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS

_TOP, _ROWS = 5, 16
_PAGE_STEPS = {"right": 1, "down": 1, "tab": 1, "n": 1, "left": -1, "up": -1}


def _in_pages(events: list[Event]) -> list[list[Event]]:
    pages: list[list[Event]] = [[]]
    for event in events:
        if pages[-1] and len(news_rows([*pages[-1], event])) > _ROWS:
            pages.append([])
        pages[-1].append(event)
    return pages


class News(Screen[None]):
    def __init__(self, call: Call, events: list[Event]) -> None:
        super().__init__(call)
        self._pages, self._page = _in_pages(events), 0

    def press(self, key: str) -> None:
        if step := _PAGE_STEPS.get(key.lower()):
            self._page = (self._page + step) % len(self._pages)
        elif key.lower() in LEAVE_KEYS:
            self.close(None)

    def _page_number(self) -> str:
        return f"Page {self._page + 1} of {len(self._pages)}" if len(self._pages) > 1 else ""

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("news")
        if events := self._pages[self._page]:
            canvas.stamp(0, _TOP, news_rows(events)[:_ROWS])
        else:
            canvas.centre(12, cells(NO_NEWS, CYAN))
        page = self._page_number()
        key_line(canvas, f"{page}  [Left] [Right] turn  [Enter] done" if page else "[Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines: list[str] = []
        for day, events in groupby(self._pages[self._page], key=lambda event: event.day):
            lines += f"{day_name(day)}:", *(event.text for event in events)
        page = self._page_number()
        prompt = f"{page}. N for the next page, Enter when done." if page else "Enter when done."
        return ["News.", *(lines or [NO_NEWS]), prompt]
