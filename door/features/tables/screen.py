"""The high scores: every game's table, one period at a time."""

from collections.abc import Awaitable, Callable
from itertools import groupby

from ansi_art.canvas import Canvas
from ansi_art.widgets import key_line
from door.features.tables import queries as tables
from door.features.tables.picker import PICK_KEYS, TABLE_STEPS, ScorePicker
from door.features.tables.queries import Score, ScoreTable
from door.features.tables.rows import LEGEND, note_row
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS


class Scores(Screen[Score | None]):
    """Closes with a score to watch, or with None."""

    is_list = True

    def __init__(self, call: Call, tables: list[ScoreTable]) -> None:
        super().__init__(call)
        by_period = groupby(tables, key=lambda table: table.period)
        self._pages = [ScorePicker(list(page)) for _, page in by_period]
        self._page = 0

    def press(self, key: str) -> None:
        if key in TABLE_STEPS:
            if not self._pages[self._page].jump(TABLE_STEPS[key]):
                self._turn_page(TABLE_STEPS[key])
        elif key in ("n", "N"):
            self._turn_page(1)
        elif key.lower() in LEAVE_KEYS:
            self.close(None)
        elif score := self._pages[self._page].press(key):
            self.close(score)

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        self._pages[self._page].enter_from(step)

    def draw(self) -> Canvas:
        canvas, picker = self.call.gallery.page("scoreboard"), self._pages[self._page]
        picker.draw(canvas, 5, 16)
        if any(score.mark for table in picker.tables for score in table.scores):
            canvas.put(0, 21, note_row(LEGEND))
        key_line(canvas, f"[Left] [Right] or [Tab] next table  {PICK_KEYS}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines = self._pages[self._page].describe()
        heading = f"High scores. Page {self._page + 1} of {len(self._pages)}."
        return [heading, *lines, "N for the next tables, Enter when done."]


async def browse_scores(call: Call, on_choice: Callable[[Call, Score], Awaitable[None]]) -> None:
    reading = call.jobs.read(tables.current_tables, call.clock.today, call.settings.bulletin_length)
    if found := await call.or_else(reading, None):
        screen = Scores(call, found)
        while score := await screen:
            await on_choice(call, score)
