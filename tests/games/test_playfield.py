import pytest

from games.rampcube.deal import bonus_deal, level_deal
from games.rampcube.grid import BLUE, RED
from games.rampcube.playfield import Playfield
from games.rampcube.rulesets import RULESETS
from tests.games.positions import OneLane, fill, grid_of, holding, picture, run_until, tile_at


def entry_times(deal, count):
    """When tiles enter the ramp, with the catcher out of their way."""
    field, times = Playfield(deal, 0), {}
    field.column = -1
    while len(times) < count:
        times.setdefault(field.ramp[-1][0], field.now)
        field.advance(field.due)
    return list(times.values())


def test_several_tiles_are_on_the_ramp_at_once():
    field = Playfield(OneLane(0), 0)
    field.advance(2000)
    assert len(field.ramp) == 3


def test_the_catcher_takes_a_tile_in_its_lane():
    field = holding(OneLane(4, RED))
    assert (field.held.colour, picture(field.grid)) == (RED, ())


def test_a_missed_tile_falls_into_its_own_column():
    field = Playfield(OneLane(2), 0)
    run_until(field, lambda: field.landings)
    assert (field.held, picture(field.grid)) == (None, ("..B",))


@pytest.mark.parametrize("lane", [4, 2], ids=["caught", "missed"])
def test_a_black_tile_lands_in_its_true_colour(lane):
    field = Playfield(OneLane(lane, RED, black=True), 0)
    run_until(field, lambda: field.landings)
    assert tile_at(field.grid, lane, 0) == RED


def test_after_two_seconds_a_held_tile_drops_wherever_the_catcher_is_for_no_point():
    field = holding()
    caught = field.now
    field.play("<")
    field.advance(caught + 1999)
    assert field.held
    field.advance(caught + 2000)
    assert (picture(field.grid), field.early_drops) == (("...B",), 0)


def test_a_drop_is_immediate_scores_and_leaves_the_catcher_in_that_column():
    field = holding()
    field.play(">")
    field.play("d")
    assert (picture(field.grid), field.early_drops, field.column) == ((".....B",), 1, 5)


def test_a_drop_with_nothing_held_is_neither_scored_nor_remembered():
    field = Playfield(OneLane(4), 0)
    field.play("d")
    run_until(field, lambda: field.held)
    field.advance(field.now + 100)
    assert (field.early_drops, field.landings) == (0, 0)


def test_the_ramp_stands_still_while_a_tile_is_held():
    field = holding()
    beat, ramp = field.beat, list(field.ramp)
    field.advance(field.now + 2000)
    assert (field.beat, list(field.ramp)) == (beat, ramp)
    field.advance(field.now + 200)
    assert field.beat == beat + 1


def test_a_drop_over_a_full_column_does_nothing_and_the_tile_then_goes_next_door():
    field = holding()
    fill(field.grid, 4)
    field.play("d")
    assert (field.landings, field.early_drops) == (0, 0)
    field.advance(field.now + 2000)
    assert tile_at(field.grid, 3, 0) == BLUE


def test_new_tiles_use_only_lanes_with_room():
    field = Playfield(level_deal("seed", 1), 0)
    fill(field.grid, *range(9))
    run_until(field, lambda: field.landings == 3)
    assert {tile.lane for _, tile in field.ramp} == {9}


def test_each_tile_comes_sooner_than_the_last():
    times = entry_times(level_deal("seed", 1), 50)
    gaps = [times[index + 1] - times[index] for index in range(49)]
    assert gaps[0] == 1850
    assert gaps == sorted(set(gaps), reverse=True)


def test_no_tile_of_level_1_keeps_a_player_waiting_longer_than_under_version_1():
    old, new = (level_deal("seed", 1, RULESETS[version]) for version in (1, 2))
    old_gap, new_gap = old.opening_gap, new.opening_gap
    for index in range(1, 300):
        assert new_gap <= old_gap
        old_gap, new_gap = old.next_gap(old_gap, index), new.next_gap(new_gap, index)


def test_a_bonus_round_keeps_one_pace_throughout():
    assert entry_times(bonus_deal("seed", 1, 1), 20) == list(range(0, 36_000, 1800))


