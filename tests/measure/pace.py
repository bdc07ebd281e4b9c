"""What Rampcube's pace does to simulated players. Exits with 1 if a target is missed."""

import argparse
import sys
from statistics import median, quantiles
from typing import NamedTuple

from games.catalogue import RAMPCUBE
from games.record import Recorder
from tests.measure.players import PLAYERS, LevelResult, play_levels

Games = list[list[LevelResult]]

MINUTE_MS = 60_000
LONGEST_LEVEL_MINUTES = 10
HEADINGS = (
    "Simulated player",
    "Reaction, keys a second, misplaced",
    "Meets level 1's target",
    "Reaches level 2",
    "Cubes in level 1",
    "Game ends at level",
    "Minutes a level",
    "Longest level, minutes",
)


class Target(NamedTuple):
    wording: str
    met: bool


def simulate(name, seeds) -> Games:
    matches = (Recorder(RAMPCUBE, f"pace {number}", {}) for number in range(seeds))
    return [list(play_levels(recorder, PLAYERS[name])) for recorder in matches]


def first_level_passes(games):
    return sum(levels[0].met_target for levels in games) / len(games)


def last_levels(games):
    return [levels[-1].level for levels in games]


def minutes(games):
    return [level.milliseconds / MINUTE_MS for levels in games for level in levels]


def targets(results: dict[str, Games]) -> list[Target]:
    return [
        Target("idle never meets level 1's target", first_level_passes(results["idle"]) == 0),
        Target(
            "novice meets level 1's target at least 7 times in 10",
            first_level_passes(results["novice"]) >= 0.7,
        ),
        Target(
            "casual's median game ends at level 5 to 8",
            5 <= median(last_levels(results["casual"])) <= 8,
        ),
        Target("expert's median game passes level 10", median(last_levels(results["expert"])) > 10),
        Target(
            f"perfect's levels all end within {LONGEST_LEVEL_MINUTES} minutes",
            max(minutes(results["perfect"])) <= LONGEST_LEVEL_MINUTES,
        ),
        *(
            Target(
                f"{name}'s median level lasts 3 to 6 minutes",
                3 <= median(minutes(results[name])) <= 6,
            )
            for name in ("novice", "casual", "expert")
        ),
    ]


def table(results: dict[str, Games]) -> str:
    rows = [HEADINGS, ["---"] * len(HEADINGS), *(_row(*result) for result in results.items())]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _row(name, games):
    reaction, keys, misplaced = PLAYERS[name]
    return (
        name,
        f"{reaction / 1000:g} s, {keys}, {misplaced}%" if keys else "never moves",
        f"{first_level_passes(games):.0%}",
        f"{sum(level > 1 for level in last_levels(games)) / len(games):.0%}",
        _spread([levels[0].cubes for levels in games], ".0f"),
        _spread(last_levels(games), ".0f"),
        _spread(minutes(games), ".1f"),
        f"{max(minutes(games)):.1f}",
    )


def _spread(values, style):
    low, *_, high = quantiles(values, n=10, method="inclusive")
    return f"{median(values):{style}} ({low:{style}}-{high:{style}})"


def main(arguments=None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100, help="games for each player (100)")
    seeds = parser.parse_args(arguments).seeds
    if seeds < 2:
        parser.error("percentiles need at least 2 seeds")
    results = {name: simulate(name, seeds) for name in PLAYERS}
    print(table(results))
    print(f"\n{seeds} games a row. Median, with the 10th-90th percentile in brackets.\n")
    verdicts = targets(results)
    for target in verdicts:
        print(f"- {'met' if target.met else 'MISSED'}: {target.wording}")
    return 0 if all(target.met for target in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
