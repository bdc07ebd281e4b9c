"""Ways to set up a position that a test can then play from."""

from hypothesis import settings

from games.rampcube.deal import Deal, Tile
from games.rampcube.grid import BLUE, COLUMNS, ROWS, Grid
from games.rampcube.playfield import Playfield
from games.rampcube.rules import RampcubeGame
from games.rampcube.rulesets import NEWEST_VERSION, RULESETS

LETTERS = "BRGPY#"  # the five colours, then grey


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def grid_of(*rows):
    """A grid from its picture, top row first, with a dot for an empty place."""
    grid = Grid()
    for column, stack in enumerate(grid.columns):
        letters = "".join(row.ljust(COLUMNS, ".")[column] for row in reversed(rows))
        stack += [
            None if letter == "." else LETTERS.index(letter) for letter in letters.rstrip(".")
        ]
    return grid


def tile_at(grid, column, row):
    stack = grid.columns[column]
    return stack[row] if row < len(stack) else None


def picture(grid):
    rows = [
        "".join(
            "." if (tile := tile_at(grid, column, row)) is None else LETTERS[tile]
            for column in range(COLUMNS)
        ).rstrip(".")
        for row in reversed(range(max(map(len, grid.columns))))
    ]
    return tuple(rows)


def fill(grid, *columns):
    """Fill columns with tiles that make no Cube."""
    for column in columns:
        grid.columns[column] = [1 + (row + 2 * column) % 4 for row in range(ROWS)]


class OneLane(Deal):
    """Every tile is the same, and they come a second apart."""

    def __init__(self, lane, colour=BLUE, black=False):
        super().__init__("seed", "one lane", 1000)
        self._tile = Tile(lane, colour, black)

    def tile(self, index, open_lanes):
        return self._tile


def run_until(field, condition):
    while not condition():
        assert not field.full
        field.advance(field.due)


def holding(deal=None):
    """A playfield on which the catcher has just caught a tile in column 4, where it starts."""
    field = Playfield(deal or OneLane(4), 0)
    run_until(field, lambda: field.held)
    return field


def started(level=1, seed="seed", version=NEWEST_VERSION, **start):
    game = RampcubeGame(seed, {"level": level, **start}, RULESETS[version])
    if not game.running:
        game.play("n")
    return game


def finish_level(game, cubes=0, early_drops=0):
    """Credit the level with these, and let one last tile fill the grid."""
    field = game.field
    field.cubes[BLUE], field.early_drops = cubes, early_drops
    fill(field.grid, *range(COLUMNS))
    field.grid.columns[0].pop()
    game.advance(game.now + 60_000)
    assert field.full


def wait_out_bonus_round(game, cubes=0):
    """Start the round that is ready, and end it with this many Cubes."""
    game.play("n")
    game.advance(game.bonus_ends - 1)
    game.field.cubes[:] = [cubes, 0, 0, 0, 0]
    game.field.ramp_due = game.bonus_ends + 1
    game.advance(game.bonus_ends)
