"""The soak: doors killed at random, a server under crowds and nuisances, and a league at play."""

import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.measure import soak_connections, soak_kills, soak_league, soak_nuisance
from tests.measure.system import Report

_PARTS = ("kills", "connections", "nuisance", "league")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1", help="settles the simulated callers and the kills")
    parser.add_argument("--kills", type=int, default=320)
    parser.add_argument("--connections", type=int, default=20_000)
    parser.add_argument("--nuisance", type=int, default=4, help="seconds for each kind")
    parser.add_argument("--league", type=int, default=20, help="member boards")
    parser.add_argument("--only", choices=_PARTS, help="run this part alone")
    arguments = parser.parse_args()
    for part in _PARTS:
        if arguments.only not in (None, part):
            setattr(arguments, part, 0)
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.kills:
            soak_kills.run(report, Path(folder, "kills"), arguments.kills, arguments.seed)
        if arguments.connections:
            data = Path(folder, "connections")
            soak_connections.run(report, data, arguments.connections, arguments.seed)
        if arguments.nuisance:
            soak_nuisance.run(report, Path(folder, "nuisance"), arguments.nuisance)
        if arguments.league:
            soak_league.run(report, Path(folder, "league"), arguments.league, arguments.seed)
    return int(bool(report.missed))


if __name__ == "__main__":
    sys.exit(main())
