"""Tables of names and figures, set out the same on a screen and in a bulletin."""

import re
from collections.abc import Sequence
from textwrap import wrap
from typing import Any, NamedTuple

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import BLACK, BLUE, CYAN, DARK_GREY, GREY, LIGHT_CYAN, MAGENTA, WHITE, YELLOW
from ansi_art.widgets import band, fitted

_MEDALS = {1: YELLOW, 2: WHITE, 3: WHITE}
_RANK_WIDTH = 6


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

    def heading(self, width: int = WIDTH) -> list[bytes]:
        if width < WIDTH:
            # There is one column, which needs no name, and a date after the title can go too.
            fits = len(cells(self.title)) // 2 <= width - 5
            title = self.title if fits else re.sub(r", \d[^,]*$", "", self.title)
            return [band(line, "", self.colour, width) for line in wrap(title, width - 5) or [""]]
        words = "".join(f"{heading:>{size}}" for heading, size in self.columns).strip()
        if len(self.title) + len(words) > WIDTH - 9:
            words = words.replace("Points", "Pts")
        return [band(self.title, words, self.colour)]

    def row(
        self, row: Row, width: int = WIDTH, *, picked: bool = False, lit: bool = False
    ) -> list[bytes]:
        """On a narrow screen, one that is too long takes a second line."""
        ink, dim = _MEDALS.get(row.rank, WHITE if lit else GREY), WHITE if lit else CYAN
        paper = MAGENTA if lit else BLUE if row.is_own else BLACK
        arrow, name = cells("»" if picked else " ", dim, paper), cells(f"{row.name} ", ink, paper)
        rank = f"{row.rank}. " if 0 < row.rank < 10_000 else ""

        def line(start: bytes, name: bytes, end: bytes, width: int) -> bytes:
            dots = cells(("·" if end else " ") * width, DARK_GREY, paper)
            return start + (name + dots)[: 2 * width - len(start + end)] + end

        if width < WIDTH:
            end, indent = cells(f" {row.figures[0]}", ink, paper), cells("    ", dim, paper)
            if self.lead_width:
                lead = cells(f"{row.lead} ", dim, paper)
                return [line(arrow, lead, end, width), line(indent[:4], name, b"", width)]
            start = arrow + cells(f"{rank:>4}", dim, paper)
            if len(start + name + end) <= 2 * width + 2:
                return [line(start, name, end, width)]
            rest = name[2 * width - len(start) :]
            return [line(start, name, b"", width), line(indent, rest, end, width)]
        first, *others = (
            f" {figure!s:>{column.width - 1}}"
            for column, figure in zip(self.columns, row.figures, strict=True)
        )
        if self.lead_width:
            start = (
                arrow
                + fitted(f" {row.lead}", self.lead_width + 1, dim, paper)
                + cells(" ", dim, paper)
            )
        else:
            start = arrow + fitted(rank, _RANK_WIDTH, dim, paper, ">")
        end = fitted(f" {row.initials}", 4, LIGHT_CYAN, paper) if row.initials else b""
        end += cells(first, ink, paper) + cells("".join(others) + " ", dim, paper)
        # Figures that are wider than their columns take their room from the name.
        return [cells(" ") + line(start, name, end, WIDTH - 4)]

    def lines(self) -> list[bytes]:
        """All of it, for a bulletin."""
        return [*self.heading(), *(line for row in self.rows for line in self.row(row))]