@pytest.mark.parametrize("moves", [["g9"], [">"] * 5], ids=["glide", "burst"])
def test_the_first_step_is_immediate_and_the_rest_keep_to_30_columns_a_second(moves):
    field = Playfield(OneLane(0), 0)
    for move in moves:
        field.play(move)
    for millisecond in range(150):
        field.advance(millisecond)
        assert 5 <= field.column <= 5 + 30 * millisecond / 1000
    assert field.column == 9


def test_a_burst_of_keys_is_honoured_in_order():
    field = holding()
    for move in ["<", "<", "<", ">", "d", "g7"]:
        field.play(move)
    field.advance(field.now + 400)
    assert (picture(field.grid), field.column) == (("..B",), 7)


def test_a_new_glide_replaces_the_one_under_way():
    field = Playfield(OneLane(0), 0)
    field.play("g9")
    field.play("g3")
    field.advance(70)
    assert field.column == 3


@pytest.mark.parametrize(("move", "edge"), [("<", 0), (">", 9)])
def test_the_catcher_stops_at_the_edge(move, edge):
    field = Playfield(OneLane(5), 0)
    for _ in range(12):
        field.play(move)
    field.advance(1000)
    assert field.column == edge


@pytest.mark.parametrize(
    ("corner", "colour", "pays"),
    [((3, 0), BLUE, True), ((3, 0), RED, False), ((4, 0), BLUE, False), ((3, 1), BLUE, False)],
)
def test_a_bonus_square_is_used_up_only_by_a_cube_of_its_colour_exactly_inside(
    corner, colour, pays
):
    deal = OneLane(4)
    deal.squares = {corner: colour}
    field = holding(deal)
    field.grid = grid_of("...B", "...BB")
    field.play("d")
    assert (field.cubes[BLUE], corner not in field.squares) == (1, pays)


def test_a_level_ends_when_no_column_has_room_even_with_space_under_a_grey():
    field = Playfield(OneLane(0), 0)
    field.grid = grid_of("#", ".", ".")
    fill(field.grid, *range(1, 10))
    field.advance(10**6)
    assert (field.full, field.landings, field.now) == (True, 7, field.landed_at)


def test_a_drop_counts_while_the_catcher_is_on_its_way_from_a_full_column():
    field = holding()
    fill(field.grid, 4, 5)
    assert field.would_ignore("d")
    field.play("g6")
    assert field.column == 5 and not field.would_ignore("d")


def test_a_hurry_brings_at_once_exactly_what_waiting_would_have():
    hurried, waited = (Playfield(level_deal("seed", 6), 0) for _ in range(2))
    for _ in range(30):
        for field in (hurried, waited):
            field.column = field.ramp[0][1].lane
        hurried.play("h")
        run_until(waited, lambda: waited.held)
        assert (hurried.held, hurried.ramp, hurried.gap) == (waited.held, waited.ramp, waited.gap)
        assert (hurried.now, hurried.ramp_due) == (0, 2000)
        for field in (hurried, waited):
            field.play("d")


def test_a_hurry_does_nothing_in_another_lane_or_while_a_tile_is_held():
    for field in (Playfield(OneLane(3), 0), holding()):
        before = field.beat, field.held, field.ramp_due
        assert field.would_ignore("h")
        field.play("h")
        assert (field.beat, field.held, field.ramp_due) == before


def test_a_hurry_waits_behind_a_glide_and_a_later_glide_does_not_discard_it():
    field = Playfield(OneLane(0), 0)
    field.advance(1000)
    for move in ["g0", "h", "g7", "d", "g0", "h", "g9", "d"]:
        assert not field.would_ignore(move)
        field.play(move)
    field.advance(1950)
    assert picture(field.grid) == (".......B.B",)


@pytest.mark.parametrize("moves", [["g1"], ["g0", "h"], ["g0", ">"], ["g0", "h", "g9", "d"]])
def test_a_hurry_is_ignored_unless_the_waiting_moves_end_empty_under_the_lowest_tile(moves):
    field = Playfield(OneLane(0), 0)
    for move in moves:
        field.play(move)
    assert field.would_ignore("h")
