"""Tiles, the catcher and the marks on the grid. A tile is three cells wide."""

from functools import cache

from ansi_art import colours as ega
from ansi_art.canvas import cells
from games.rampcube.grid import GREY

# This is only for drawing. In the rules a black tile has a colour that is not shown yet.
BLACK = GREY + 1
NAMES = ("Blue", "Red", "Green", "Purple", "Yellow")
_HUES = (ega.BLUE, ega.RED, ega.GREEN, ega.MAGENTA, ega.BROWN, ega.GREY, ega.BLACK)
_MARKS = "oX+#=*?"


def bright(colour: int) -> int:
    return _HUES[colour] | ega.BRIGHT


@cache
def brick(colour: int, marks: bool) -> bytes:
    """A tile at rest: lit from above, so that a stack reads as separate tiles."""
    if colour == GREY:
        return cells("«*»", ega.BLACK, ega.GREY)
    if colour == BLACK:
        return sliding(BLACK, 3, marks)
    return cells(
        _MARKS[colour] * 3 if marks else "▀▀▀",
        ega.WHITE if marks else bright(colour),
        _HUES[colour],
    )


@cache
def sliding(colour: int, width: int, marks: bool, half: str = "█") -> bytes:
    """A tile on the ramp, or its upper or lower `half`. One colour keeps each step short."""
    if colour == BLACK:
        return cells(" " * width if half == "▀" else ("?", "??", "[?]")[width - 1], ega.WHITE)
    if marks:
        return cells(_MARKS[colour] * width, ega.WHITE, _HUES[colour])
    return cells(half * width, bright(colour))


@cache
def catcher(colour: int | None, marks: bool) -> bytes:
    """Five cells wide: an empty grey cup, or one full of the tile's colour."""
    if colour is None:
        return cells("\\___/" if marks else "█▄▄▄█", ega.WHITE if marks else ega.GREY)
    return cells(f"█{_MARKS[colour] * 3}█" if marks else "█▄▄▄█", bright(colour), _HUES[colour])


@cache
def marker(colour: int, marks: bool) -> bytes:
    return cells("\\_/" if marks else "╘═╛", bright(colour))


@cache
def square(colour: int, marks: bool) -> tuple[bytes, bytes]:
    """A bonus square: nine cells by two. Its frame is in the gaps, where tiles cannot hide it."""
    shade, hue = (_MARKS[colour].center(3, "░") if marks else "░░░"), bright(colour)
    return cells(f"╔{shade}${shade}╗", hue), cells(f"╚{shade}${shade}╝", hue)


FLASH = (cells("███", ega.WHITE), cells("░░░", ega.WHITE))
