"""Rampcube above one level: scores, bonus rounds, the last chance, saving and the daily game."""

import pytest

from games.catalogue import RAMPCUBE
from games.protocol import DAILY_START, IllegalMove
from games.rampcube.deal import Deal, Tile
from games.rampcube.grid import BLUE
from games.rampcube.rules import PICKS, Phase, RampcubeGame, cube_bonus, target_for
from games.record import Recorder
from tests.games.positions import finish_level, grid_of, picture, started, wait_out_bonus_round
from tests.measure.players import PLAYERS, play_levels


def drop_blue(game, *rows):
    """Drop a blue tile into column 4 of this grid."""
    game.field.grid, game.field.held = grid_of(*rows), Tile(4, BLUE, False)
    game.play("d")


def after_level(cubes=0, early_drops=0, **start):
    """The game once the player has read a level's tally."""
    game = started(**start)
    finish_level(game, cubes, early_drops)
    game.play("n")
    return game


@pytest.mark.parametrize(
    ("rows", "score"), [((), 1), (("...B", "...BB"), 51), (("...B.B", "...BBB"), 101)]
)
def test_an_early_drop_scores_1_a_cube_50_and_a_double_cube_100(rows, score):
    game = started()
    drop_blue(game, *rows)
    assert game.score == score


def test_a_bonus_square_earns_150_once_and_the_points_wait():
    game = started(3)
    game.field.deal.squares, game.field.squares = {(3, 0): BLUE}, {(3, 0): BLUE}
    for _ in range(2):
        drop_blue(game, "...B", "...BB")
    assert (game.score, game.bonus_waiting) == (102, 150)
    finish_level(game, cubes=2, early_drops=2)
    assert game.score == 252


def test_the_targets_are_550_600_650_and_so_on():
    assert [target_for(level) for level in (1, 2, 3, 10)] == [550, 600, 650, 1000]


def test_only_the_highest_step_of_the_cube_bonus_is_paid():
    steps = [0, 150, 300, 500, 800, 1100, 1500, 1500]
    assert [cube_bonus(cubes) for cubes in range(0, 80, 10)] == steps
    assert [cube_bonus(cubes) for cubes in range(9, 80, 10)] == steps


def test_the_clock_stops_when_the_grid_is_full_and_the_bonus_joins_the_total():
    game = started()
    finish_level(game, cubes=21, early_drops=7)
    ended = game.now
    game.advance(ended + 5000)
    assert (game.phase, game.now, game.score) == (Phase.TALLY, ended, 1050 + 7 + 300)


def test_cubes_and_early_drops_count_toward_the_target_but_bonus_points_do_not():
    passed, missed = after_level(10, 50), after_level(10, 49)
    assert (passed.phase, passed.level) == (Phase.READY, 2)
    assert (missed.phase, missed.score) == (Phase.LAST_CHANCE, 699)


def test_points_from_earlier_levels_do_not_count_toward_the_target():
    assert after_level(11, level=2, total=2000).phase is Phase.LAST_CHANCE


@pytest.mark.parametrize(("total", "phase"), [(2249, Phase.READY), (2250, Phase.BONUS_READY)])
def test_a_bonus_round_follows_when_the_total_with_its_bonus_points_reaches_3000(total, phase):
    assert after_level(12, level=2, total=total).phase is phase


def test_a_bonus_round_rescues_a_missed_target():
    game = after_level(1, level=2, total=2950)
    wait_out_bonus_round(game)
    game.play("n")
    assert (game.phase, game.level) == (Phase.READY, 3)


def test_a_bonus_round_is_60_seconds_on_an_empty_grid():
    game = after_level(1, level=2, total=2950)
    assert picture(game.field.grid) == ()
    game.play("n")
    began = game.now
    game.advance(began + 10**6)
    assert (game.phase, game.now - began) == (Phase.BONUS_OVER, 60_000)


def test_a_cube_in_a_bonus_round_adds_100_and_no_bonus_points():
    game = after_level(1, level=2, total=2950)
    wait_out_bonus_round(game, cubes=12)
    assert game.score == 3000 + 1200


