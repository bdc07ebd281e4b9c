"""Draws rows of cells as an SVG picture, which can be scaled to any size.

Blocks and box lines are shapes, because a font leaves gaps between them.
"""

import html
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_PALETTE = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff".split()  # noqa: SIM905
_CELL_WIDTH, _CELL_HEIGHT = 8, 16
_BASELINE = 12
_LINE = 2  # A box's line is this thick, and so is the gap in a double line.
_QUARTERS_INKED = {" ": 0, "░": 1, "▒": 2, "▓": 3, "█": 4}
_BOTH_WAYS = {"VERTICAL": ("UP", "DOWN"), "HORIZONTAL": ("LEFT", "RIGHT")}
_OPPOSITE = {"UP": "DOWN", "DOWN": "UP", "LEFT": "RIGHT", "RIGHT": "LEFT"}
_BACKGROUND, _INK, _GAP = range(3)  # The layers, from the bottom up.


class _Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


_WHOLE_CELL = _Box(0, 0, _CELL_WIDTH, _CELL_HEIGHT)
_BLOCKS = {
    "▀": _Box(0, 0, 8, 8),
    "▄": _Box(0, 8, 8, 8),
    "▌": _Box(0, 0, 4, 16),
    "▐": _Box(4, 0, 4, 16),
    "■": _Box(1, 5, 6, 6),
}


def to_svg(rows: Sequence[bytes]) -> str:
    """An `svg` element for a black page. Screen readers pass over it."""
    paths: dict[tuple[int, str], list[str]] = defaultdict(list)
    letters: list[str] = []
    for line, row in enumerate(rows):
        x, y = 0, line * _CELL_HEIGHT
        for (glyph, colour), run in groupby(zip(row[::2].decode("cp437"), row[1::2], strict=True)):
            width = len(list(run)) * _CELL_WIDTH
            lefts = range(x, x + width, _CELL_WIDTH)
            for layer, fill, box in _shapes(glyph, colour):
                if box.width == _CELL_WIDTH:  # One box will do for the whole run.
                    paths[layer, fill].append(_outline(box._replace(width=width), x, y))
                else:
                    paths[layer, fill] += (_outline(box, left, y) for left in lefts)
            if not (glyph in _QUARTERS_INKED or glyph in _BLOCKS or _arms(glyph)):
                letters += (_letter(glyph, colour, left, y) for left in lefts)
            x += width
    shapes = (f'<path fill="#{key[1]}" d="{"".join(paths[key])}"/>' for key in sorted(paths))
    size = f"{max(map(len, rows), default=0) // 2 * _CELL_WIDTH} {len(rows) * _CELL_HEIGHT}"
    # Smoothed edges would show as seams wherever a cell does not end on a whole pixel.
    return (
        f'<svg viewBox="0 0 {size}" shape-rendering="crispEdges" aria-hidden="true" '
        'font-family="monospace" font-size="13" text-anchor="middle">'
        f"{''.join(shapes)}{''.join(letters)}</svg>"
    )


def _outline(box: _Box, x: int, y: int) -> str:
    return f"M{x + box.x} {y + box.y}h{box.width}v{box.height}h-{box.width}z"


def _letter(glyph: str, colour: int, x: int, y: int) -> str:
    place = f'x="{x + _CELL_WIDTH // 2}" y="{y + _BASELINE}"'
    return f'<text {place} fill="#{_PALETTE[colour & 15]}">{html.escape(glyph)}</text>'


def _shapes(glyph: str, colour: int) -> Iterator[tuple[int, str, _Box]]:
    """The layer, the fill and the place of each box that makes up a cell."""
    ink, paper = _PALETTE[colour & 15], _PALETTE[colour >> 4]
    # A shade is an even tint, because a pattern of dots shimmers when it is scaled.
    ground = _mix(ink, paper, _QUARTERS_INKED.get(glyph, 0))
    if ground != "000000":
        yield _BACKGROUND, ground, _WHOLE_CELL
    if glyph in _BLOCKS:
        yield _INK, ink, _BLOCKS[glyph]
    arms = _arms(glyph)
    for way, thickness in arms.items():
        crossing = max((arms[w] for w in arms if w not in (way, _OPPOSITE[way])), default=0)
        yield _INK, ink, _arm(way, thickness, crossing // 2)
        if thickness > _LINE:
            # A double line is a thick line with a gap down it. A single line closes the gap's end.
            is_closed = crossing == _LINE and _OPPOSITE[way] not in arms
            yield _GAP, paper, _arm(way, _LINE, -_LINE // 2 if is_closed else _LINE // 2)


def _mix(ink: str, paper: str, quarters: int) -> str:
    pairs = ((int(a * 2, 16), int(b * 2, 16)) for a, b in zip(ink, paper, strict=True))
    return bytes((a * quarters + b * (4 - quarters)) // 4 for a, b in pairs).hex()


def _arms(glyph: str) -> dict[str, int]:
    """How thick a line leaves a box character's centre in each direction, by its Unicode name."""
    _, _, name = unicodedata.name(glyph, "").partition("BOX DRAWINGS ")
    arms: dict[str, int] = {}
    for part in name.split(" AND "):
        thickness = 3 * _LINE if "DOUBLE" in part or name.startswith("DOUBLE") else _LINE
        for word in part.split():
            arms |= {way: thickness for way in _BOTH_WAYS.get(word, [word]) if way in _OPPOSITE}
    return arms


def _arm(way: str, thickness: int, past_centre: int) -> _Box:
    x, y, half = _CELL_WIDTH // 2, _CELL_HEIGHT // 2, thickness // 2
    if way in ("UP", "DOWN"):
        return _Box(x - half, 0 if way == "UP" else y - past_centre, thickness, y + past_centre)
    return _Box(0 if way == "LEFT" else x - past_centre, y - half, x + past_centre, thickness)
