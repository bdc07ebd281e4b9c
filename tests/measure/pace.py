"""What Rampcube's pace does to simulated players. Exits with 1 if a target is missed."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import mean, median, quantiles, stdev
from typing import NamedTuple

from games.catalogue import RAMPCUBE
from games.protocol import DAILY_START, NEXT
from games.rampcube.rules import BONUS_ROUND_EVERY, Phase
from games.record import Recorder
from tests.measure import far_players
from tests.measure.players import PLAYERS, LevelResult, play_field, play_levels, play_rampcube

Games = list[list[LevelResult]]

MINUTE_MS = 60_000
LONGEST_LEVEL_MINUTES = 5
LAST_LEVELS = {"novice": (2, 4), "casual": (6, 8), "expert": (12, 16)}
BONUS_ROUND_LEVEL = 5
LINES = ((0, 0), (100, 0), (100, 30), (250, 0), (250, 30))  # Round trip and jitter, in ms.
FAIR = 0.1
CLAIMED_MS = 300
# A weaker player's scores vary more, so it takes more games to tell a change from luck.
SHARE_OF_SEEDS = {"novice": 1.5, "casual": 0.7, "expert": 0.4, "perfect": 0.1}
HURRYING = {name: skill._replace(hurries=True) for name, skill in PLAYERS.items()}


class Results(NamedTuple):
    """What one player did, with an item in each list for each seed."""

    games: Games
    patient_minutes: list[float]  # Level 1 without hurrying.
    daily_minutes: list[float]
    bonus_cubes: list[int]
    careless_bonus_cubes: list[int]  # Here the player ignores half of the tiles.


class Target(NamedTuple):
    wording: str
    met: bool


def seeds_for(count):
    return [f"pace {number}" for number in range(count)]


def simulate(skill, seeds) -> Results:
    patient, careless = skill._replace(hurries=False), skill._replace(ignored_percent=50)
    return Results(
        [list(play_levels(Recorder(RAMPCUBE, seed, {}), skill)) for seed in seeds],
        [play_rampcube(patient, seed, levels=1).game.now / MINUTE_MS for seed in seeds],
        [play_rampcube(skill, seed, DAILY_START).game.now / MINUTE_MS for seed in seeds],
        [bonus_round_cubes(skill, seed) for seed in seeds],
        [bonus_round_cubes(careless, seed) for seed in seeds],
    )


def bonus_round_cubes(skill, seed):
    """Every player gets the same round, which the casual player earns for them."""
    start = {"level": BONUS_ROUND_LEVEL, "total": BONUS_ROUND_EVERY - 1}
    recorder = Recorder(RAMPCUBE, seed, start)
    next(play_levels(recorder, HURRYING["casual"]))
    while recorder.game.phase is not Phase.BONUS:
        recorder.play(NEXT)
    play_field(recorder, skill)
    return recorder.game.cubes


def first_level_passes(games):
    return sum(levels[0].met_target for levels in games) / len(games)


def last_levels(games):
    return [levels[-1].level for levels in games]


def first_level_minutes(games):
    return [levels[0].milliseconds / MINUTE_MS for levels in games]


def longest_level_minutes(games):
    return max(level.milliseconds for levels in games for level in levels) / MINUTE_MS


def targets(results: dict[str, Results]) -> list[Target]:
    idle, novice, casual, expert = (results[n] for n in ("idle", "novice", "casual", "expert"))
    longest = max(longest_level_minutes(result.games) for result in results.values())
    return [
        Target("idle never meets level 1's target", first_level_passes(idle.games) == 0),
        Target(
            "novice meets level 1's target at least 7 times in 10",
            first_level_passes(novice.games) >= 0.7,
        ),
        *(
            Target(
                f"{name}'s median game ends at level {low} to {high}",
                low <= median(last_levels(results[name].games)) <= high,
            )
            for name, (low, high) in LAST_LEVELS.items()
        ),
        Target(
            "casual's median level 1 takes under 3 minutes",
            median(first_level_minutes(casual.games)) < 3,
        ),
        Target(
            "casual's median daily takes 2.5 to 3.5 minutes",
            2.5 <= median(casual.daily_minutes) <= 3.5,
        ),
        Target(
            "in a bonus round, expert makes at least twice novice's Cubes",
            median(expert.bonus_cubes) >= 2 * median(novice.bonus_cubes),
        ),
        Target(
            "in a bonus round, ignoring half the tiles costs casual and expert a quarter or more",
            all(
                median(result.careless_bonus_cubes) <= 0.75 * median(result.bonus_cubes)
                for result in (casual, expert)
            ),
        ),
        Target(
            f"every level ends within {LONGEST_LEVEL_MINUTES} minutes",
            longest <= LONGEST_LEVEL_MINUTES,
        ),
    ]


def _game_figures(name, result):
    skill, games = PLAYERS[name], result.games
    habits = f"{skill.reaction_ms / 1000:g} s, {skill.keys_a_second}, {skill.misplaced_percent}%"
    return {
        "Reaction, keys a second, misplaced": habits if skill.keys_a_second else "never moves",
        "Meets level 1's target": f"{first_level_passes(games):.0%}",
        "Cubes in level 1": _spread([levels[0].cubes for levels in games], ".0f"),
        "Game ends at level": _spread(last_levels(games), ".0f"),
        "Cubes in a bonus round": _spread(result.bonus_cubes, ".0f"),
        "The same, ignoring half the tiles": _spread(result.careless_bonus_cubes, ".0f"),
    }


def _time_figures(result):
    return {
        "Minutes in level 1": _spread(first_level_minutes(result.games), ".1f"),
        "The same, without hurrying": _spread(result.patient_minutes, ".1f"),
        "Minutes in the daily": _spread(result.daily_minutes, ".1f"),
        "Longest level, minutes": f"{longest_level_minutes(result.games):.1f}",
    }


def _print_table(figures_by_player):
    headings = ["Simulated player", *next(iter(figures_by_player.values()))]
    rows = [[name, *figures.values()] for name, figures in figures_by_player.items()]
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def _spread(values, style):
    low, *_, high = quantiles(values, n=10, method="inclusive")
    return f"{median(values):{style}} ({low:{style}}-{high:{style}})"


def _measure_rules(seeds):
    results = {name: simulate(skill, seeds_for(seeds)) for name, skill in HURRYING.items()}
    print(f"{seeds} games a row. Median, with the 10th-90th percentile in brackets.\n")
    _print_table({name: _game_figures(name, result) for name, result in results.items()})
    _print_table({name: _time_figures(result) for name, result in results.items()})
    return targets(results)


def _measure_lines(seeds):
    rows = {
        (name, types_ahead): seeds_for(max(2, round(seeds * share)))
        for name, share in SHARE_OF_SEEDS.items()
        for types_ahead in (False, True)
    }
    with ProcessPoolExecutor() as pool:
        claims = {
            name: pool.submit(far_players.dailies, name, False, rows[name, False], 0, 0, CLAIMED_MS)
            for name in SHARE_OF_SEEDS
        }
        jobs = {
            row: {line: pool.submit(far_players.dailies, *row, rows[row], *line) for line in LINES}
            for row in rows
        }
    table, verdicts = {}, []
    for (name, types_ahead), by_line in jobs.items():
        player = f"{name}, {'types ahead' if types_ahead else 'reacts'}"
        table[player], misses = line_figures({line: job.result() for line, job in by_line.items()})
        if name in LAST_LEVELS:
            verdicts.append(Target(f"{player}: within {FAIR:.0%} on every line", not misses))
    print("The daily's mean score, and its change with a round trip, with the standard error.\n")
    _print_table(table)
    print(f"A program that reacts, and claims {CLAIMED_MS} ms that it does not have:")
    for name, claim in claims.items():
        honest = jobs[name, False][LINES[0]]
        print(f"- {name}: {_change(claim.result(), honest.result())[1]}")
    print()
    return verdicts


def line_figures(scores_by_line):
    """One row of the table, and how many of its lines are unfair."""
    direct, misses = scores_by_line[LINES[0]], 0
    figures = {"Games": str(len(direct)), "No delay": f"{mean(direct):.0f}"}
    for round_trip, jitter in LINES[1:]:
        change, words = _change(scores_by_line[round_trip, jitter], direct)
        missed = abs(change) > FAIR
        misses += missed
        heading = f"{round_trip} ms" + ", jitter" * bool(jitter)
        figures[heading] = words + " **missed**" * missed
    return figures, misses


def _change(scores, direct):
    usual = mean(direct) or 1
    changes = [(far - near) / usual for far, near in zip(scores, direct, strict=True)]
    change, error = mean(changes), stdev(changes) / sqrt(len(changes))
    return change, f"{change:+.0%} ±{error * 100:.0f}"


def main(arguments=None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100, help="games for each player (100)")
    parser.add_argument("--only", choices=("rules", "lines"), help="one half of the tables")
    options = parser.parse_args(arguments)
    seeds = options.seeds
    if seeds < 2:
        parser.error("percentiles need at least 2 seeds")
    verdicts = [] if options.only == "lines" else _measure_rules(seeds)
    verdicts += [] if options.only == "rules" else _measure_lines(seeds)
    for target in verdicts:
        print(f"- {'met' if target.met else 'MISSED'}: {target.wording}")
    return 0 if all(target.met for target in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
