"""Turns mouse reports into clicks, and clicks into keys, so that no slip does any harm."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ansi_art.canvas import Canvas, Region
from door.terminal.mouse import MouseReport

_MODIFIERS = 0b11100  # Shift, Alt and Ctrl.
_MOTION = 0b100000
_LEFT, _UNNAMED = 0, 3  # The older forms do not say which button was released.
_WHEEL = {64: "up", 65: "down"}
# A finger is wider than a cell, so a click that misses by no more than this still counts.
_NEAR_COLUMNS, _NEAR_ROWS = 3, 1
DOUBLE_CLICK_MS = 500


class View(NamedTuple):
    """What a caller takes for one screen. It changes with the screen or with its line of keys."""

    screen: object
    keys: tuple[str, ...]

    @classmethod
    def of(cls, screen: object, canvas: Canvas) -> "View":
        return cls(
            screen, tuple(region.key for region in canvas.regions if region.y == canvas.key_row)
        )


class Click(NamedTuple):
    x: int
    y: int
    time: int
    view: View | None  # The one that it was meant for.


class Mouse:
    def __init__(self) -> None:
        self._views: deque[tuple[int, View]] = deque(maxlen=8)  # Each with when it was sent.
        self._pressed: Click | None = None
        self._last: Click | None = None

    def note_view(self, view: View, now: int) -> None:
        if not self._views or self._views[-1][1] != view:
            self._views.append((now, view))

    def _view_sent_by(self, time: int) -> View | None:
        return next((view for sent_at, view in reversed(self._views) if sent_at <= time), None)

    def read(self, report: MouseReport, now: int, round_trip: int = 0) -> Click | str | None:
        """A click, or the arrow that the wheel stands for.

        A click counts at its release. If it counted at its press and that ended the call, the
        release would be typed into the host's next program.
        """
        button = report.button & ~_MODIFIERS
        if button in _WHEEL:
            return None if report.released else _WHEEL[button]
        if button & _MOTION:
            return None
        pressed, self._pressed = self._pressed, None
        if not report.released:
            if button == _LEFT:
                seen = self._view_sent_by(now - round_trip)
                self._pressed = Click(report.column - 1, report.row - 1, now, seen)
            return None
        if pressed is None or button not in (_LEFT, _UNNAMED):
            return None
        if self._last and _is_double(self._last, pressed):
            pressed = pressed._replace(view=self._last.view)
        self._last = pressed
        return pressed

    def note_key(self) -> None:
        """Two clicks with a key between them are no double click."""
        self._last = None


def _is_double(first: Click, second: Click) -> bool:
    is_near = abs(first.x - second.x) <= _NEAR_COLUMNS and abs(first.y - second.y) <= _NEAR_ROWS
    return is_near and second.time - first.time < DOUBLE_CLICK_MS


def key_at(regions: Sequence[Region], x: int, y: int) -> str | None:
    """The key of the top region at this cell, or else of the one region that is nearest to it.

    None means that nothing is near, and "" that the click was near something but must not count.
    """
    near: dict[int, set[str]] = {}
    for region in reversed(regions):
        across = max(0, region.x - x, x - (region.x + region.width - 1))
        down = max(0, region.y - y, y - (region.y + region.height - 1))
        if across == down == 0:
            return region.key
        if across <= _NEAR_COLUMNS and down <= _NEAR_ROWS:
            # A cell is twice as tall as it is wide.
            near.setdefault(across + 2 * down, set()).add("" if region.exact else region.key)
    if not near:
        return None
    nearest = near[min(near)]
    return nearest.pop() if len(nearest) == 1 else ""
