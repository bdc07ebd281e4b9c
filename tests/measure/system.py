"""What Linux says about a process, and a table of results against targets."""

import os
from pathlib import Path


def status(pid, field):
    """Summed over the process's threads for counters; the main thread's for sizes, in KiB."""
    paths = (
        Path(f"/proc/{pid}/task").glob("*/status")
        if "ctxt" in field
        else [Path(f"/proc/{pid}/status")]
    )
    lines = [line for path in paths for line in path.read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def descriptors(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


class Report:
    def __init__(self):
        self.missed = 0
        print("| Measure | Result | Target | Baseline and notes |\n|---|---|---|---|", flush=True)

    def row(self, measure, value, target, unit="", notes="", *, at_least=False):
        missed = value < target if at_least else value > target
        self.missed += missed
        result = f"{value:,.0f}" if value >= 20 or value == int(value) else f"{value:.2f}"
        cells = (
            measure,
            f"{result}{unit}" + " **missed**" * missed,
            f"at {'least' if at_least else 'most'} {target:,}{unit}",
            notes,
        )
        print(f"| {' | '.join(cells)} |", flush=True)