def test_under_version_1_each_multiple_of_3000_earns_one_round_once():
    game = after_level(50, level=2, total=2950, version=1)
    for _ in range(2):
        assert game.phase is Phase.BONUS_READY
        wait_out_bonus_round(game)
        game.play("n")
    game.play("n")
    finish_level(game, cubes=13)
    game.play("n")
    assert (game.phase, game.level, game.score) == (Phase.READY, 4, 7350)


def test_under_version_1_a_multiple_reached_inside_a_bonus_round_is_honoured_a_level_later():
    game = after_level(1, level=2, total=2950, version=1)
    wait_out_bonus_round(game, cubes=30)
    game.play("n")
    assert game.phase is Phase.READY
    game.play("n")
    finish_level(game)
    game.play("n")
    assert game.phase is Phase.BONUS_READY


def test_a_level_that_passes_two_multiples_earns_one_round():
    game = after_level(50, level=2, total=2950)
    wait_out_bonus_round(game)
    game.play("n")
    assert (game.phase, game.score, game.bonus_round_at) == (Phase.READY, 6550, 9000)


def test_a_multiple_passed_inside_a_bonus_round_earns_nothing():
    game = after_level(1, level=2, total=2950)
    wait_out_bonus_round(game, cubes=30)
    for _ in range(2):
        game.play("n")
    finish_level(game)
    game.play("n")
    assert (game.phase, game.score) == (Phase.LAST_CHANCE, 6000)


def test_a_version_1_save_loads_and_earns_its_next_round_at_the_next_multiple():
    game = RampcubeGame("fresh", {"level": 5, "total": 6855, "rounds": 1})
    assert (game.level, game.score, game.bonus_round_at) == (5, 6855, 9000)


def test_a_hurry_scores_nothing_and_uses_none_of_a_bonus_rounds_clock():
    game = after_level(1, level=2, total=2950)
    game.play("n")
    game.field.column = game.field.ramp[0][1].lane
    game.play("h")
    assert game.field.held and (game.score, game.bonus_ends - game.now) == (3000, 60_000)


def test_a_hurry_that_does_nothing_is_not_recorded_and_under_version_1_is_illegal():
    old, new = (Recorder(RAMPCUBE, "seed", {}, version) for version in (1, 2))
    assert new.game.field.ramp[0][1].lane != new.game.field.column
    new.play("h")
    assert new.record().moves == ""
    with pytest.raises(IllegalMove):
        old.play("h")


def test_practice_starts_at_any_level_with_nothing_scored():
    for level in (1, 2, 14):
        game = RampcubeGame("seed", RampcubeGame.practice_start(level))
        assert (game.stage, game.reach, game.score) == (level, level, 0)
    assert RampcubeGame.practice_start(0) is RampcubeGame.practice_start(1000) is None


def test_cubes_are_counted_over_levels_and_bonus_rounds():
    game = after_level(12, level=2, total=2950)
    wait_out_bonus_round(game, cubes=5)
    for _ in range(2):
        game.play("n")
    game.field.cubes[BLUE] = 4
    assert game.cubes_in_game == 21
    game.play("q")
    assert game.cubes_in_game == 21


def test_exactly_one_of_the_five_last_chance_tiles_goes_on_and_the_rest_end_the_game():
    winners = set()
    for seed in range(25):
        games = [after_level(seed=str(seed)) for _ in PICKS]
        for game, pick in zip(games, PICKS, strict=True):
            game.play(pick)
        (lucky,) = [game for game in games if not game.over]
        winners.add(lucky.verdict.player)
        lucky.play("n")
        assert (lucky.phase, lucky.level) == (Phase.READY, 2)
    assert winners == set(range(5))


def test_the_last_chance_is_offered_at_every_miss():
    loser = after_level()
    loser.play("p0")
    game = after_level()
    for move in (PICKS[loser.verdict.computer], "n", "n"):
        game.play(move)
    finish_level(game)
    game.play("n")
    assert (game.phase, game.level) == (Phase.LAST_CHANCE, 2)


