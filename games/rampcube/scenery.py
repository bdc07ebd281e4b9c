"""Where things are on Rampcube's screen in each layout, and the parts of it that never change."""

from functools import cache
from itertools import pairwise

from ansi_art.canvas import WIDTH, Canvas, Region, Size, cells
from ansi_art.colours import BLACK, BLUE, CYAN, DARK_GREY, LIGHT_BLUE, LIGHT_CYAN, WHITE
from ansi_art.widgets import panel, ribbon
from games.rampcube.grid import COLUMNS, ROWS
from games.rampcube.playfield import RAMP_BEATS

DIGITS = "1234567890"  # The keys for the columns, from the left.
Lanes = list[tuple[int, int]]  # Each lane's first column and width, in one row of the ramp.

# The wide layout.
RAMP_TOP, RAMP_ROWS, FLOOR_ROW, MIDDLE = 1, 8, 20, 39
LEFT_PANELS, RIGHT_PANELS, PANEL_WIDTH = 0, 63, 16
_STARS = ((17, 1), (20, 2), (17, 4), (61, 1), (58, 2), (61, 3))

# The narrow layout gains a row of notes, and then a title, at these heights.
_NOTES_FROM, _TITLE_FROM = 26, 28
_WHOLE_STEPS_FROM = 11  # On a ramp this long, half steps would cost more bytes than the wide one.


