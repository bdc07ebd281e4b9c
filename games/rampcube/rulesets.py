"""Everything that differs between the versions of Rampcube's rules.

A released version is never edited, because its records must always play. To change the game, add
a version here and have the rules ask it what to do. `make pace` shows the effect of the pace.
"""

from typing import NamedTuple


class Ruleset(NamedTuple):
    opening_gap_ms: int  # This is the time between tiles as level 1 begins.
    gap_kept_each_tile: int  # Each tile shortens the gap to this many thousandths of what it was.
    gap_kept_each_level: int  # Each level shortens the opening gap in the same way.
    bonus_gap_ms: int
    daily_levels: int


RULESETS = {
    1: Ruleset(
        opening_gap_ms=2200,
        gap_kept_each_tile=991,
        gap_kept_each_level=910,
        bonus_gap_ms=1000,
        daily_levels=3,
    ),
}
NEWEST_VERSION = max(RULESETS)
NEWEST = RULESETS[NEWEST_VERSION]
