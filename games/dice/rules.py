"""The rules of Dice Rollers.

ROLLING --r--> CHOOSING --t139--> ROLLING, or ROUND_OVER when the board is clear
either of those --e--> ROUND_OVER --n--> ROLLING; the fifth round ends in OVER
"""

from enum import Enum, auto
from itertools import combinations

from games.chance import draw
from games.protocol import NEXT, QUIT, Game, IllegalMove, Milestone, Start
from games.words import times

ROUNDS = 5
POINTS_A_PIP = 10
CLEAR_BONUS = 1000
ROLL, TAKE, END_ROUND = "r", "t", "e"

Numbers = frozenset[int]
FULL_BOARD: Numbers = frozenset(range(1, 10))
_SETS = [frozenset(c) for size in range(1, 5) for c in combinations(sorted(FULL_BOARD), size)]
_SETS_BY_SUM = {roll: [s for s in _SETS if sum(s) == roll] for roll in range(2, 13)}


def sets_for(board: Numbers, roll: int) -> list[Numbers]:
    return [numbers for numbers in _SETS_BY_SUM[roll] if numbers <= board]


def round_points(board: Numbers) -> int:
    """What a round scores if it ends with these numbers left."""
    return POINTS_A_PIP * sum(FULL_BOARD - board) + (0 if board else CLEAR_BONUS)


def take(numbers: Numbers) -> str:
    return TAKE + "".join(map(str, sorted(numbers)))


class Phase(Enum):
    ROLLING = auto()
    CHOOSING = auto()
    ROUND_OVER = auto()
    OVER = auto()


class DiceGame(Game):
    RULES_VERSION = 1

    def __init__(self, seed: str, start: Start) -> None:
        self._seed = seed
        self.scorecard: list[int] = []
        self.round = 0
        self._begin_round()

    def _begin_round(self) -> None:
        self.round += 1
        self.board = FULL_BOARD
        self.dice: tuple[int, ...] = ()
        self.rolls = 0
        self.phase = Phase.ROLLING

    @property
    def roll(self) -> int:
        return sum(self.dice)

    @property
    def stuck(self) -> bool:
        return self.phase is Phase.CHOOSING and not sets_for(self.board, self.roll)

    @property
    def in_round(self) -> bool:
        return self.phase in (Phase.ROLLING, Phase.CHOOSING)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def score(self) -> int:
        return sum(self.scorecard) + (round_points(self.board) if self.in_round else 0)

    @property
    def stage(self) -> int:
        return self.round

    @property
    def reach(self) -> int:
        return self.scorecard.count(round_points(frozenset()))

    @property
    def milestone(self) -> Milestone:
        rounds = len(self.scorecard)
        words = f"after round {rounds}" if rounds else "at the start"
        return Milestone((rounds,), sum(self.scorecard), words)

    def feats(self) -> list[str]:
        return [f"clears the board{times(self.reach)}"] if self.reach else []

    def play(self, move: str) -> None:
        if move == ROLL and self.phase is Phase.ROLLING:
            stream, first = f"round {self.round}", 2 * self.rolls
            self.dice = tuple(1 + draw(self._seed, stream, first + die, 6) for die in range(2))
            self.rolls += 1
            self.phase = Phase.CHOOSING
        elif move.startswith(TAKE) and self.phase is Phase.CHOOSING:
            self._take(move)
        elif move == END_ROUND and self.in_round:
            self._end_round()
        elif move == NEXT and self.phase is Phase.ROUND_OVER:
            self._begin_round()
        elif move == QUIT and not self.over:
            if self.in_round:
                self._end_round()
            self.phase = Phase.OVER
        else:
            raise IllegalMove(f"{move!r} cannot be played now")

    def _take(self, move: str) -> None:
        choices = {take(numbers): numbers for numbers in sets_for(self.board, self.roll)}
        if move not in choices:
            raise IllegalMove(f"{move!r} is not a set on the board that makes {self.roll}")
        self.board -= choices[move]
        self.phase = Phase.ROLLING
        if not self.board:
            self._end_round()

    def _end_round(self) -> None:
        self.scorecard.append(round_points(self.board))
        self.phase = Phase.OVER if self.round == ROUNDS else Phase.ROUND_OVER


GAME = DiceGame