def _receding_lanes(row: int) -> Lanes:
    """Lanes widen as they near, to four with their gap."""
    pitch = 4 - 0.2 * (RAMP_ROWS - 1 - row)
    gaps = [MIDDLE + round(pitch * lane) for lane in range(-COLUMNS // 2, COLUMNS // 2 + 1)]
    return [(gap + 1, following - gap - 1) for gap, following in pairwise(gaps)]


LANES = [_receding_lanes(row) for row in range(RAMP_ROWS)]


def _straight_ramp(rows: int) -> list[Lanes]:
    """A finger on a tile is in that tile's column. Far tiles are small, as in the wide layout."""
    far = [(4 * column + 1, 1) for column in range(COLUMNS)]
    near = [(4 * column, 3) for column in range(COLUMNS)]
    near_rows = min(2 * rows // 3, ROWS)
    return [far] * (rows - near_rows) + [near] * near_rows


def column_x(column: int) -> int:
    return LANES[-1][column][0]


class Layout:
    """The playfield's geometry. Get one from `layout_for`, so that callers share it."""

    def __init__(self, size: Size) -> None:
        self.size, self.is_narrow = size, size.is_narrow
        self.has_title = not self.is_narrow or size.height >= _TITLE_FROM
        self.has_notes = self.is_narrow and size.height >= _NOTES_FROM
        self.figures_row = int(self.has_title)  # The narrow layout's figures take two rows.
        self.ramp_top = self.figures_row + 2 if self.is_narrow else RAMP_TOP
        self.floor_row = size.height - 4 - self.has_notes  # That of the lowest tiles.
        self.held_row = self.floor_row - ROWS
        self.catcher_row = self.held_row - 1
        self.floor_width = size.width if self.is_narrow else 45
        self.lanes = _straight_ramp(self.catcher_row - self.ramp_top) if self.is_narrow else LANES
        self.column_x = [x for x, _ in self.lanes[-1]]
        self.row_y = [self.floor_row - row for row in range(ROWS)]

    def half_rows_down(self, beats: int) -> int:
        """How far down the ramp a tile is."""
        rows = len(self.lanes)
        if rows < _WHOLE_STEPS_FROM:
            return round(2 * beats * (rows - 1) / (RAMP_BEATS - 1))
        # It waits at the top for any beats that are to spare, so that its steps are even.
        waits = max(0, RAMP_BEATS - rows)
        return 2 * round(max(0, beats - waits) * (rows - 1) / (RAMP_BEATS - 1 - waits))

    def column_regions(self, column: int, key: str) -> list[Region]:
        """A column of the grid, and its lane of the ramp, each with the gap on its left.

        It reaches the foot of the screen, since a finger that aims at a digit often lands under it.
        """
        top = 0 if self.is_narrow else self.catcher_row
        rows = enumerate([] if self.is_narrow else self.lanes, self.ramp_top)
        return [
            *(Region(lanes[column][0] - 1, y, lanes[column][1] + 1, 1, key) for y, lanes in rows),
            Region(self.column_x[column] - 1, top, 4, self.size.height - top, key),
        ]


layout_for = cache(Layout)


def _draw_ramp(canvas: Canvas, layout: Layout) -> None:
    for row, lanes in enumerate(layout.lanes):
        y, is_far = layout.ramp_top + row, row < len(layout.lanes) // 2
        is_last = row == len(layout.lanes) - 1
        nearness = 0 if lanes[0][1] == 1 else 1 if 3 * row < 2 * len(layout.lanes) else 2
        for digit, (x, width) in zip(DIGITS, lanes, strict=True):
            if is_last:
                canvas.centre(y, cells(digit, LIGHT_CYAN), x + 1)
            elif layout.is_narrow:
                canvas.text(x, y, " ░▒"[nearness] * width, DARK_GREY)
            else:
                canvas.text(x, y, ("░" if is_far else "▒") * width, DARK_GREY)
        if layout.is_narrow:
            rail = cells("╨" if is_last else "││║"[nearness], (BLUE, LIGHT_BLUE, CYAN)[nearness])
            for x in layout.column_x[1:]:
                canvas.put(x - 1, y, rail)
        else:
            side = cells("▓" if row % 2 else "█", LIGHT_BLUE if is_far else CYAN, BLUE)
            slope = cells("" if is_last else "▄", BLUE)
            canvas.right(lanes[0][0] - 2, y, slope + cells("█", BLUE) + side)
            canvas.put(sum(lanes[-1]) + 1, y, side + cells("█", BLUE) + slope)


def _draw_grid(canvas: Canvas, layout: Layout) -> None:
    """In the narrow layout its walls fall outside the screen."""
    left, right = layout.column_x[0] - 3, layout.column_x[-1] + 4
    for y, depth in enumerate("█▓▓▓▒▒▒▒░░░░", layout.catcher_row):
        canvas.put(left, y, cells("█", BLUE) + cells(depth, CYAN, BLUE))
        canvas.put(right, y, cells(depth, CYAN, BLUE) + cells("█", BLUE))
    for y in layout.row_y:
        for x in layout.column_x[1:]:
            canvas.text(x - 1, y, "·", BLUE)
    digits = "".join(f"  {digit} " for digit in DIGITS)
    # The floor has a colour that no tile has, so that the bottom row stands out from it.
    canvas.text(left, layout.floor_row + 1, f"  {digits}   ", BLACK, CYAN)


@cache
def scenery(layout: Layout) -> Canvas:
    """Shared by every caller: copy it before drawing."""
    canvas = Canvas.blank(layout.size)
    _draw_ramp(canvas, layout)
    _draw_grid(canvas, layout)
    if layout.is_narrow:
        canvas.fill(0, layout.figures_row, canvas.width, 1, cells(" ", WHITE, BLUE))
        return canvas
    canvas.put(0, 0, ribbon("", width=WIDTH))
    for x, y in _STARS:
        canvas.text(x, y, "·", WHITE if x % 3 == 0 else DARK_GREY)
    panel(canvas, LEFT_PANELS, 1, PANEL_WIDTH, 7)
    panel(canvas, LEFT_PANELS, 8, PANEL_WIDTH, 6, "Total")
    panel(canvas, LEFT_PANELS, 14, PANEL_WIDTH, 8, "Bonus")
    panel(canvas, RIGHT_PANELS, 1, PANEL_WIDTH, 7, "Progress")
    panel(canvas, RIGHT_PANELS, 8, PANEL_WIDTH, 14, "Cubes")
    return canvas
