"""Turns mouse reports into clicks, and clicks into keys. Only a call with a mouse loads this."""

from collections.abc import Sequence

from ansi_art.canvas import Region
from door.terminal.mouse import MouseReport

_MODIFIERS = 0b11100  # These are the flags for Shift, Alt and Ctrl.
_MOTION = 0b100000
_LEFT, _UNNAMED = 0, 3  # The older forms do not say which button was released.
_WHEEL = {64: "up", 65: "down"}
# A finger is wider than a cell, so a click that misses by no more than this still counts.
_NEAR_COLUMNS, _NEAR_ROWS = 3, 1


class Mouse:
    def __init__(self) -> None:
        self._pressed_at: tuple[int, int] | None = None

    def read(self, report: MouseReport) -> tuple[int, int] | str | None:
        """The cell that was clicked, counting from 0, or the arrow that the wheel stands for.

        A click counts at its release. If it counted at its press and that ended the call, the
        release would be typed into the host's next program.
        """
        button = report.button & ~_MODIFIERS
        if button in _WHEEL:
            return None if report.released else _WHEEL[button]
        if button & _MOTION:
            return None
        pressed_at, self._pressed_at = self._pressed_at, None
        if report.released:
            return pressed_at if button in (_LEFT, _UNNAMED) else None
        if button == _LEFT:
            self._pressed_at = report.column - 1, report.row - 1
        return None


def key_at(regions: Sequence[Region], x: int, y: int) -> str | None:
    """The key of the top region at this cell, or else of the one region that is nearest to it."""
    near: dict[int, set[str]] = {}
    for region in reversed(regions):
        across = max(0, region.x - x, x - (region.x + region.width - 1))
        down = max(0, region.y - y, y - (region.y + region.height - 1))
        if across == down == 0:
            return region.key
        if across <= _NEAR_COLUMNS and down <= _NEAR_ROWS:
            # A cell is twice as tall as it is wide.
            near.setdefault(across + 2 * down, set()).add(region.key)
    nearest = near[min(near)] if near else set()
    return nearest.pop() if len(nearest) == 1 else None
