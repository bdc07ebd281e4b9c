"""The closed days' best games, from which the caller can pick one to watch or race."""

from typing import NamedTuple

from ansi_art.canvas import WIDTH, Canvas, cells
from door.features.league.listings import day_listing
from door.features.league.packets import DayTable
from door.features.league.screens.frame import HEIGHT, TOP, LeagueScreen, Tab
from door.features.league.view import OwnGames, View, as_score
from door.features.tables.picker import PICK_KEYS, ROW_STEPS, ChosenToRace, clicked_row, row_key
from door.session.call import Call
from games.words import counted

_NONE_YET = "None yet. A day's best games appear here when it has closed."


class _Page(NamedTuple):
    first: int  # This many games are on the pages before it.
    tables: list[DayTable]


def _in_pages(tables: list[DayTable]) -> list[_Page]:
    pages, games, rows_left = [_Page(0, [])], 0, HEIGHT
    for table in tables:
        if 1 + len(table.places) > rows_left:
            pages.append(_Page(games, []))
            rows_left = HEIGHT
        pages[-1].tables.append(table)
        games, rows_left = games + len(table.places), rows_left - 1 - len(table.places)
    return pages


class BestGames(LeagueScreen):
    tab = Tab.BEST_GAMES

    def __init__(self, call: Call, view: View, own: OwnGames) -> None:
        super().__init__(call, view, own)
        tables = view.closed_tables()
        self._scores = [as_score(table, place) for table in tables for place in table.places]
        self._pages, self._index = _in_pages(tables), 0

    @property
    def _page(self) -> _Page:
        return [page for page in self._pages if page.first <= self._index][-1]

    def press_in_body(self, key: str) -> None:
        if not self._scores:
            return
        if key in ROW_STEPS:
            self._index = (self._index + ROW_STEPS[key]) % len(self._scores)
        elif (row := clicked_row(key)) is not None:
            self._index = row
        elif key in ("n", "N"):
            self._index = next((page.first for page in self._pages if page.first > self._index), 0)
        elif key in ("w", "W"):
            self.close(self._scores[self._index])
        elif key in ("g", "G"):
            self.close(ChosenToRace(*self._scores[self._index]))

    def draw_body(self, canvas: Canvas) -> str:
        if not self._scores:
            canvas.centre(TOP + 5, cells(_NONE_YET))
            return ""
        y, index = TOP, self._page.first
        for listing in map(day_listing, self._page.tables):
            canvas.put(0, y, listing.heading())
            y += 1
            for line in listing.lines:
                is_picked, is_own = index == self._index, line.name == self.own.name
                canvas.put(0, y, line.as_cells(picked=is_picked, highlighted=is_own))
                canvas.add_region(0, y, WIDTH, 1, "w" if is_picked else row_key(index))
                y, index = y + 1, index + 1
        return f"{PICK_KEYS}  [N] older" if len(self._pages) > 1 else PICK_KEYS

    def describe_body(self) -> list[str]:
        if not self._scores:
            return [_NONE_YET]
        lines: list[str] = []
        for listing in map(day_listing, self._page.tables):
            lines += f"{listing.title}:", *(line.as_sentence() for line in listing.lines)
        picked = self._scores[self._index]
        points = counted(picked.score, "point")
        lines.append(f"W watches and G races {picked.name}, {points}. + or - picks another.")
        return [*lines, "N shows older games."] if len(self._pages) > 1 else lines
