"""Everything that differs between the versions of Rampcube's rules.

A released version is never edited, because its records must always play. To change the game, add
a version here and have the rules ask it what to do. `make pace` shows the effect of the pace.
"""

from typing import NamedTuple


class Ruleset(NamedTuple):
    opening_gap_ms: int  # This is the time between tiles as level 1 begins.
    gap_kept_each_tile: int  # Each tile shortens the gap to this many thousandths of what it was.
    quickening: int  # Each tile keeps this many millionths less of the gap than the last one did.
    gap_kept_each_level: int  # Each level opens with this many thousandths of the last one's gap.
    bonus_gap_ms: int  # This is the time between tiles in a bonus round after level 1.
    bonus_gap_kept_each_level: int
    bonus_colours: int
    # If so, every multiple of 3,000 earns a bonus round, even one that is passed inside a round.
    round_for_every_multiple: bool
    can_hurry: bool
    daily_levels: range


RULESETS = {
    1: Ruleset(
        opening_gap_ms=2200,
        gap_kept_each_tile=991,
        quickening=0,
        gap_kept_each_level=910,
        bonus_gap_ms=1000,
        bonus_gap_kept_each_level=1000,
        bonus_colours=2,
        round_for_every_multiple=True,
        can_hurry=False,
        daily_levels=range(1, 4),
    ),
    2: Ruleset(
        opening_gap_ms=1850,
        gap_kept_each_tile=1000,
        quickening=238,
        gap_kept_each_level=965,
        bonus_gap_ms=1800,
        bonus_gap_kept_each_level=960,
        bonus_colours=3,
        round_for_every_multiple=False,
        can_hurry=True,
        daily_levels=range(6, 7),
    ),
}
NEWEST_VERSION = max(RULESETS)
NEWEST = RULESETS[NEWEST_VERSION]
