from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from games.catalogue import DICE
from games.dice.coach import review
from games.dice.rules import FULL_BOARD, Phase, sets_for, take
from games.dice.solver import expected, ranked_sets
from games.record import Recorder
from tests.games.positions import examples
from tests.measure.players import play_dice

PAR_FOR_A_ROUND = Fraction(668732859145, 1632586752)
seeds = st.integers(0, 10**6).map(str)


def test_the_best_play_expects_409_6155_a_round():
    assert expected(FULL_BOARD) == PAR_FOR_A_ROUND


def test_playing_to_clear_the_board_succeeds_as_often_as_in_shut_the_box():
    chance = expected(FULL_BOARD, lambda board: int(not board))
    assert f"{float(chance):.4%}" == "7.1432%"


def test_the_best_twelve_is_three_and_nine_then_four_and_eight():
    best = [(numbers, round(float(worth), 2)) for numbers, worth in ranked_sets(FULL_BOARD, 12)]
    assert best[:2] == [({3, 9}, 430.21), ({4, 8}, 412.12)]


@examples(100)
@given(seeds, st.randoms(use_true_random=True))
def test_the_score_is_par_plus_luck_less_cost_however_the_game_is_played(seed, chooser):
    recorder = Recorder(DICE, seed, {})
    game = recorder.game
    while not game.over and chooser.random() > 0.01:
        if game.phase is Phase.CHOOSING:
            sensible = [take(numbers) for numbers in sets_for(game.board, game.roll)] or ["e"]
        else:
            sensible = ["r" if game.in_round else "n"]
        rash = ["q", "e", "e"] if game.in_round else ["q"]
        recorder.play(chooser.choice(rash if chooser.random() < 0.08 else sensible))
    found = review(recorder.record())
    assert found.score == game.score
    # A round that is still open is worth more than its points so far.
    if not game.in_round:
        assert found.score == found.par + found.luck - found.cost
    costs = [mistake.cost for mistake in found.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert all(cost > 0 for cost in costs)


@examples(25)
@given(seeds)
def test_the_best_play_has_no_slips(seed):
    found = review(play_dice(seed).record())
    assert (found.mistakes, found.par) == ([], 5 * PAR_FOR_A_ROUND)
    assert found.score == found.par + found.luck


def test_a_slip_names_the_better_set_and_what_it_cost():
    for seed in range(1000):
        recorder = Recorder(DICE, str(seed), {})
        recorder.play("r")
        if recorder.game.roll == 12:
            break
    recorder.play("t48")
    (mistake,) = review(recorder.record()).mistakes
    assert mistake[:5] == (1, FULL_BOARD, 12, {4, 8}, {3, 9})
    assert round(float(mistake.cost), 1) == 18.1