def test_moves_out_of_turn_are_refused():
    refusals = [(started(), "n p0 x g10"), (after_level(), "n d p5"), (after_level(11), "< p0")]
    for game, moves in refusals:
        for move in moves.split():
            with pytest.raises(IllegalMove):
                game.play(move)


def test_quitting_counts_the_total_so_far_with_the_bonus_points_earned_once():
    playing, tallied = started(), started()
    playing.field.cubes[BLUE] = 10
    finish_level(tallied, cubes=10)
    for game in (playing, tallied):
        game.play("q")
        assert (game.over, game.running, game.score) == (True, False, 650)


def test_a_game_can_be_saved_only_at_the_start_of_level_2_or_later():
    game = RampcubeGame("seed", {})
    assert game.save_point() is None
    finish_level(game, cubes=11)
    assert game.save_point() is None
    game.play("n")
    assert game.save_point() == {"level": 2, "total": 700, "rounds": 0}
    game.play("n")
    assert game.save_point() is None


def test_a_loaded_game_keeps_its_level_and_total_and_earns_no_bonus_round_twice():
    game = after_level(1, level=2, total=2950)
    wait_out_bonus_round(game)
    game.play("n")
    loaded = RampcubeGame("fresh", game.save_point())
    assert (loaded.phase, loaded.level, loaded.score) == (Phase.READY, 3, 3000)
    loaded.play("n")
    finish_level(loaded)
    loaded.play("n")
    assert loaded.phase is Phase.LAST_CHANCE


@pytest.mark.parametrize("cubes", [0, 60])
def test_the_daily_is_level_6_alone_with_no_saving_bonus_round_or_last_chance(cubes):
    game = RampcubeGame("seed", DAILY_START)
    assert (game.phase, game.level, game.save_point()) == (Phase.READY, 6, None)
    game.play("n")
    finish_level(game, cubes)
    assert (game.over, game.score) == (True, 50 * cubes + cube_bonus(cubes))


@pytest.mark.parametrize("cubes", [0, 60])
def test_under_version_1_the_daily_is_three_levels(cubes):
    game = started(daily=1, version=1)
    for level in (2, 3):
        finish_level(game, cubes)
        game.play("n")
        assert (game.phase, game.level, game.save_point()) == (Phase.READY, level, None)
        game.play("n")
    finish_level(game, cubes)
    assert (game.over, game.score) == (True, 3 * (50 * cubes + cube_bonus(cubes)))


def test_each_level_has_the_same_tiles_whatever_the_player_does(monkeypatch):
    deal_tile = Deal.tile

    def tiles_seen(player):
        recorder, seen = Recorder(RAMPCUBE, "daily", {"daily": 1}, rules=1), {}

        def watch(deal, index, open_lanes):
            tile = deal_tile(deal, index, open_lanes)
            if len(open_lanes) == 10:  # a full column turns its lane's tiles aside
                seen[recorder.game.level, index] = tile
            return tile

        monkeypatch.setattr(Deal, "tile", watch)
        assert len(list(play_levels(recorder, PLAYERS[player]))) == 3
        monkeypatch.undo()
        return seen

    idle, casual = tiles_seen("idle"), tiles_seen("casual")
    shared = idle.keys() & casual.keys()
    assert {level for level, _ in shared} == {1, 2, 3}
    assert all(idle[key] == casual[key] for key in shared)


def test_a_bonus_round_ends_early_when_the_grid_is_full():
    game = after_level(1, level=2, total=2950)
    game.play("n")
    finish_level(game, cubes=2)
    assert (game.phase, game.score) == (Phase.BONUS_OVER, 3200)
    assert game.now < game.bonus_ends


def test_a_last_chances_verdict_is_gone_by_the_next_level():
    loser, game = after_level(), after_level()
    loser.play("p0")
    game.play(PICKS[loser.verdict.computer])
    game.play("n")
    assert (game.level, game.verdict) == (2, None)
