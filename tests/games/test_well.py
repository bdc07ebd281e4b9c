from hypothesis import given
from hypothesis import strategies as st

from games.rampcube.deal import level_deal
from games.rampcube.well import BLUE, COLUMNS, GREY, RED, ROWS, Well
from tests.games.positions import examples, fill, picture, well_of


def test_a_tile_rests_on_the_highest_thing_in_its_column():
    well = well_of("R", "G")
    well.land(0, BLUE)
    well.land(1, BLUE)
    assert picture(well) == ("B", "R", "GB")


def test_a_column_holds_ten_tiles_and_there_are_ten_columns():
    well = Well()
    for _ in range(10):
        assert well.open_columns() == list(range(10))
        well.land(0, BLUE)
    assert well.open_columns() == list(range(1, 10))


def test_a_tile_over_a_full_column_goes_to_the_nearest_with_room_and_left_on_a_tie():
    well = Well()
    fill(well, 3, 4, 5)
    assert [well.land(column, BLUE).column for column in (3, 4, 5)] == [2, 2, 6]


def test_four_of_a_colour_in_a_square_vanish():
    well = well_of("B", "BB", "RG")
    assert well.land(1, BLUE).cubes == [(0, 1)]
    assert picture(well) == ("RG",)


def test_four_in_a_line_a_mixed_square_or_one_across_the_edges_is_no_cube():
    assert well_of("BBB").land(3, BLUE).cubes == []
    assert well_of("B", "BR").land(1, BLUE).cubes == []
    assert well_of(".........B", "B........B").land(0, BLUE).cubes == []


def test_tiles_above_a_cube_vanish_with_it():
    well = well_of("Y.G", "R.G", "B.G", "BBG")
    assert len(well.land(1, BLUE).vanished) == 6
    assert picture(well) == ("..G",) * 4


def test_one_tile_can_complete_two_cubes_of_six_tiles():
    well = well_of("B.B", "BBB")
    landing = well.land(1, BLUE)
    assert (len(landing.cubes), len(landing.vanished), picture(well)) == (2, 6, ())


def test_a_grey_hangs_in_mid_air_and_tiles_rest_on_it():
    well = Well([(0, 2)])
    well.land(0, RED)
    assert picture(well) == ("R", "#", "", "")


def test_a_grey_is_wild_and_frees_the_space_below_once_it_is_used():
    well = well_of("R", "#R", ".G", ".Y")
    assert well.land(1, RED).cubes == [(0, 2)]
    assert well.land(0, BLUE).row == 0


def test_the_empty_space_under_a_grey_is_no_part_of_a_cube():
    assert well_of("#", ".R").land(1, RED).cubes == []


def tiles_in(well):
    return sum(tile is not None for stack in well.columns for tile in stack)


def standing_cubes(well):
    squares = (
        {well.at(left + across, bottom + up) for across in (0, 1) for up in (0, 1)}
        for left in range(COLUMNS - 1)
        for bottom in range(ROWS - 1)
    )
    return [square for square in squares if None not in square and len(square - {GREY}) <= 1]


@examples(30)
@given(st.integers(1, 10), st.integers(2, 5), st.randoms(use_true_random=True))
def test_no_cube_is_left_standing_and_no_tile_is_lost(level, colours, chooser):
    well = Well(level_deal(str(chooser.random()), level).greys)
    count = tiles_in(well)
    for _ in range(150):
        landing = well.land(chooser.randrange(COLUMNS), chooser.randrange(colours))
        count += 1 - len(landing.vanished)
        assert tiles_in(well) == count
        assert bool(landing.vanished) == bool(landing.cubes)
        assert not standing_cubes(well)
        assert all(len(stack) <= ROWS and stack[-1:] != [None] for stack in well.columns)
        if not well.open_columns():
            break
