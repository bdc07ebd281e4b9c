"""The rules of Rampcube above one level: scores, bonus rounds and the last chance.

READY --n--> PLAYING --grid full--> TALLY
TALLY --n--> BONUS_READY if a round is owed, else READY if the target was met, else LAST_CHANCE
BONUS_READY --n--> BONUS --60 s--> BONUS_OVER --n--> BONUS_READY or READY
LAST_CHANCE --p0..p4--> REPRIEVED --n--> READY, or OVER
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple, Self

from games.chance import draw
from games.protocol import NEXT, QUIT, Game, IllegalMove, Milestone, Start
from games.rampcube.deal import bonus_deal, level_deal
from games.rampcube.playfield import HURRY, PLAY_MOVES, Playfield
from games.rampcube.rulesets import NEWEST, NEWEST_VERSION, RULESETS, Ruleset
from games.words import times

CUBE_POINTS = 50
SQUARE_BONUS = 150
CUBE_BONUSES = {10: 150, 20: 300, 30: 500, 40: 800, 50: 1100, 60: 1500}
BONUS_ROUND_EVERY = 3000
BONUS_ROUND_MS = 60_000
BONUS_CUBE_POINTS = 100
PICKS = tuple(f"p{tile}" for tile in range(5))
_HIGHEST_START = 999
_HIGHEST_START_TOTAL = 99_999_999


def target_for(level: int) -> int:
    return 500 + 50 * level


@cache
def cube_bonus(cubes: int) -> int:
    return max((bonus for step, bonus in CUBE_BONUSES.items() if cubes >= step), default=0)


class Phase(Enum):
    READY = auto()
    PLAYING = auto()
    TALLY = auto()
    BONUS_READY = auto()
    BONUS = auto()
    BONUS_OVER = auto()
    LAST_CHANCE = auto()
    REPRIEVED = auto()
    OVER = auto()


class Verdict(NamedTuple):
    player: int
    computer: int


class RampcubeGame(Game):
    RULES_VERSION = NEWEST_VERSION

    def __init__(self, seed: str, start: Start, ruleset: Ruleset = NEWEST) -> None:
        self._seed, self.ruleset = seed, ruleset
        self.daily = bool(start.get("daily"))
        self.level = start.get("level", ruleset.daily_levels[0] if self.daily else 1)
        if not 1 <= self.level <= _HIGHEST_START:
            raise IllegalMove(f"a game cannot start on level {self.level}")
        self.banked = start.get("total", 0)  # This is the total before the level in play.
        self.rounds_earned = start.get("rounds", 0)
        if not 0 <= self.rounds_earned * BONUS_ROUND_EVERY <= self.banked <= _HIGHEST_START_TOTAL:
            raise IllegalMove("no game reaches that total with that many bonus rounds")
        self.rounds_owed = 0
        self.play_moves = PLAY_MOVES if ruleset.can_hurry else PLAY_MOVES - {HURRY}
        self._cubes_banked = self._escapes = 0
        self.verdict: Verdict | None = None
        self._set_out_level()
        if self.level == 1:
            self._enter(Phase.PLAYING)

    @classmethod
    def under_older_rules(cls, version: int, seed: str, start: Start) -> Self:
        if version not in RULESETS:
            return super().under_older_rules(version, seed, start)
        return cls(seed, start, RULESETS[version])

    @classmethod
    def practice_start(cls, stage: int) -> Start | None:
        return {"level": stage} if 1 <= stage <= _HIGHEST_START else None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def score(self) -> int:
        return self.banked + (self.points if self.running else 0)

    @property
    def stage(self) -> int:
        return self.level

    @property
    def reach(self) -> int:
        return self.level

    @property
    def target(self) -> int:
        return target_for(self.level)

    @property
    def cubes(self) -> int:
        return sum(self.field.cubes)

    @property
    def cubes_in_game(self) -> int:
        """The Cubes of every level and bonus round since the game began or was loaded."""
        return self._cubes_banked + (self.cubes if self.running else 0)

    @property
    def cube_points(self) -> int:
        return BONUS_CUBE_POINTS if self.in_bonus_round else CUBE_POINTS

    @property
    def points(self) -> int:
        """The points made in this level or bonus round. They alone count toward the target."""
        return self.cube_points * self.cubes + self.field.early_drops

    @property
    def squares_paid(self) -> int:
        return len(self.field.deal.squares) - len(self.field.squares)

    @property
    def bonus_waiting(self) -> int:
        if self.in_bonus_round:
            return 0
        return SQUARE_BONUS * self.squares_paid + cube_bonus(self.cubes)

    @property
    def has_earned_bonus_round(self) -> bool:
        """Whether a bonus round will follow this level. Bonus points that are waiting count."""
        if self.daily or self.in_bonus_round:
            return False
        unbanked = self.points + self.bonus_waiting if self.running else 0
        return self.banked + unbanked >= self.bonus_round_at

    @property
    def milestone(self) -> Milestone | None:
        """Tiles are counted, because the ramp stops and hurries at each player's own pace."""
        if self.in_bonus_round:
            return None
        if self.phase in (Phase.READY, Phase.PLAYING):
            tiles = self.field.landings
            return Milestone((self.level, 0, tiles), self.score, f"at tile {tiles}")
        return Milestone((self.level, 1), self.score, f"after level {self.level}")

    def feats(self) -> list[str]:
        return [f"escapes on the last chance{times(self._escapes)}"] if self._escapes else []

    def save_point(self) -> Start | None:
        if self.phase is not Phase.READY or self.daily:
            return None
        return {"level": self.level, "total": self.banked, "rounds": self.rounds_earned}

    def advance(self, until: int) -> None:
        if not self.running or until <= self.now:
            return
        field = self.field
        field.advance(min(until, self.bonus_ends) if self.in_bonus_round else until)
        self.now = field.now
        if field.full or self.in_bonus_round:
            self._check_for_end()

    def would_ignore(self, move: str) -> bool:
        return self.running and move in self.play_moves and self.field.would_ignore(move)

    def play(self, move: str) -> None:
        if self.running and move in self.play_moves:
            self.field.play(move)
            if self.field.full:
                self._check_for_end()
        elif move == NEXT:
            self._go_on()
        elif move in PICKS and self.phase is Phase.LAST_CHANCE:
            computer = draw(self._seed, "last chance", self.level, len(PICKS))
            self.verdict = Verdict(PICKS.index(move), computer)
            self._escapes += self.verdict.player == computer
            self._enter(Phase.REPRIEVED if self.verdict.player == computer else Phase.OVER)
        elif move == QUIT and not self.over:
            if self.running:
                self._bank()
            self._enter(Phase.OVER)
        else:
            raise IllegalMove(f"{move!r} cannot be played now")

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.running = phase in (Phase.PLAYING, Phase.BONUS)

    def _bank(self) -> None:
        self.banked += self.points + self.bonus_waiting
        self._cubes_banked += self.cubes

    def _check_for_end(self) -> None:
        if self.in_bonus_round:
            if self.now == self.bonus_ends or self.field.full:
                self._bank()
                self._enter(Phase.BONUS_OVER)
        elif self.field.full:
            earned = self.has_earned_bonus_round
            self._bank()
            if earned:
                multiples = 1 + (self.banked - self.bonus_round_at) // BONUS_ROUND_EVERY
                self.rounds_owed = multiples if self.ruleset.round_for_every_multiple else 1
            daily_is_over = self.daily and self.level >= self.ruleset.daily_levels[-1]
            self._enter(Phase.OVER if daily_is_over else Phase.TALLY)

    def _go_on(self) -> None:
        match self.phase:
            case Phase.READY:
                self._enter(Phase.PLAYING)
            case Phase.BONUS_READY:
                self._enter(Phase.BONUS)
            case Phase.TALLY | Phase.BONUS_OVER if self.rounds_owed:
                self._set_out_bonus_round()
            case Phase.TALLY if self.points < self.target and not self.daily:
                self._enter(Phase.LAST_CHANCE)
            case Phase.TALLY | Phase.BONUS_OVER | Phase.REPRIEVED:
                self.level += 1
                self.verdict = None
                self._set_out_level()
            case _:
                raise IllegalMove("there is nothing to go on from")

    def _set_out_level(self) -> None:
        self.field = Playfield(level_deal(self._seed, self.level, self.ruleset), self.now)
        self.in_bonus_round = False
        multiples_used = (
            self.rounds_earned
            if self.ruleset.round_for_every_multiple
            else self.banked // BONUS_ROUND_EVERY
        )
        # This level earns a bonus round if it ends with at least this total.
        self.bonus_round_at = (multiples_used + 1) * BONUS_ROUND_EVERY
        self._enter(Phase.READY)

    def _set_out_bonus_round(self) -> None:
        self.rounds_owed -= 1
        self.rounds_earned += 1
        deal = bonus_deal(self._seed, self.rounds_earned, self.level, self.ruleset)
        self.field = Playfield(deal, self.now)
        self.in_bonus_round = True
        self.bonus_ends = self.now + BONUS_ROUND_MS
        self._enter(Phase.BONUS_READY)


GAME = RampcubeGame
