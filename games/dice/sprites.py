"""The dice, the nine number panels and the marquee bulbs."""

from enum import Enum
from functools import cache

from ansi_art.canvas import cells
from ansi_art.colours import BLACK, BLUE, BROWN, DARK_GREY, LIGHT_BLUE, RED, WHITE, YELLOW

PANEL_WIDTH = 7
DIE_WIDTH = 14

# Each figure is five pixels by eight, and each base-32 digit is one row of five bits.
_FIGURES = "6EU6666V ER336COV ER363RRE 37FRRV33 VOOU33RE EROURRRE V3366CCC ERRERRRE ERRRF3RE"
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
def number_panel(number: int, light: Light, marks: bool = False) -> tuple[bytes, ...]:
    """Seven columns by six rows."""
    pixels = [int(row, 32) << 1 for row in _FIGURES.split()[number - 1]]
    pairs = [
        [(upper >> bit & 1) * 2 + (lower >> bit & 1) for bit in reversed(range(PANEL_WIDTH))]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]

    def figure(blocks: str) -> list[str]:
        return ["".join(blocks[pair] for pair in row) for row in pairs]

    if light is Light.SELECTED:
        # A bright colour cannot be a background, so the panel is drawn and the figure left out.
        face = [cells(row, YELLOW, RED) for row in figure("█▀▄ ")]
        return cells("▄" * 7, YELLOW), *face, cells("▀" * 7, YELLOW)
    if light is Light.TAKEN:
        face = [cells(" " * 7 if marks else row, DARK_GREY) for row in figure(" ▄▀█")]
        return cells(" " * 7), *face, cells(" " * 7)
    face = [cells(row, WHITE, BLUE) for row in figure(" ▄▀█")]
    return cells("▀" * 7, LIGHT_BLUE, BLUE), *face, cells("▀" * 7, BLUE)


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
def bulbs(count: int, phase: int) -> bytes:
    """A marquee strip on which every other bulb is lit."""
    lamps = (cells(" ■ ", YELLOW, RED), cells(" ■ ", BROWN, RED))
    strip = b"".join(lamps[(bulb + phase) % 2] for bulb in range(count))
    return cells("▐", RED, BLACK) + strip + cells("▌", RED, BLACK)
