"""The parts of a page. Each says once what it shows, and can give that as a picture or in words.

None has a place of its own. A page stacks them in whatever width and height it has.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ansi_art.canvas import Canvas, Region, cells
from ansi_art.colours import BLUE, GREY, LIGHT_CYAN, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import (
    big_number,
    centre_sprite,
    fitted,
    key_called,
    panel,
    prose,
    ribbon,
    unstressed,
)
from door.session.screen import Action, Field

ANY = 1000  # As a block's most rows: it takes a share of whatever is left.


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    def narrowed(self, width: int) -> "Box":
        width = min(width, self.width)
        return self._replace(x=self.middle - width // 2, width=width)


class Block:
    """This one is a blank row."""

    comfortable = 0  # One that stretches gets this many rows before any other gets more.

    def rows(self, width: int) -> tuple[int, int]:
        """The fewest rows that it needs, and the most that it can use."""
        return 1, 1

    def takes(self, rows: int, width: int) -> int:
        """How many it would use, if it were offered fewer than its most."""
        return self.rows(width)[0]

    def draw(self, canvas: Canvas, box: Box) -> None:
        pass

    def describe(self) -> list[str]:
        return []

    def actions(self) -> list[Action]:
        """What can be done in it, besides what the line of keys offers."""
        return []


class Gap(Block):
    """Blank rows, if there is room for them."""

    def __init__(self, most: int = 1) -> None:
        self._most = most

    def rows(self, width: int) -> tuple[int, int]:
        return 0, self._most

    def takes(self, rows: int, width: int) -> int:
        return rows


class Verbatim(str):
    """A line with a caller's or sysop's words in it, whose brackets are only brackets."""


class Text(Block):
    """A sentence or a few, wrapped. Words in [brackets] are stressed, and a [key] is a button."""

    def __init__(
        self,
        text: str,
        ink: int | None = None,
        stress: int = WHITE,
        *,
        centred: bool = True,
        has_buttons: bool = True,
    ) -> None:
        self._text, self._centred = text, centred
        self._has_buttons = has_buttons and not isinstance(text, Verbatim)
        if isinstance(text, Verbatim):
            self._cells = cells(text, WHITE if ink is None else ink)
        else:
            self._cells = prose(text, GREY if ink is None else ink, stress)

    def rows(self, width: int) -> tuple[int, int]:
        count = len(wrapped(self._cells, width))
        return count if self._text else 0, count

    def draw(self, canvas: Canvas, box: Box) -> None:
        for y, (start, end) in enumerate(wrapped(self._cells, box.width)[: box.height], box.y):
            x = box.middle - (end - start) // 2 if self._centred else box.x
            canvas.put(x, y, self._cells[2 * start : 2 * end])
            for first, last, key in self._keys():
                if start <= first < end:
                    canvas.regions += (
                        Region(x + first - start, y, min(last, end) - first, 1, key),
                    )

    def _keys(self) -> Iterator[tuple[int, int, str]]:
        """Where each [key] begins, and where the words after it end."""
        if self._has_buttons:
            for found in re.finditer(r"\[(\w+|\S)\]([^,./)\[]*)", self._text):
                if (key := key_called(found[1])) and not key.isdigit():
                    first = len(safe_text(unstressed(self._text[: found.start()])))
                    yield first, first + len(found[1] + found[2]), key

    def describe(self) -> list[str]:
        return [self._text if isinstance(self._text, Verbatim) else unstressed(self._text)]


def wrapped(packed: bytes, width: int) -> list[tuple[int, int]]:
    """Where each line of these cells begins and ends."""
    glyphs, lines, start = packed[::2], [], 0
    while len(glyphs) - start > width:
        space = glyphs.rfind(b" ", start + 1, start + width + 1)
        end = start + width if space < 0 else space
        lines.append((start, end))
        start = end + (space >= 0)
    return [*lines, (start, len(glyphs))]


class Ribbon(Text):
    """A few words on a coloured band."""

    def __init__(self, text: str, colour: int, width: int) -> None:
        super().__init__(Verbatim(text))
        self._colour, self._width = colour, width

    def draw(self, canvas: Canvas, box: Box) -> None:
        width = min(self._width, box.width)
        if len(self._cells) // 2 + 8 <= width:
            canvas.centre(box.y, ribbon(self._text, WHITE, self._colour, width), box.middle)
        else:
            super().draw(canvas, box)


class BigNumber(Block):
    """It says nothing in words, so put its figure in a caption too."""

    def __init__(self, number: int, colour: int) -> None:
        self._sprite = big_number(number, (WHITE, colour, colour))

    def rows(self, width: int) -> tuple[int, int]:
        return 3, 3

    def draw(self, canvas: Canvas, box: Box) -> None:
        centre_sprite(canvas, box.y, self._sprite, box.middle)


class Figures(Block):
    """Labels on the left, and their figures on the right."""

    def __init__(self, figures: Sequence[tuple[str, object]], width: int = 26) -> None:
        self._figures, self._width = figures, width

    def rows(self, width: int) -> tuple[int, int]:
        return len(self._figures), len(self._figures)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = box.narrowed(self._width)
        for y, (label, figure) in enumerate(self._figures, box.y):
            canvas.text(box.x, y, label, GREY)
            canvas.right(box.x + box.width - 1, y, cells(str(figure), WHITE))

    def describe(self) -> list[str]:
        return [" ".join(f"{label}: {figure}." for label, figure in self._figures)]


class Entry(Block):
    """A field, after its label. In plain text the page asks for it, as its last line."""

    def __init__(self, label: str, field: Field, ink: int = LIGHT_CYAN) -> None:
        self._label, self._field = cells(f"{label}: ", ink), field
        self._above = Text(Verbatim(f"{label}:"), ink)  # Where the two do not fit on one row.

    def _widths(self, width: int) -> tuple[int, int]:
        return len(self._label) // 2, min(self._field.limit + 2, 33, width)

    def rows(self, width: int) -> tuple[int, int]:
        count = 1 if sum(self._widths(width)) <= width else 1 + self._above.rows(width)[0]
        return count, count

    def draw(self, canvas: Canvas, box: Box) -> None:
        _, width = self._widths(box.width)
        field = cells(" ", WHITE, BLUE) + cells(self._field.echo, WHITE, BLUE)[-2 * (width - 2) :]
        field += fitted("_", width - len(field) // 2, YELLOW, BLUE)
        self._above.draw(canvas, box._replace(height=box.height - 1))
        line = self._label + field if box.height == 1 else field
        canvas.centre(box.y + box.height - 1, line, box.middle)


class Picture(Block):
    """Rows of cells that no other block can make, with the same in words."""

    def __init__(self, make: Callable[[int], Sequence[bytes]], words: Sequence[str] = ()) -> None:
        """`make` is given the width."""
        self._make, self._words = make, words

    def rows(self, width: int) -> tuple[int, int]:
        count = len(self._make(width))
        return count, count

    def draw(self, canvas: Canvas, box: Box) -> None:
        rows = self._make(box.width)[: box.height]
        canvas.stamp(box.x, box.y, [row[: 2 * box.width] for row in rows])

    def describe(self) -> list[str]:
        return list(self._words)


class Stack(Block):
    """Blocks one under another. If none of them stretches, they stand in the middle."""

    def __init__(self, *blocks: Block | str) -> None:
        self.blocks = [Text(block) if isinstance(block, str) else block for block in blocks]

    def rows(self, width: int) -> tuple[int, int]:
        sizes = [block.rows(width) for block in self.blocks]
        return sum(least for least, _ in sizes), min(ANY, sum(most for _, most in sizes))

    def takes(self, rows: int, width: int) -> int:
        return sum(_share(self.blocks, rows, width))

    def draw(self, canvas: Canvas, box: Box) -> None:
        heights = _share(self.blocks, box.height, box.width)
        y = box.y + max(0, box.height - sum(heights) + 1) // 2
        for block, height in zip(self.blocks, heights, strict=True):
            if height:
                block.draw(canvas, box._replace(y=y, height=height))
            y += height

    def describe(self) -> list[str]:
        return [line for block in self.blocks for line in block.describe()]

    def actions(self) -> list[Action]:
        return [action for block in self.blocks for action in block.actions()]


def _share(blocks: list[Block], rows: int, width: int) -> list[int]:
    """Each gets its least. The rest goes to each in turn, gaps last, then to any that stretch."""
    sizes = [block.rows(width) for block in blocks]
    heights = [least for least, _ in sizes]
    stretching = [index for index, (_, most) in enumerate(sizes) if most >= ANY]
    for index in stretching:
        heights[index] += max(
            0, min(blocks[index].comfortable - heights[index], rows - sum(heights))
        )
    for index in sorted(range(len(sizes)), key=lambda i: isinstance(blocks[i], Gap)):
        most, offered = sizes[index][1], heights[index] + max(0, rows - sum(heights))
        if most < ANY:
            heights[index] = most if offered >= most else blocks[index].takes(offered, width)
    for place, index in enumerate(stretching):
        heights[index] += max(0, rows - sum(heights)) // (len(stretching) - place)
    return heights


class Spare(Stack):
    """Blocks that the picture can do without, and leaves out where they do not fit."""

    def rows(self, width: int) -> tuple[int, int]:
        return 0, super().rows(width)[1]

    def takes(self, rows: int, width: int) -> int:
        return super().takes(rows, width) if rows >= super().rows(width)[0] else 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        if box.height >= super().rows(box.width)[0]:
            super().draw(canvas, box)


class Unspoken(Stack):
    """Blocks that plain text leaves out."""

    def describe(self) -> list[str]:
        return []


class Spoken(Block):
    """Lines that only plain text has, such as what the art shows."""

    def __init__(self, *lines: str) -> None:
        self._lines = lines

    def rows(self, width: int) -> tuple[int, int]:
        return 0, 0

    def describe(self) -> list[str]:
        return list(self._lines)


class Labelled(Block):
    """A few lines of somebody's words, with a label to their left or, failing that, above."""

    def __init__(self, label: str, lines: Sequence[str]) -> None:
        self._words = f"{label}: {'. '.join(lines)}"
        texts = Stack(*(Text(Verbatim(line), GREY, centred=False) for line in lines))
        self._parts = Beside((12, Text(label, YELLOW, centred=False)), (60, texts))

    def rows(self, width: int) -> tuple[int, int]:
        return self._parts.rows(width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self._parts.draw(canvas, box)

    def describe(self) -> list[str]:
        return [self._words]


class Panel(Stack):
    """Blocks in a frame, of this width and height where there is room."""

    def __init__(
        self, *blocks: Block | str, width: int, height: int = 0, title: str = "", edge: int = BLUE
    ) -> None:
        super().__init__(*blocks)
        self._width, self._height, self._title, self._edge = width, height, title, edge

    def rows(self, width: int) -> tuple[int, int]:
        least, most = super().rows(min(self._width, width) - 4)
        return least + 2, max(self._height, most + 2)

    def takes(self, rows: int, width: int) -> int:
        return rows

    def draw(self, canvas: Canvas, box: Box) -> None:
        x, y, width, height = box.narrowed(self._width)
        panel(canvas, x, y, width, height, self._title[: width - 6], self._edge)
        super().draw(canvas, Box(x + 2, y + 1, width - 4, height - 2))


class Beside(Stack):
    """Blocks side by side, each with its width. Where they do not fit so, they are stacked."""

    def __init__(self, *parts: tuple[int, Block], gap: int = 1) -> None:
        super().__init__(*(block for _, block in parts))
        self._parts, self._gap = parts, gap
        self._width = sum(width + gap for width, _ in parts) - gap

    def rows(self, width: int) -> tuple[int, int]:
        if width < self._width:
            return super().rows(width)
        least, most = zip(*(block.rows(width) for width, block in self._parts), strict=True)
        return max(least), max(most)

    def takes(self, rows: int, width: int) -> int:
        return super().takes(rows, width) if width < self._width else rows

    def draw(self, canvas: Canvas, box: Box) -> None:
        if box.width < self._width:
            return super().draw(canvas, box)
        x = box.narrowed(self._width).x
        for width, block in self._parts:
            block.draw(canvas, box._replace(x=x, width=width))
            x += width + self._gap
