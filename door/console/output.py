"""The sysop's terminal. Whatever is printed here is text, and is never read as markup."""

import io
import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from rich.box import Box
from rich.console import Console
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from door.board.errors import RampdoorError
from door.board.names import printable
from door.store.damage import Progress, no_progress

T = TypeVar("T")

# rich holds a whole table in memory, and would take minutes over a million rows. A longer list is
# bound for a file or a program anyway, so it is printed as it is read, with tabs between columns.
_LONGEST_TABLE = 1000
_ANY_WIDTH = 100_000
_RULE_UNDER_HEADINGS = Box("    \n" * 2 + " -  \n" + "    \n" * 5, ascii=True)
_QUIET_SECONDS = 1  # Work that is over sooner than this shows no progress.


def say(line: str) -> None:
    _allow_any_character()
    print(printable(line), flush=True)


def warn(line: str) -> None:
    """It goes to standard error, so that it never spoils JSON."""
    print(f"rampdoor: {printable(line)}", file=sys.stderr)


def _allow_any_character() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors != "replace":
        sys.stdout.reconfigure(errors="replace")


def show_table(
    title: str, headings: Sequence[str], items: Iterable[T], row_of: Callable[[T], Sequence[object]]
) -> None:
    """A row is always one whole line, however narrow the terminal is."""
    rows = map(row_of, items)
    first_rows = list(islice(rows, _LONGEST_TABLE + 1))
    say(title)
    if len(first_rows) <= _LONGEST_TABLE:
        print(*_drawn(headings, first_rows), sep="\n")
    else:
        for row in chain([headings], first_rows, rows):
            print("\t".join(printable(str(value)) for value in row))
    print()


def _drawn(headings: Sequence[str], rows: list[Sequence[object]]) -> list[str]:
    table = Table(box=_RULE_UNDER_HEADINGS, padding=(0, 0, 0, 1))
    for column, heading in enumerate(headings):
        is_numeric = all(isinstance(row[column], int) for row in rows)
        table.add_column(Text(heading), justify="right" if is_numeric else "left")
    for row in rows:
        table.add_row(*(Text(printable(str(value))) for value in row))
    console = Console(width=_ANY_WIDTH, legacy_windows=False)
    with console.capture() as drawn:
        console.print(table)
    return [line.rstrip() for line in drawn.get().splitlines() if line.strip()]


def show_json_array(items: Iterable[object]) -> None:
    separator = ""
    print("[", end="")
    for item in items:
        print(separator + json.dumps(item), end="")
        separator = ", "
    print("]")


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Give a function that moves a progress bar, which only a terminal is shown."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    # Lines that are printed meanwhile go above the bar, unless they are bound for a file.
    bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty())
    task, shown_from = bar.add_task("", total=1), time.monotonic() + _QUIET_SECONDS

    def progress(what: str, share: float) -> None:
        bar.update(task, description=what, completed=share)
        if time.monotonic() > shown_from:
            bar.start()

    try:
        yield progress
    finally:
        if bar.live.is_started:
            bar.stop()


def confirm(arguments: Namespace, question: str) -> None:
    if arguments.yes:
        return
    say(f"{question} [y/N]")
    if _answer() not in ("y", "yes"):
        raise RampdoorError("nothing was changed; answer y, or give --yes")


def _answer() -> str:
    try:
        return sys.stdin.readline().strip().lower() if sys.stdin else ""
    except (OSError, ValueError):
        return ""
