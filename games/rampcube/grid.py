"""The grid: where tiles land and Cubes form. Row 0 is the bottom."""

from collections.abc import Iterable
from typing import NamedTuple

COLUMNS = ROWS = 10
COLOURS = range(5)
BLUE, RED, GREEN, PURPLE, YELLOW = COLOURS
GREY = 5

Place = tuple[int, int]  # This is a column and a row.


class Landing(NamedTuple):
    column: int
    row: int
    colour: int
    cubes: list[Place]  # Each Cube is given by its bottom left corner.
    vanished: dict[Place, int]


class Grid:
    def __init__(self, greys: Iterable[Place] = ()) -> None:
        # A column ends at its highest tile. None is the blocked space under a hanging grey.
        self.columns: list[list[int | None]] = [[] for _ in range(COLUMNS)]
        for column, row in greys:
            self.columns[column] = [*[None] * row, GREY]

    def has_room(self, column: int) -> bool:
        return len(self.columns[column]) < ROWS

    def open_columns(self) -> list[int]:
        return [column for column in range(COLUMNS) if self.has_room(column)]

    def resting_place(self, column: int) -> Place:
        """Where a tile over this column comes to rest: if it is full, in the nearest with room."""
        if not self.has_room(column):
            wanted = column
            column = min(self.open_columns(), key=lambda other: abs(other - wanted))
        return column, len(self.columns[column])

    def land(self, column: int, colour: int) -> Landing:
        column, row = self.resting_place(column)
        self.columns[column].append(colour)
        # Nothing is above the new tile, so it can only be in a Cube's upper row.
        cubes = [
            (left, row - 1) for left in (column - 1, column) if self._is_cube(left, row - 1, colour)
        ]
        vanished = {}
        for cleared in {left + side for left, _ in cubes for side in (0, 1)}:
            stack = self.columns[cleared]
            while len(stack) >= row or (stack and stack[-1] is None):
                if (tile := stack.pop()) is not None:
                    vanished[cleared, len(stack)] = tile
        return Landing(column, row, colour, cubes, vanished)

    def _is_cube(self, left: int, bottom: int, colour: int) -> bool:
        if bottom < 0 or not 0 <= left < COLUMNS - 1:
            return False
        rows = slice(bottom, bottom + 2)
        corners = self.columns[left][rows] + self.columns[left + 1][rows]
        return len(corners) == 4 and {colour, GREY}.issuperset(corners)
