"""Tiles, the catcher and the marks on the grid. A tile is three cells wide."""

from functools import cache

from ansi_art import colours as ega
from ansi_art.canvas import cells
from games.rampcube.grid import BLUE, GREY

# This is only for drawing. In the rules a black tile has a colour that is not shown yet.
BLACK = GREY + 1
NAMES = ("Blue", "Red", "Green", "Purple", "Yellow")
_HUES = (ega.BLUE, ega.RED, ega.GREEN, ega.MAGENTA, ega.BROWN, ega.GREY, ega.BLACK)
_MARKS = "oX+#=*?"
# xterm draws these two backgrounds so light that white cannot be read on them.
_LIGHT_HUES = (ega.GREEN, ega.BROWN)


def bright(colour: int) -> int:
    return _HUES[colour] | ega.BRIGHT


def lettered(text: str, colour: int) -> bytes:
    """Text on a tile's colour, in an ink that can be read there on every terminal."""
    hue = _HUES[colour]
    return cells(text, ega.BLACK if hue in _LIGHT_HUES else ega.WHITE, hue)


@cache
def brick(colour: int, marks: bool) -> bytes:
    """A tile at rest: lit from above, so that a stack reads as separate tiles."""
    if colour == GREY:
        return cells("«*»", ega.BLACK, ega.GREY)
    if colour == BLACK:
        return sliding(BLACK, 3, marks)
    if marks:
        return lettered(_MARKS[colour] * 3, colour)
    # Dark blue is lost against black, so a blue tile with a dark half would look half as tall.
    # Its notch keeps a stack of them from running together.
    return cells("▓▀▓" if colour == BLUE else "▀▀▀", bright(colour), _HUES[colour])


@cache
def sliding(colour: int, width: int, marks: bool, half: str = "█") -> bytes:
    """A tile on the ramp, or its upper or lower `half`. One colour keeps each step short."""
    if colour == BLACK:
        return cells(" " * width if half == "▀" else ("?", "??", "[?]")[width - 1], ega.WHITE)
    if marks:
        return lettered(_MARKS[colour] * width, colour)
    return cells(half * width, bright(colour))


@cache
def catcher(colour: int | None, marks: bool) -> bytes:
    """Five cells wide: grey while it is empty, and otherwise the colour of its tile."""
    if colour is None:
        # Shaded white looks grey. True grey is not bright like the rest of what moves, and turning
        # bright off and on again would add seven bytes to every step.
        return cells("\\___/" if marks else "▓▒▒▒▓", ega.WHITE)
    if marks:
        return lettered(f"[{_MARKS[colour] * 3}]", colour)
    return cells("█████", bright(colour))


@cache
def marker(colour: int, marks: bool) -> bytes:
    return cells("\\_/" if marks else "╘═╛", bright(colour))


@cache
def square(colour: int, marks: bool) -> tuple[bytes, bytes]:
    """A bonus square: nine cells by two. Its frame is in the gaps, where tiles cannot hide it."""
    shade, hue = (_MARKS[colour].center(3, "░") if marks else "░░░"), bright(colour)
    return cells(f"╔{shade}${shade}╗", hue), cells(f"╚{shade}${shade}╝", hue)


FLASH = (cells("███", ega.WHITE), cells("░░░", ega.WHITE))
