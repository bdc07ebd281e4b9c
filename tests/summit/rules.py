"""Each step up is worth 10 points, which are lost in a slip. Resting banks them."""

from games.chance import draw
from games.protocol import QUIT, Game, IllegalMove

CLIMBS = 3
UP, REST = "up", "rest"
SLIP_ODDS = {1: 4, 2: 6}  # By version of the rules, one step in this many is a slip.


class SummitGame(Game):
    RULES_VERSION = 2

    def __init__(self, seed, start, version=RULES_VERSION):
        self._seed, self._slip_odds = seed, SLIP_ODDS[version]
        self.climb, self.banked = start.get("climb", 1), start.get("banked", 0)
        self.height = self.highest = 0
        self.slipped = self._over = False

    @classmethod
    def under_older_rules(cls, version, seed, start):
        if version not in SLIP_ODDS:
            return super().under_older_rules(version, seed, start)
        return cls(seed, start, version)

    over = property(lambda self: self._over)
    score = property(lambda self: self.banked + 10 * self.height)
    stage = property(lambda self: self.climb)
    reach = property(lambda self: self.highest)

    def play(self, move):
        if self.over or move not in (UP, REST, QUIT):
            raise IllegalMove(f"{move!r} cannot be played now")
        # Each climb has its own stream of chance, so one climb's choices never shift the next.
        luck = draw(self._seed, f"climb {self.climb}", self.height, self._slip_odds)
        self.slipped = move == UP and luck == 0
        if move == UP and not self.slipped:
            self.height += 1
            self.highest = max(self.highest, self.height)
            return
        self.banked, self.height = self.banked if self.slipped else self.score, 0
        self._over = move == QUIT or self.climb == CLIMBS
        if not self._over:
            self.climb += 1

    def save_point(self):
        if self.climb == 1 or self.height:
            return None
        return {"climb": self.climb, "banked": self.banked}


GAME = SummitGame
