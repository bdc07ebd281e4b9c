"""The games on the menu, set out as generously as their number allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, WHITE, YELLOW
from ansi_art.widgets import fitted, ribbon
from door.session.screen import Action
from door.ui.blocks import Block, Box
from door.ui.choices import button
from games.spec import GameSpec

_RIBBON = 37


class _Style(NamedTuple):
    width: int  # Of each game's part.
    gap: int  # Between two of them.
    height: int  # With 2, the game's pitch is under its name.


_STYLES = _Style(_RIBBON, 3, 2), _Style(_RIBBON, 3, 1), _Style(25, 1, 1), _Style(19, 1, 1)


class GameList(Block):
    def __init__(self, games: Sequence[tuple[GameSpec, Action]]) -> None:
        self._games = games

    def _layouts(self, width: int) -> Iterator[tuple[_Style, int, int]]:
        """Each style, with how many games stand across and how many rows they all take."""
        for style in _STYLES:
            across = max(1, (width + style.gap) // (style.width + style.gap))
            yield style, across, -(-len(self._games) // across) * style.height

    def _best(self, width: int, rows: int) -> tuple[_Style, int, int]:
        layouts = list(self._layouts(width))
        fewest = min(layouts, key=lambda layout: layout[2])
        return next((layout for layout in layouts if layout[2] <= rows), fewest)

    def rows(self, width: int) -> tuple[int, int]:
        heights = [rows for _, _, rows in self._layouts(width)]
        return min(heights), max(heights)

    def takes(self, rows: int, width: int) -> int:
        return self._best(width, rows)[2]

    def draw(self, canvas: Canvas, box: Box) -> None:
        (width, gap, height), across, _ = self._best(box.width, box.height)
        for first in range(0, len(self._games), across):
            row, y = self._games[first : first + across], box.y + first // across * height
            places = len(row) if width == _RIBBON else across  # A lone ribbon is centred.
            left = box.narrowed(places * (width + gap) - gap).x
            for place, (spec, action) in enumerate(row):
                part = Box(left + place * (width + gap), y, width, height)
                _draw_game(canvas, spec, part)
                canvas.regions += (button(action, *part),)

    def describe(self) -> list[str]:
        return [f"{spec.key}: {spec.title}" for spec, _ in self._games]

    def actions(self) -> list[Action]:
        return [action for _, action in self._games]


def _draw_game(canvas: Canvas, spec: GameSpec, box: Box) -> None:
    if box.width < _RIBBON:
        key = cells(f" [{spec.key}] " if box.width > 20 else f" {spec.key} ", YELLOW, spec.colour)
        title = fitted(spec.title, box.width - len(key) // 2, WHITE, spec.colour)
        canvas.put(box.x, box.y, key + title)
        return
    canvas.put(box.x, box.y, ribbon("", background=spec.colour, width=box.width))
    name = cells(f"[{spec.key}] ", YELLOW, spec.colour) + cells(spec.title, WHITE, spec.colour)
    canvas.centre(box.y, name, box.middle)
    if box.height > 1:
        canvas.centre(box.y + 1, cells(spec.pitch, CYAN), box.middle)
