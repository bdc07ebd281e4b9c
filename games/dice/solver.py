"""Dice Rollers solved exactly: what each of the 512 boards is worth under the best play."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from games.dice.rules import Numbers, round_points, sets_for

_WAYS_TO_ROLL = {roll: 6 - abs(roll - 7) for roll in range(2, 13)}
# A round has at most nine rolls, so in these units every value is a whole number.
_UNIT = 36**9

Prize = Callable[[Numbers], int]


@cache
def _worth(board: Numbers, prize: Prize) -> int:
    total = 0
    for roll, ways in _WAYS_TO_ROLL.items():
        outcomes = [_worth(board - numbers, prize) for numbers in sets_for(board, roll)]
        total += ways * max(outcomes, default=prize(board) * _UNIT)
    return total // 36


def expected(board: Numbers, prize: Prize = round_points) -> Fraction:
    """The round's expected prize, with these numbers left and the dice not yet rolled."""
    return Fraction(_worth(board, prize), _UNIT)


def ranked_sets(board: Numbers, roll: int) -> list[tuple[Numbers, Fraction]]:
    """Each set that fits, with the round's expected points after it, best first."""
    choices = [(numbers, expected(board - numbers)) for numbers in sets_for(board, roll)]
    return sorted(choices, key=lambda choice: -choice[1])
