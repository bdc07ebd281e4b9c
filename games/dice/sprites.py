"""The dice, the nine number panels and the marquee bulbs."""

from enum import Enum
from functools import cache

from ansi_art.canvas import cells
from ansi_art.colours import BLACK, BLUE, BROWN, DARK_GREY, LIGHT_BLUE, RED, WHITE, YELLOW

PANEL_WIDTH = 7
DIE_WIDTH = 14

# For panels of each height. A figure is five pixels wide, and each base-32 digit is a row of them.
_FIGURES = {
    6: "6EU6666V ER336COV ER363RRE 37FRRV33 VOOU33RE EROURRRE V3366CCC ERRERRRE ERRRF3RE",
    5: "6E666F ER36CV U3E33U RRRV33 VOU33U EOURRE V36CCC ERERRE ERRF3E",
    4: "06E66F 0U3EOV 0U3E3U 0RRV33 0VOU3U 0EOURE 0V36CC 0ERERE 0ERF3E",
}
# For smaller dice of each height: the pip that each pixel of a side is in line with, if any.
_SMALL_DICE = {4: ".0.1.2.", 5: "..0.1.2..", 6: "..00.11.22.."}
_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}


class Light(Enum):
    OPEN = "open"
    SELECTED = "selected"
    TAKEN = "taken"


@cache
def number_panel(
    number: int, light: Light, marks: bool = False, width: int = PANEL_WIDTH, rows: int = 6
) -> tuple[bytes, ...]:
    """It has from four to six rows. The smallest has no room for its lit upper edge."""
    pixels = [int(row, 32) << (width - 5) // 2 for row in _FIGURES[rows].split()[number - 1]]
    pairs = [
        [(upper >> bit & 1) * 2 + (lower >> bit & 1) for bit in reversed(range(width))]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]

    def figure(blocks: str) -> list[str]:
        return ["".join(blocks[pair] for pair in row) for row in pairs]

    if light is Light.SELECTED:
        # A bright colour cannot be a background, so the panel is drawn and the figure left out.
        face = [cells(row, YELLOW, RED) for row in figure("█▀▄ ")]
        return (cells("▄" * width, YELLOW), *face, cells("▀" * width, YELLOW))[-rows:]
    if light is Light.TAKEN:
        face = [cells(" " * width if marks else row, DARK_GREY) for row in figure(" ▄▀█")]
        return (cells(" " * width), *face, cells(" " * width))[-rows:]
    face = [cells(row, WHITE, BLUE) for row in figure(" ▄▀█")]
    return (cells("▀" * width, LIGHT_BLUE, BLUE), *face, cells("▀" * width, BLUE))[-rows:]


@cache
def die(face: int) -> tuple[bytes, ...]:
    """Fifteen columns by seven rows, with its shaded side. Face 0 is blank."""
    top, middle, bottom = (
        "██" + "██".join("  " if pip == "o" else "██" for pip in row) + "██" for row in _PIPS[face]
    )
    solid = "█" * DIE_WIDTH
    face_rows = [
        cells(row, WHITE) + cells("▒", WHITE) for row in (top, solid, middle, solid, bottom)
    ]
    return (cells("▄" + solid[2:] + "▄ ", WHITE), *face_rows, cells("▀" + solid[2:] + "▒ ", WHITE))


@cache
def small_die(face: int, rows: int) -> tuple[bytes, ...]:
    """It has from four to six rows. The smallest has no room to round its corners."""
    side = _SMALL_DICE[rows]
    ends = (0, len(side) - 1) if rows > 4 else ()

    def is_white(x: int, y: int) -> bool:
        if y == len(side) or (x in ends and y in ends):
            return False
        return "." in (side[x], side[y]) or _PIPS[face][int(side[y])][int(side[x])] == " "

    def row(y: int) -> str:
        return "".join(" ▄▀█"[2 * is_white(x, y) + is_white(x, y + 1)] for x in range(len(side)))

    return tuple(cells(row(y), WHITE) for y in range(0, len(side), 2))


@cache
def bulbs(count: int, phase: int) -> bytes:
    """A marquee strip on which every other bulb is lit."""
    lamps = (cells(" ■ ", YELLOW, RED), cells(" ■ ", BROWN, RED))
    strip = b"".join(lamps[(bulb + phase) % 2] for bulb in range(count))
    return cells("▐", RED, BLACK) + strip + cells("▌", RED, BLACK)
