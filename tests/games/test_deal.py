from games.rampcube.deal import bonus_deal, level_deal
from games.rampcube.grid import BLUE, COLOURS, COLUMNS, RED, Grid

LANES = list(range(COLUMNS))
SEEDS = [f"seed {number}" for number in range(20)]


def tiles(deal, count=300, lanes=LANES):
    return [deal.tile(index, lanes) for index in range(count)]


def test_tiles_come_in_five_colours_down_ten_lanes():
    dealt = tiles(level_deal("seed", 1))
    assert {tile.colour for tile in dealt} == set(range(5))
    assert {tile.lane for tile in dealt} == set(range(10))


def test_full_columns_change_only_the_lanes_that_would_have_led_to_them():
    deal = level_deal("seed", 7)
    for free, crowded in zip(tiles(deal), tiles(deal, lanes=[2, 7]), strict=True):
        assert crowded.lane in ([free.lane] if free.lane in (2, 7) else [2, 7])
        assert (crowded.colour, crowded.black) == (free.colour, free.black)


def test_level_1_opens_with_1_85_seconds_between_tiles_and_each_level_opens_faster():
    gaps = [level_deal("seed", level).opening_gap for level in range(1, 60)]
    assert gaps[0] == 1_850_000
    assert gaps == sorted(set(gaps), reverse=True)


def test_greys_appear_on_even_levels_and_more_of_them_later():
    counts = [len(level_deal("seed", level).greys) for level in range(1, 11)]
    assert counts == [0, 2, 0, 3, 0, 4, 0, 5, 0, 5]


def test_a_cube_can_be_built_around_every_grey():
    for seed in SEEDS:
        greys = level_deal(seed, 8).greys
        for column, row in greys:
            grid, beside = Grid(greys), column - 1 if column else 1
            for _ in range(row):
                grid.land(beside, RED)
            landings = [grid.land(place, BLUE) for place in (column, beside, beside)]
            assert row > 0
            assert (column, row) in landings[-1].vanished


def test_black_tiles_come_from_level_5_and_more_of_them_later():
    blacks = [sum(tile.black for tile in tiles(level_deal("seed", n))) for n in (1, 4, 5, 9, 15)]
    assert 0 == blacks[0] == blacks[1] < blacks[2] < blacks[3] < blacks[4]


def test_bonus_squares_appear_on_every_third_level():
    assert [n for n in range(1, 13) if level_deal("seed", n).squares] == [3, 6, 9, 12]


def test_bonus_squares_lie_inside_the_grid_apart_and_clear_of_greys():
    for seed in SEEDS:
        deal = level_deal(seed, 12)
        places = [(x + a, y + b) for x, y in deal.squares for a in (0, 1) for b in (0, 1)]
        assert len(set(places)) == 16
        assert all(0 <= x < 10 and dict(deal.greys).get(x, -1) < y < 10 for x, y in places)
        assert set(deal.squares.values()) <= set(COLOURS)


def test_a_bonus_round_has_three_colours_and_nothing_else_in_the_way():
    deal = bonus_deal("seed", 1, 12)
    assert len({tile.colour for tile in tiles(deal)}) == 3
    assert not (deal.greys or deal.squares or any(tile.black for tile in tiles(deal)))


def test_bonus_rounds_are_faster_on_higher_levels():
    gaps = [bonus_deal("seed", 1, level).opening_gap for level in range(1, 30)]
    assert gaps == sorted(set(gaps), reverse=True)


def test_the_share_of_black_tiles_stops_rising_at_half():
    shares = [level_deal("seed", level).black_percent for level in (5, 14, 15, 16, 999)]
    assert shares == [10, 46, 50, 50, 50]
