"""Sixteen doors on one store, each killed again and again, and what is left afterwards."""

import random
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.door.processes import RAMPDOOR, ROOT
from tests.measure.soak_node import Node, query

_NODES = 16


def run(report, folder, kills, seed):
    folder.mkdir()
    (folder / "rampdoor.toml").write_text(f"bulletin_length = {_NODES}\nlog_kilobytes = 65536\n")
    began = time.monotonic()
    nodes = [Node(folder, n, random.Random(f"{seed} {n}")) for n in range(1, _NODES + 1)]
    with ThreadPoolExecutor(_NODES) as pool:
        list(pool.map(lambda node: node.suffer(-(-kills // _NODES)), nodes))
    for node in nodes:
        node.call(killed=False)
    tally = sum((node.tally for node in nodes), Counter())
    faults = [fault for node in nodes for fault in node.faults]
    for fault in faults:
        print(fault)
    notes = f"{tally['kills']} kills of {_NODES} doors in {time.monotonic() - began:.0f} s"
    report.row("Calls that went wrong", len(faults), 0, notes=notes)
    _report_games(report, nodes, tally)
    _report_store(report, folder, nodes, tally)


def _report_games(report, nodes, tally):
    report.row("Games lost", tally["lost"], 0, notes=f"{tally['offered']} offered back")
    backs = Counter(back for node in nodes for back in node.moves_back)
    notes = f"kills by moves back: {dict(sorted(backs.items()))}"
    report.row("Dice Rollers, furthest back", max(backs, default=0), 0, " moves", notes)
    seconds = [back for node in nodes for back in node.seconds_back]
    notes = f"{len(seconds)} kills in play"
    report.row("Rampcube, furthest back", max(seconds, default=0), 5, " s", notes)


def _report_store(report, folder, nodes, tally):
    stored = set(query(folder, "SELECT token, score FROM games WHERE finished"))
    shown = {score for node in nodes for score in node.scores_shown}
    report.row("Shown scores lost", len(shown - stored), 0, notes=f"{len(shown)} shown")
    damage = [row for row in query(folder, "PRAGMA integrity_check") if row != ("ok",)]
    report.row("Faults in SQLite's integrity check", len(damage), 0)
    report.row("Bulletins seen in part", tally["torn"], 0, notes=f"{tally['bulletins']} read")
    bests = query(
        folder,
        """SELECT name, max(score) FROM games JOIN players ON players.id = player
           WHERE finished AND score > 0 GROUP BY player, game, relaxed""",
    )
    lines = (folder / "bulletins/scores.txt").read_text().splitlines()
    missing = [
        (name, best)
        for name, best in bests
        if not any(name in line and f" {best} " in line for line in lines)
    ]
    report.row("Bests missing from the bulletin", len(missing), 0, notes=f"of {len(bests)}")
    verify = subprocess.run(
        [*RAMPDOOR, "verify", "--data", folder], cwd=ROOT, capture_output=True, text=True
    )
    report.row("Status of rampdoor verify", verify.returncode, 0, notes=verify.stdout.strip())
    log = "".join(path.read_text() for path in folder.glob("rampdoor.log*"))
    notes = f"{log.count('locked')} reports of a locked store"
    report.row("Tracebacks in the doors' log", log.count("Traceback"), 0, notes=notes)
