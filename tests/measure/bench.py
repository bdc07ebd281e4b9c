"""Measure every performance target and its baseline. Name parts to run only those. Linux only."""

import compileall
import resource
import sys
import tempfile
from pathlib import Path

from tests.door.processes import ROOT
from tests.measure.bench_bytes import against_curses, level_one, slow_line
from tests.measure.bench_crowd import crowd
from tests.measure.bench_large import hundred_thousand_games, million_games
from tests.measure.bench_league import large_league, league_hub
from tests.measure.bench_lines import crowd_on_three_lines, key_to_frame_by_line
from tests.measure.bench_live import (
    at_rest,
    big_store,
    key_to_frame,
    launch,
    launch_with_five_games,
)
from tests.measure.bench_narrow import narrow_level
from tests.measure.bench_watching import door_at_rest, watcher_lag, watchers
from tests.measure.system import Report

PARTS = (
    against_curses,
    level_one,
    narrow_level,
    slow_line,
    key_to_frame,
    key_to_frame_by_line,
    launch,
    launch_with_five_games,
    crowd,
    crowd_on_three_lines,
    at_rest,
    door_at_rest,
    watchers,
    watcher_lag,
    league_hub,
    large_league,
    big_store,
    hundred_thousand_games,
    million_games,
)


def main(names):
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(names) - set(parts):
        return f"There is no {', '.join(unknown)}. The parts are {', '.join(parts)}."
    for package in ("ansi_art", "door", "dropfiles", "games"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as an installer would
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    report = Report()
    for name in names or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](report, Path(folder) / "data")
    return int(bool(report.missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
