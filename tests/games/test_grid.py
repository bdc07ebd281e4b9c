from hypothesis import given
from hypothesis import strategies as st

from games.rampcube.deal import level_deal
from games.rampcube.grid import BLUE, COLUMNS, GREY, RED, ROWS, Grid
from tests.games.positions import examples, fill, grid_of, picture, tile_at


def test_a_tile_rests_on_the_highest_thing_in_its_column():
    grid = grid_of("R", "G")
    grid.land(0, BLUE)
    grid.land(1, BLUE)
    assert picture(grid) == ("B", "R", "GB")


def test_a_column_holds_ten_tiles_and_there_are_ten_columns():
    grid = Grid()
    for _ in range(10):
        assert grid.open_columns() == list(range(10))
        grid.land(0, BLUE)
    assert grid.open_columns() == list(range(1, 10))


def test_a_tile_over_a_full_column_goes_to_the_nearest_with_room_and_left_on_a_tie():
    grid = Grid()
    fill(grid, 3, 4, 5)
    assert [grid.land(column, BLUE).column for column in (3, 4, 5)] == [2, 2, 6]


def test_four_of_a_colour_in_a_square_vanish():
    grid = grid_of("B", "BB", "RG")
    assert grid.land(1, BLUE).cubes == [(0, 1)]
    assert picture(grid) == ("RG",)


def test_four_in_a_line_a_mixed_square_or_one_across_the_edges_is_no_cube():
    assert grid_of("BBB").land(3, BLUE).cubes == []
    assert grid_of("B", "BR").land(1, BLUE).cubes == []
    assert grid_of(".........B", "B........B").land(0, BLUE).cubes == []


def test_tiles_above_a_cube_vanish_with_it():
    grid = grid_of("Y.G", "R.G", "B.G", "BBG")
    assert len(grid.land(1, BLUE).vanished) == 6
    assert picture(grid) == ("..G",) * 4


def test_one_tile_can_complete_two_cubes_of_six_tiles():
    grid = grid_of("B.B", "BBB")
    landing = grid.land(1, BLUE)
    assert (len(landing.cubes), len(landing.vanished), picture(grid)) == (2, 6, ())


def test_a_grey_hangs_in_mid_air_and_tiles_rest_on_it():
    grid = Grid([(0, 2)])
    grid.land(0, RED)
    assert picture(grid) == ("R", "#", "", "")


def test_a_grey_is_wild_and_frees_the_space_below_once_it_is_used():
    grid = grid_of("R", "#R", ".G", ".Y")
    assert grid.land(1, RED).cubes == [(0, 2)]
    assert grid.land(0, BLUE).row == 0


def test_the_empty_space_under_a_grey_is_no_part_of_a_cube():
    assert grid_of("#", ".R").land(1, RED).cubes == []


def tiles_in(grid):
    return sum(tile is not None for stack in grid.columns for tile in stack)


def standing_cubes(grid):
    squares = (
        {tile_at(grid, left + across, bottom + up) for across in (0, 1) for up in (0, 1)}
        for left in range(COLUMNS - 1)
        for bottom in range(ROWS - 1)
    )
    return [square for square in squares if None not in square and len(square - {GREY}) <= 1]


@examples(30)
@given(st.integers(1, 10), st.integers(2, 5), st.randoms(use_true_random=True))
def test_no_cube_is_left_standing_and_no_tile_is_lost(level, colours, chooser):
    grid = Grid(level_deal(str(chooser.random()), level).greys)
    count = tiles_in(grid)
    for _ in range(150):
        landing = grid.land(chooser.randrange(COLUMNS), chooser.randrange(colours))
        count += 1 - len(landing.vanished)
        assert tiles_in(grid) == count
        assert bool(landing.vanished) == bool(landing.cubes)
        assert not standing_cubes(grid)
        assert all(len(stack) <= ROWS and stack[-1:] != [None] for stack in grid.columns)
        if not grid.open_columns():
            break
