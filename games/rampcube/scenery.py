"""Where things are on Rampcube's screen, and the parts of it that never change."""

from functools import cache
from itertools import pairwise

from ansi_art.canvas import HEIGHT, WIDTH, Canvas, Region, cells
from ansi_art.colours import BLACK, BLUE, CYAN, DARK_GREY, LIGHT_BLUE, LIGHT_CYAN, WHITE
from ansi_art.widgets import panel, ribbon
from games.rampcube.grid import COLUMNS, ROWS

RAMP_TOP, RAMP_ROWS = 1, 8
CATCHER_ROW, HELD_ROW, FLOOR_ROW = 9, 10, 20
MIDDLE, FLOOR_WIDTH = 39, 45
DIGITS = "1234567890"  # These are the keys for the columns, from the left.
LEFT_PANELS, RIGHT_PANELS, PANEL_WIDTH = 0, 63, 16

_STARS = ((17, 1), (20, 2), (17, 4), (61, 1), (58, 2), (61, 3))


def _lanes(row: int) -> list[tuple[int, int]]:
    """Each lane's first column and width. Lanes widen as they near, to four with their gap."""
    pitch = 4 - 0.2 * (RAMP_ROWS - 1 - row)
    gaps = [MIDDLE + round(pitch * lane) for lane in range(-COLUMNS // 2, COLUMNS // 2 + 1)]
    return [(gap + 1, following - gap - 1) for gap, following in pairwise(gaps)]


LANES = [_lanes(row) for row in range(RAMP_ROWS)]


def column_x(column: int) -> int:
    return LANES[-1][column][0]


def row_y(row: int) -> int:
    return FLOOR_ROW - row


def column_regions(column: int, key: str) -> list[Region]:
    """A column of the grid, and its lane of the ramp, each with the gap on its left.

    It reaches the foot of the screen, since a finger that aims at a digit often lands under it.
    """
    lane = [(y, *lanes[column]) for y, lanes in enumerate(LANES, RAMP_TOP)]
    return [
        *(Region(x - 1, y, width + 1, 1, key) for y, x, width in lane),
        Region(column_x(column) - 1, CATCHER_ROW, 4, HEIGHT - CATCHER_ROW, key),
    ]


def _draw_ramp(canvas: Canvas) -> None:
    for x, y in _STARS:
        canvas.text(x, y, "·", WHITE if x % 3 == 0 else DARK_GREY)
    for row, lanes in enumerate(LANES):
        y = RAMP_TOP + row
        for digit, (x, width) in zip(DIGITS, lanes, strict=True):
            if row == RAMP_ROWS - 1:
                canvas.centre(y, cells(digit, LIGHT_CYAN), x + 1)
            else:
                canvas.text(x, y, ("░" if row < 4 else "▒") * width, DARK_GREY)
        rail = cells("▓" if row % 2 else "█", LIGHT_BLUE if row < 4 else CYAN, BLUE)
        slope = cells("▄" if row + 1 < RAMP_ROWS else "", BLUE)
        canvas.right(lanes[0][0] - 2, y, slope + cells("█", BLUE) + rail)
        canvas.put(sum(lanes[-1]) + 1, y, rail + cells("█", BLUE) + slope)


def _draw_grid(canvas: Canvas) -> None:
    left, right = column_x(0) - 3, column_x(COLUMNS - 1) + 4
    for y in range(CATCHER_ROW, FLOOR_ROW + 1):
        depth = "█▓▓▓▒▒▒▒░░░░"[y - CATCHER_ROW]
        canvas.put(left, y, cells("█", BLUE) + cells(depth, CYAN, BLUE))
        canvas.put(right, y, cells(depth, CYAN, BLUE) + cells("█", BLUE))
    for row in range(ROWS):
        for column in range(1, COLUMNS):
            canvas.text(column_x(column) - 1, row_y(row), "·", BLUE)
    digits = "".join(f"  {digit} " for digit in DIGITS)
    # The floor has a colour that no tile has, so that the bottom row stands out from it.
    canvas.text(left, FLOOR_ROW + 1, f"  {digits}   ", BLACK, CYAN)


@cache
def scenery() -> Canvas:
    """Shared by every caller: copy it before drawing."""
    canvas = Canvas()
    canvas.put(0, 0, ribbon("", width=WIDTH))
    _draw_ramp(canvas)
    _draw_grid(canvas)
    panel(canvas, LEFT_PANELS, 1, PANEL_WIDTH, 7)
    panel(canvas, LEFT_PANELS, 8, PANEL_WIDTH, 6, "Total")
    panel(canvas, LEFT_PANELS, 14, PANEL_WIDTH, 8, "Bonus")
    panel(canvas, RIGHT_PANELS, 1, PANEL_WIDTH, 7, "Progress")
    panel(canvas, RIGHT_PANELS, 8, PANEL_WIDTH, 14, "Cubes")
    return canvas
