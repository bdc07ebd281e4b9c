"""Each step up is worth 10 points, which are lost in a slip. Resting banks them."""

from typing import Self

from games.chance import draw
from games.protocol import QUIT, Game, IllegalMove, Start

CLIMBS = 3
UP, REST = "up", "rest"
SLIP_ODDS = {1: 4, 2: 6}  # By version of the rules, one step in this many is a slip.


class SummitGame(Game):
    RULES_VERSION = 2

    def __init__(self, seed: str, start: Start, version: int = RULES_VERSION) -> None:
        self._seed, self._slip_odds = seed, SLIP_ODDS[version]
        self.climb, self.banked = start.get("climb", 1), start.get("banked", 0)
        self.height = self.highest = 0
        self.slipped = self._over = False

    @classmethod
    def under_older_rules(cls, version: int, seed: str, start: Start) -> Self:
        if version not in SLIP_ODDS:
            return super().under_older_rules(version, seed, start)
        return cls(seed, start, version)

    @property
    def over(self) -> bool:
        return self._over

    @property
    def score(self) -> int:
        return self.banked + 10 * self.height

    @property
    def stage(self) -> int:
        return self.climb

    @property
    def reach(self) -> int:
        return self.highest

    def play(self, move: str) -> None:
        if self.over or move not in (UP, REST, QUIT):
            raise IllegalMove(f"{move!r} cannot be played now")
        # Each climb has its own stream of chance, so one climb's choices never shift the next.
        luck = draw(self._seed, f"climb {self.climb}", self.height, self._slip_odds)
        self.slipped = move == UP and luck == 0
        if move == UP and not self.slipped:
            self.height += 1
            self.highest = max(self.highest, self.height)
            return
        if not self.slipped:
            self.banked = self.score
        self.height = 0
        self._over = move == QUIT or self.climb == CLIMBS
        if not self._over:
            self.climb += 1

    def save_point(self) -> Start | None:
        if self.climb == 1 or self.height:
            return None
        return {"climb": self.climb, "banked": self.banked}


GAME = SummitGame
