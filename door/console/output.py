"""The sysop's terminal. Whatever is printed here is text, and is never read as markup."""

import io
import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.cells import cell_len
from rich.console import Console

from door.board.errors import RampdoorError
from door.board.names import printable
from door.store.damage import Progress, no_progress

T = TypeVar("T")

_QUIET_SECONDS = 1  # Work that is over sooner than this shows no progress.


def say(line: str) -> None:
    _allow_any_character()
    print(printable(line), flush=True)


def warn(line: str) -> None:
    """This goes to standard error, so that it never spoils JSON."""
    print(f"rampdoor: {printable(line)}", file=sys.stderr)


def _allow_any_character() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors != "replace":
        sys.stdout.reconfigure(errors="replace")


def show_table(
    title: str, headings: Sequence[str], items: Iterable[T], row_of: Callable[[T], Sequence[object]]
) -> None:
    """It goes through the items twice, to measure and to print, so that none is kept in memory."""
    widths, is_numeric = [cell_len(heading) for heading in headings], [True] * len(headings)
    for item in items:
        for column, value in enumerate(row_of(item)):
            widths[column] = max(widths[column], _width(printable(str(value))))
            is_numeric[column] &= isinstance(value, int)

    def line(row: Sequence[object]) -> str:
        parts = []
        for value, width, on_the_right in zip(row, widths, is_numeric, strict=True):
            text = printable(str(value))
            padding = " " * (width - _width(text))
            parts.append(padding + text if on_the_right else text + padding)
        return "  " + "  ".join(parts).rstrip()

    say(title)
    print(line(headings), line(["-" * width for width in widths]), sep="\n")
    for item in items:
        print(line(row_of(item)))
    print()


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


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
    from rich.progress import Progress as Bar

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
