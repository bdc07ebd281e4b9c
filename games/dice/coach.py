"""Split a game's score into par, luck and the cost of the player's choices."""

from fractions import Fraction
from typing import NamedTuple

from games.dice.rules import FULL_BOARD, DiceGame, Numbers, Phase, round_points
from games.dice.solver import expected, ranked_sets
from games.record import Playback, Record

# Working this out solves the whole game. A server imports this module before it takes calls.
PAR_FOR_A_ROUND = expected(FULL_BOARD)


class Mistake(NamedTuple):
    round: int
    board: Numbers
    roll: int  # This is 0 if the player ended the round instead of rolling.
    taken: Numbers  # This is empty if the player ended the round.
    better: Numbers
    cost: Fraction


class Review(NamedTuple):
    """`score == par + luck - cost`, exactly, once no round is still open."""

    score: int
    par: Fraction
    luck: Fraction
    mistakes: list[Mistake]  # The costliest comes first.

    @property
    def cost(self) -> Fraction:
        return sum((mistake.cost for mistake in self.mistakes), Fraction())


def review(record: Record) -> Review:
    playback = Playback(record)
    game = playback.recorder.game
    assert isinstance(game, DiceGame)
    par = luck = Fraction()
    mistakes = []
    while not playback.done:
        phase, board, roll, rolls = game.phase, game.board, game.roll, game.rolls
        before, better = _prospects(game)
        playback.step()
        after, _ = _prospects(game)
        if game.rolls > rolls:
            par += PAR_FOR_A_ROUND if rolls == 0 else 0
            luck += after - before
        elif rolls and phase is not Phase.ROUND_OVER and after < before:
            asked = roll if phase is Phase.CHOOSING else 0
            mistakes.append(
                Mistake(game.round, board, asked, board - game.board, better, before - after)
            )
    return Review(game.score, par, luck, sorted(mistakes, key=lambda mistake: -mistake.cost))


def _prospects(game: DiceGame) -> tuple[Fraction, Numbers]:
    """What the round is worth under the best play from here, and the set to take for that."""
    if game.phase is Phase.ROLLING:
        return expected(game.board), frozenset()
    if game.phase is Phase.CHOOSING and not game.stuck:
        numbers, worth = ranked_sets(game.board, game.roll)[0]
        return worth, numbers
    return Fraction(round_points(game.board)), frozenset()
