from copy import deepcopy

import pytest

from games.dice.rules import FULL_BOARD, DiceGame, Phase, round_points, sets_for
from games.protocol import IllegalMove
from games.record import Playback
from tests.measure.players import play_dice


def rolled(dice, board=FULL_BOARD):
    game = DiceGame("seed", {})
    game.play("r")
    game.dice, game.board = dice, frozenset(board)
    return game


def test_a_game_opens_with_nine_numbers_and_blank_dice():
    game = DiceGame("seed", {})
    assert (sorted(game.board), game.dice, game.score) == (list(range(1, 10)), (), 0)


def test_two_dice_are_rolled_even_when_only_the_one_is_left():
    rolls = set()
    for seed in range(300):
        game = DiceGame(str(seed), {})
        game.board = frozenset({1})
        game.play("r")
        rolls.add(game.dice)
    assert rolls == {(first, second) for first in range(1, 7) for second in range(1, 7)}


@pytest.mark.parametrize("move", ["t9", "t18", "t45", "t126", "t234"])
def test_any_set_that_makes_the_roll_can_be_taken_and_stays_off(move):
    game = rolled((4, 5))
    game.play(move)
    game.play("r")
    assert game.board == FULL_BOARD - set(map(int, move[1:]))


@pytest.mark.parametrize("move", ["t7", "t19", "t44", "t26", "t", "t08", "r", "n", "", "x"])
def test_a_wrong_sum_a_number_used_twice_or_a_second_roll_changes_nothing(move):
    game = rolled((4, 4), FULL_BOARD - {2})
    before = deepcopy(vars(game))
    with pytest.raises(IllegalMove):
        game.play(move)
    assert vars(game) == before


def test_when_no_set_fits_the_player_must_end_the_round():
    game = rolled((1, 2), {8, 9})
    assert game.stuck
    with pytest.raises(IllegalMove):
        game.play("r")
    game.play("e")
    assert game.phase is Phase.ROUND_OVER


def test_all_but_eight_and_nine_scores_280():
    game = rolled((1, 2), {8, 9})
    game.play("e")
    assert game.scorecard == [280]


def test_clearing_the_board_ends_the_round_with_1450():
    game = rolled((6, 6), {3, 9})
    game.play("t39")
    assert (game.phase, game.scorecard, game.reach) == (Phase.ROUND_OVER, [1450], 1)


def test_only_a_clear_board_earns_the_bonus():
    assert round_points(frozenset({1})) == 440


def test_a_full_board_has_twelve_sets_for_a_twelve():
    assert len(sets_for(FULL_BOARD, 12)) == 12


def test_a_round_can_be_ended_while_a_set_still_fits_and_the_next_starts_afresh():
    game = rolled((1, 2), {1, 2, 9})
    game.play("e")
    game.play("n")
    assert (game.stage, game.board, game.dice, game.score) == (2, FULL_BOARD, (), 330)


def test_a_game_is_five_rounds():
    game = play_dice("seed").game
    assert (len(game.scorecard), game.score) == (5, sum(game.scorecard))
    for move in "rneq":
        with pytest.raises(IllegalMove):
            game.play(move)


@pytest.mark.parametrize("moves", ["q", "eq"])
def test_quitting_counts_the_points_so_far_once(moves):
    game = rolled((4, 5))
    for move in ["t9", *moves]:
        game.play(move)
    assert (game.over, game.score) == (True, 90)


def test_each_round_has_the_same_dice_whatever_the_player_does():
    def dice_seen(best):
        playback = Playback(play_dice("daily", best).record())
        game, seen = playback.recorder.game, {}
        while not playback.done:
            playback.step()
            seen[game.round, game.rolls] = game.dice
        return seen

    good, poor = dice_seen(True), dice_seen(False)
    assert good.keys() != poor.keys()
    assert all(good[roll] == poor[roll] for roll in good.keys() & poor.keys())
    assert len({good[number, 1] for number in range(1, 6)}) > 1


def test_a_round_cannot_be_ended_twice():
    game = rolled((4, 5))
    game.play("t9")
    game.play("e")
    with pytest.raises(IllegalMove):
        game.play("e")
    assert game.score == 90
