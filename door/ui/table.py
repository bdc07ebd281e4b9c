"""Tables of names and figures, set out the same on a screen and in a bulletin."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import BLACK, BLUE, CYAN, DARK_GREY, GREY, LIGHT_CYAN, MAGENTA, WHITE, YELLOW
from ansi_art.widgets import band, fitted
from door.session.screen import Action
from door.ui.blocks import ANY, Block, Box, Text

T = TypeVar("T")

_MEDALS = {1: YELLOW, 2: WHITE, 3: WHITE}
_RANK_WIDTH = 6
_LEAST_SHARE = 2  # A heading and one row. With less, the tables scroll as one list.


class Column(NamedTuple):
    heading: str
    width: int


class Row(NamedTuple):
    rank: int  # 0 shows none.
    name: str
    figures: Sequence[object]  # One for each column. A narrow screen has only the first.
    words: str  # The whole row, as plain text.
    item: Any = None  # What picking it gives. Without one, it cannot be picked.
    is_own: bool = False
    initials: str = ""
    lead: str = ""  # Stands in place of the rank, in a table that has a `lead_width`.


class Table(NamedTuple):
    title: str
    colour: int
    columns: Sequence[Column]
    rows: Sequence[Row]
    while_empty: str = ""
    lead_width: int = 0

    def _columns(self, width: int) -> Sequence[Column]:
        return self.columns if width == WIDTH else self.columns[:1]

    def heading(self, width: int = WIDTH) -> bytes:
        words = "".join(f"{heading:>{size}}" for heading, size in self._columns(width)).strip()
        if len(self.title) + len(words) > width - (9 if width == WIDTH else 5):
            words = words.replace("Points", "Pts") if width == WIDTH else ""
        return band(self.title, words, self.colour, width)

    def row(
        self, row: Row, width: int = WIDTH, *, picked: bool = False, lit: bool = False
    ) -> bytes:
        is_wide = width == WIDTH
        ink, dim = _MEDALS.get(row.rank, WHITE if lit else GREY), WHITE if lit else CYAN
        first, *rest = [
            f" {figure!s:>{column.width - 1}}"
            for column, figure in zip(self._columns(width), row.figures, strict=False)
        ]
        paper = MAGENTA if lit else BLUE if row.is_own else BLACK
        start = cells("»" if picked else " ", dim, paper)
        if self.lead_width:
            size = self.lead_width if is_wide else self.lead_width * 3 // 5
            start += fitted(f" {row.lead}", size + 1, dim, paper) + cells(" ", dim, paper)
        else:
            rank = f"{row.rank}. " if 0 < row.rank < 10_000 else ""
            start += fitted(rank, _RANK_WIDTH if is_wide else _RANK_WIDTH - 2, dim, paper, ">")
        end = fitted(f" {row.initials}", 4, LIGHT_CYAN, paper) if row.initials and is_wide else b""
        end += cells(first, ink, paper) + cells("".join(rest) + " ", dim, paper)
        # Figures that are wider than their columns take their room from the name.
        room = 2 * (width - (4 if is_wide else 0)) - len(start + end)
        name = cells(f"{row.name} ", ink, paper) + cells("·" * width, DARK_GREY, paper)
        return cells(" " * is_wide) + start + name[:room] + end

    def lines(self) -> list[bytes]:
        """All of it, for a bulletin."""
        return [self.heading(), *map(self.row, self.rows)]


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
        self._index = 0
        self.shows_pick = True
        self._tops = [0] * len(tables)  # The first row in view of each table.
        self._first_line = 0  # The same, when they are packed.
        self._places = 1  # How many rows each table was last given.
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
        most = max(len(table.rows) for table in self.tables) - self._places
        top = max(0, min(max(self._tops) + pages * max(1, self._places - 1), most))
        self._tops, self._has_moved = [top] * len(self.tables), top > 0

    def keys(self) -> list[Action]:
        """Plus and minus are for a client that sends whole lines, and so has no arrows."""
        move: Callable[[int], None]
        if self._items:
            label, move = "pick", self.step
        elif any(len(table.rows) > self._places for table in self.tables):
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
        return max(3, min(_LEAST_SHARE * len(self.tables), 8)), ANY

    def _is_picked(self, row: Row) -> bool:
        return self.shows_pick and bool(self._items) and row is self._items[self._index]

    def _in_view(self, number: int, places: int) -> list[Row]:
        """It scrolls no further than it must, so a second click finds the same row."""
        rows, top = self.tables[number].rows, self._tops[number]
        own = next((row for row in rows if row.is_own), None)
        for place, row in enumerate(rows):
            if self._is_picked(row) and (self._has_moved or row is not own):
                top = self._tops[number] = max(min(top, place), place + 1 - places)
        top = max(0, min(top, len(rows) - places))
        shown = list(rows[top : top + places])
        # Until they move, a caller who is further down takes the last row.
        if own and not self._has_moved and own not in shown:
            shown[-1] = own
        return shown

    def _lines(self, height: int) -> Iterator[tuple[Table, Row | str | None]]:
        """Each is a row, a note, or with None, a heading."""
        share = height // max(1, len(self.tables))
        if not self._packed and share >= _LEAST_SHARE:
            self._places = share - 1
            for number, table in enumerate(self.tables):
                shown: list[Row | str] = [*self._in_view(number, share - 1)]
                if not shown:
                    shown.append(table.while_empty)
                shown += [""] * (share - 1 - len(shown))
                yield from ((table, line) for line in (None, *shown))
            return
        lines: list[tuple[Table, Row | str | None]] = []
        for table in self.tables:
            lines += (table, None), *((table, row) for row in table.rows)
            if not table.rows:
                lines.append((table, table.while_empty))
        if not self._items:
            self._places = 1
            self._first_line = max(0, min(max(self._tops, default=0), len(lines) - height))
        for place, (_, line) in enumerate(lines):
            if isinstance(line, Row) and self._is_picked(line):
                self._first_line = max(min(self._first_line, place - 1), place + 1 - height)
        yield from lines[self._first_line : self._first_line + height]

    def draw(self, canvas: Canvas, box: Box) -> None:
        numbers = {id(row): number for number, row in enumerate(self._items)}
        for y, (table, line) in enumerate(self._lines(box.height), box.y):
            if line is None:
                canvas.put(0, y, table.heading(box.width))
            elif isinstance(line, str):
                indent = 8 if box.width == WIDTH else 1
                Text(line, centred=False).draw(canvas, Box(indent, y, box.width - indent, 2))
            else:
                picked = self._is_picked(line)
                lit = picked if self._lights_pick and self._items else line.is_own
                canvas.put(0, y, table.row(line, box.width, picked=picked, lit=lit))
                if line.item is not None:
                    key = "w" if picked else f"row {numbers[id(line)]}"
                    canvas.add_region(0, y, box.width, 1, key)

    def describe(self) -> list[str]:
        lines: list[str] = []
        self._places = self._spoken_rows
        for number, table in enumerate(self.tables):
            rows = self._in_view(number, self._spoken_rows)
            said = [row.words + (" (yours)" if row.is_own else "") for row in rows]
            lines += f"{table.title}:", *(said or [table.while_empty])
        if self._items:
            lines.append(f"Picked: {self._items[self._index].words}")
        return lines
