"""What a level holds and how fast it comes. All of it follows from the seed and the level."""

from collections.abc import Sequence
from typing import NamedTuple

from games.chance import draw
from games.rampcube.grid import COLOURS, COLUMNS, Place
from games.rampcube.rulesets import NEWEST, Ruleset

FIRST_BLACK_LEVEL = 5


class Tile(NamedTuple):
    lane: int
    colour: int
    black: bool


class Deal:
    """Gaps are in microseconds, so that small shares of them are not rounded away."""

    def __init__(self, seed: str, name: str, gap_ms: int) -> None:
        self._seed, self._name = seed, name
        self.colours: Sequence[int] = COLOURS
        self.black_percent = 0
        self.greys: list[Place] = []
        self.squares: dict[Place, int] = {}  # This gives each one's colour, by its bottom left.
        self.opening_gap = gap_ms * 1000
        self.gap_kept = 1000
        self.quickening = 0

    def next_gap(self, gap: int, index: int) -> int:
        """The gap that follows this tile, given the gap before it."""
        millionths_kept = max(0, 1000 * self.gap_kept - self.quickening * index)
        return gap * millionths_kept // 1_000_000

    def draw(self, what: str, index: int, bound: int) -> int:
        return draw(self._seed, f"{self._name} {what}", index, bound)

    def tile(self, index: int, open_lanes: list[int]) -> Tile:
        lane = self.draw("lane", index, COLUMNS)
        if lane not in open_lanes:
            lane = open_lanes[self.draw("other lane", index, len(open_lanes))]
        colour = self.colours[self.draw("colour", index, len(self.colours))]
        black = self.black_percent > 0 and self.draw("black", index, 100) < self.black_percent
        return Tile(lane, colour, black)

    def spread(self, what: str, count: int, places: int) -> list[int]:
        """Pick `count` of the places, no two of them neighbours."""
        slots = sorted(range(places - count + 1), key=lambda slot: self.draw(what, slot, 1 << 32))
        return [slot + before for before, slot in enumerate(sorted(slots[:count]))]


def level_deal(seed: str, level: int, ruleset: Ruleset = NEWEST) -> Deal:
    deal = Deal(seed, f"level {level}", ruleset.opening_gap_ms)
    deal.gap_kept, deal.quickening = ruleset.gap_kept_each_tile, ruleset.quickening
    deal.opening_gap = _gap_at(level, deal.opening_gap, ruleset.gap_kept_each_level)
    if level >= FIRST_BLACK_LEVEL:
        deal.black_percent = min(50, 10 + 4 * (level - FIRST_BLACK_LEVEL))
    if level % 2 == 0:
        # The column next to a grey has none, so it can always be stacked up to make the Cube.
        columns = deal.spread("grey column", min(5, 1 + level // 2), COLUMNS)
        deal.greys = [(column, 1 + deal.draw("grey row", column, 4)) for column in columns]
    if level % 3 == 0:
        for left in deal.spread("square column", min(4, 1 + level // 3), COLUMNS - 1):
            above_greys = [row + 1 for column, row in deal.greys if column in (left, left + 1)]
            bottom = max([deal.draw("square row", left, 5), *above_greys])
            deal.squares[left, bottom] = deal.draw("square colour", left, len(COLOURS))
    return deal


def bonus_deal(seed: str, number: int, level: int, ruleset: Ruleset = NEWEST) -> Deal:
    """A game's bonus rounds are numbered from 1. This one follows the given level."""
    deal = Deal(seed, f"bonus {number}", ruleset.bonus_gap_ms)
    deal.opening_gap = _gap_at(level, deal.opening_gap, ruleset.bonus_gap_kept_each_level)
    shuffled = sorted(COLOURS, key=lambda colour: deal.draw("pair", colour, 1 << 32))
    deal.colours = shuffled[: ruleset.bonus_colours]
    return deal


def _gap_at(level: int, gap: int, kept_each_level: int) -> int:
    for _ in range(level - 1):
        gap = gap * kept_each_level // 1000
    return gap
