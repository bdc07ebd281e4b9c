"""Tables on a screen, where they share its rows, scroll, and have a row picked."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from ansi_art.canvas import BLANK, WIDTH, Canvas, cells
from door.session.screen import Action
from door.ui.blocks import ANY, Block, Box, wrapped
from door.ui.table import Row, Table

T = TypeVar("T")


class _Line(NamedTuple):
    cells: bytes
    row: Row | None = None


def _spaced(lines: list[_Line]) -> list[_Line]:
    """Gives a finger two lines to hit for each row that can be picked."""
    spaced = []
    for row, group in groupby(lines, lambda line: line.row):
        own = list(group)
        spaced += [*own, _Line(b"", row)] if row and row.item is not None and len(own) == 1 else own
    return spaced


class Tables(Block, Generic[T]):
    """Tables that share a screen's rows, and scroll. If their rows have items, one is picked.

    It holds the pick, so a page keeps it from one frame to the next.
    """

    def __init__(
        self,
        tables: Sequence[Table],
        *,
        packed: bool = False,
        lights_pick: bool = True,
        spoken_rows: int = ANY,
    ) -> None:
        """Unless they are `packed`, each table has an equal share, however short it is."""
        self.tables, self._packed, self._spoken_rows = tables, packed, spoken_rows
        self._items = [row for table in tables for row in table.rows if row.item is not None]
        self._lights_pick = lights_pick  # Otherwise only the caller's own row is lit.
        self.comfortable = 6 if len(tables) == 1 else 8
        self._index = 0
        self.shows_pick = True
        self._tops = [0] * len(tables)  # The first row in view of each table.
        self._first_line = 0  # The same, when they are packed.
        # As they were last shown: how many rows of a table fit, and how far they can scroll.
        self._places = self._last_top = 0
        self._has_moved = False
        self._wraps = spoken_rows == ANY  # From the last row to the first, unless it is long.

    @property
    def picked(self) -> T | None:
        return self._items[self._index].item if self._items else None

    def pick(self, item: T) -> None:
        self._index = next((i for i, row in enumerate(self._items) if row.item == item), 0)

    def followed_by(
        self, tables: Sequence[Table], identity: Callable[[T], object], spoken_rows: int
    ) -> "Tables[T]":
        """Newer rows, with the pick and the scrolling carried over."""
        new = Tables[T](tables, spoken_rows=spoken_rows)
        if (picked := self.picked) is not None:
            places = (
                i for i, row in enumerate(new._items) if identity(row.item) == identity(picked)
            )
            new._index, new._tops = next(places, 0), self._tops
        return new

    def step(self, rows: int) -> None:
        if self._items:
            index = self._index + (rows if self.shows_pick else 0)
            last = len(self._items) - 1
            self._index = index % (last + 1) if self._wraps else max(0, min(index, last))
            self.shows_pick = self._has_moved = True

    def jump(self, step: int) -> bool:
        """Pick the top of the next or previous table with rows. Return whether there is one."""
        tops = self._table_tops()
        wanted = sum(top <= self._index for top in tops) - 1 + step
        if 0 <= wanted < len(tops):
            self._index = tops[wanted]
        return 0 <= wanted < len(tops)

    def enter_from(self, step: int) -> None:
        """Pick the first table when coming from the left, and the last from the right."""
        self._index = (self._table_tops() or [0])[0 if step > 0 else -1]

    def _table_tops(self) -> list[int]:
        firsts = [id(table.rows[0]) for table in self.tables if table.rows]
        return [index for index, row in enumerate(self._items) if id(row) in firsts]

    def _scroll(self, pages: int) -> None:
        # One place is shown twice, since the caller's own row may have covered it.
        top = max(0, min(max(self._tops) + pages * max(1, self._places - 1), self._last_top))
        self._tops, self._has_moved = [top] * len(self.tables), top > 0

    def keys(self) -> list[Action]:
        """Plus and minus are for a client that sends whole lines, and so has no arrows."""
        move: Callable[[int], None]
        if self._items:
            label, move = "pick", self.step
        elif self._last_top:
            label, move = "more places", self._scroll
        else:
            return []
        button = None if len(self._items) == 1 and self.shows_pick else ""
        return [
            Action("up", label, partial(move, -1), also=("-",), button=button),
            Action("down", label, partial(move, 1), also=("+",), button=button),
        ]

    def actions(self) -> list[Action]:
        """A click on a row picks it. A click on the row that is picked is W."""
        return [Action(f"row {i}", "", partial(self._click, i)) for i in range(len(self._items))]

    def _click(self, index: int) -> None:
        self._index, self.shows_pick = index, True

    def rows(self, width: int) -> tuple[int, int]:
        return max(3, min(_least_share(width) * len(self.tables), 8)), ANY

    def _is_picked(self, row: Row) -> bool:
        return self.shows_pick and bool(self._items) and row is self._items[self._index]

    def _in_view(self, number: int, room: int, height: Callable[[Row], int]) -> list[Row]:
        """It scrolls no further than it must, so a second click finds the same row."""
        rows, top = self.tables[number].rows, self._tops[number]

        def fitting(rows: Iterable[Row], room: int) -> list[Row]:
            shown = []
            for row in rows:
                if (room := room - height(row)) < 0:
                    break
                shown.append(row)
            return shown

        own = next((row for row in rows if row.is_own), None)
        for place, row in enumerate(rows):
            if self._is_picked(row) and (self._has_moved or row is not own):
                highest = place + 1 - len(fitting(rows[place::-1], room))
                top = self._tops[number] = max(min(top, place), highest)
        last_top = len(rows) - len(fitting(reversed(rows), room))
        self._last_top = max(self._last_top, last_top)
        shown = fitting(rows[min(top, last_top) :], room)
        self._places = max(self._places, len(shown))
        # Until they move, a caller who is further down takes the last row.
        if own and not self._has_moved and own not in shown:
            return [*fitting(shown, room - height(own)), own]
        return shown

    def _table_lines(self, table: Table, rows: Sequence[Row], width: int) -> list[_Line]:
        lines = [*map(_Line, table.heading(width))]
        for row in rows:
            picked = self._is_picked(row)
            lit = picked if self._lights_pick and self._items else row.is_own
            lines += (_Line(each, row) for each in table.row(row, width, picked=picked, lit=lit))
        if not table.rows:
            indent, note = 8 if width == WIDTH else 1, cells(table.while_empty)
            parts = wrapped(note, width - indent)
            lines += (_Line(BLANK * indent + note[2 * start : 2 * end]) for start, end in parts)
        return lines

    def _lines(self, width: int, height: int) -> list[_Line]:
        share, lines = height // max(1, len(self.tables)), list[_Line]()
        self._last_top = self._places = 0
        if not self._packed and share >= _least_share(width):
            for number, table in enumerate(self.tables):
                room = share - len(table.heading(width))
                rows = self._in_view(number, room, partial(_height, table, width))
                shown = self._table_lines(table, rows, width)
                if width < WIDTH and len(spaced := _spaced(shown)) <= share:
                    shown = spaced
                lines += [*shown, *[_Line(b"")] * share][:share]
            return lines
        # They scroll as one list.
        for table in self.tables:
            lines += self._table_lines(table, table.rows, width)
        if not self._items:
            self._last_top, self._places = max(0, len(lines) - height), height
            self._first_line = min(max(self._tops, default=0), self._last_top)
        if self._has_moved and self._index == len(self._items) - 1:
            self._first_line = max(0, len(lines) - height)  # To show what cannot be picked.
        elif self._has_moved and self._items and self._index == 0:
            self._first_line = 0
        for place, line in enumerate(lines):
            if line.row and self._is_picked(line.row):
                self._first_line = max(0, min(self._first_line, place - 2), place + 1 - height)
        return lines[self._first_line : self._first_line + height]

    def draw(self, canvas: Canvas, box: Box) -> None:
        numbers = {id(row): number for number, row in enumerate(self._items)}
        for y, (packed, row) in enumerate(self._lines(box.width, box.height), box.y):
            canvas.put(0, y, packed)
            if row and row.item is not None:
                key = "w" if self._is_picked(row) else f"row {numbers[id(row)]}"
                canvas.add_region(0, y, box.width, 1, key)

    def describe(self) -> list[str]:
        lines: list[str] = []
        self._last_top = self._places = 0
        for number, table in enumerate(self.tables):
            rows = self._in_view(number, self._spoken_rows, lambda row: 1)
            said = [row.words + (" (yours)" if row.is_own else "") for row in rows]
            lines += f"{table.title}:", *(said or [table.while_empty])
        if self._items:
            lines.append(f"Picked: {self._items[self._index].words}")
        return lines


def _least_share(width: int) -> int:
    """A heading and one row, each of which may take two lines on a narrow screen."""
    return 2 if width == WIDTH else 4


def _height(table: Table, width: int, row: Row) -> int:
    return 1 if width == WIDTH else len(table.row(row, width))
