"""A grid of coloured CP437 cells.

A cell is two bytes: the glyph, then `background << 4 | foreground`. A row is an immutable `bytes`,
so copying a canvas copies 24 references and an untouched row is known by its identity.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ansi_art.colours import BLACK, GREY
from ansi_art.glyphs import safe_text
from ansi_art.spelling import spelt_as

__all__ = ["HEIGHT", "WIDTH", "Canvas", "Region", "Size", "cells"]

# Column 80 wraps at once on BBS terminals and late on the others, so it is never used.
WIDTH = 79
HEIGHT = 24
NARROW_WIDTH, MAX_HEIGHT = 39, 40  # The narrow layout has from HEIGHT to MAX_HEIGHT rows.
SPACE = 0x20
BLANK = bytes((SPACE, GREY))
BLANK_ROW = BLANK * WIDTH


def cell(glyph: int, foreground: int, background: int) -> bytes:
    """Pack one cell. A space shows no foreground, so all spaces get the same one."""
    return bytes((glyph, background << 4 | (GREY if glyph == SPACE else foreground)))


@lru_cache(maxsize=4096)
def cells(text: str, foreground: int = GREY, background: int = BLACK) -> bytes:
    """Pack text. Words have no other way in, so they are made safe here."""
    safe = safe_text(text)
    packed = b"".join([cell(glyph, foreground, background) for glyph in safe.encode("cp437")])
    return packed if safe == text else spelt_as(text, packed)


class Size(NamedTuple):
    """Of a layout, with its status line."""

    width: int = WIDTH
    height: int = HEIGHT

    @property
    def is_narrow(self) -> bool:
        return self.width < WIDTH


WIDE = Size()


class Region(NamedTuple):
    """A rectangle of cells in which a click means this key."""

    x: int
    y: int
    width: int
    height: int
    key: str
    exact: bool = False  # A near miss does not count, because a slip would be costly.


class Canvas:
    """Positions count from 0. Whatever falls outside is clipped.

    A narrow one has rows of the full length too, and uses only their first `width` cells.
    """

    __slots__ = ("regions", "rows", "rows_of_keys", "width")

    def __init__(
        self,
        rows: Iterable[bytes] = (BLANK_ROW,) * HEIGHT,
        regions: tuple[Region, ...] = (),
        width: int = WIDTH,
    ) -> None:
        self.width = width
        self.rows = list(rows)
        self.regions = regions  # Where two overlap, the later one is on top.
        self.rows_of_keys = 0  # Whatever takes the place of `key_line`'s must clear them all.

    @classmethod
    def blank(cls, size: Size) -> "Canvas":
        return cls((BLANK_ROW,) * size.height, width=size.width)

    @property
    def key_row(self) -> int:
        """The line of keys ends on it. The status line is under it."""
        return len(self.rows) - 2

    def copy(self) -> "Canvas":
        return Canvas(self.rows, self.regions, self.width)

    def add_region(self, x: int, y: int, width: int, height: int, key: str) -> None:
        self.regions += (Region(x, y, width, height, key),)

    def put(self, x: int, y: int, packed: bytes) -> None:
        start = 2 * x
        end = start + len(packed)
        if start < 0 or end > 2 * self.width:
            packed = packed[max(0, -start) : max(0, 2 * self.width - start)]
            start = max(0, start)
            end = start + len(packed)
        if 0 <= y < len(self.rows):
            row = self.rows[y]
            self.rows[y] = row[:start] + packed + row[end:]

    def text(
        self, x: int, y: int, text: str, foreground: int = GREY, background: int = BLACK
    ) -> None:
        self.put(x, y, cells(text, foreground, background))

    def centre(self, y: int, packed: bytes, middle: int | None = None) -> None:
        middle = self.width // 2 if middle is None else middle
        self.put(middle - len(packed) // 4, y, packed)

    def right(self, x: int, y: int, packed: bytes) -> None:
        """Put cells so that the last one is in column `x`."""
        self.put(x + 1 - len(packed) // 2, y, packed)

    def stamp(self, x: int, y: int, sprite: Iterable[bytes]) -> None:
        for offset, packed in enumerate(sprite):
            self.put(x, y + offset, packed)

    def fill(self, x: int, y: int, width: int, height: int, packed_cell: bytes = BLANK) -> None:
        self.stamp(x, y, [packed_cell * width] * height)

    def lines(self) -> list[str]:
        """The glyphs alone, a string for each row."""
        return [row[::2].decode("cp437").rstrip() for row in self.rows]

    def text_only(self) -> "Canvas":
        """A copy without the cells whose bytes depend on the terminal's encoding."""
        return Canvas(map(_ascii_cells, self.rows), width=self.width)


def _ascii_cells(row: bytes) -> bytes:
    return b"".join([row[i : i + 2] if row[i] < 0x80 else BLANK for i in range(0, len(row), 2)])
