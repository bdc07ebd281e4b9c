"""How a command is declared, and the options that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ansi_art.glyphs import ENCODINGS

Option = Callable[[ArgumentParser], object]

# The headings of --help, in order. A command may also name a heading of its own.
FIRST = "Start here"
CALLS, PLAYERS, TABLES, UPKEEP = "Taking calls", "Players", "Scores and news", "Upkeep"
OTHER = "Other"
GROUPS = (FIRST, CALLS, PLAYERS, TABLES, UPKEEP)


class Command(NamedTuple):
    """Every command also takes --data."""

    name: str
    about: str  # Empty for one that only Rampdoor itself runs, which --help leaves out.
    run: Callable[[Namespace], int | None]  # It returns the exit status, or raises RampdoorError.
    options: Sequence[Option] = ()
    group: str = OTHER


def option(*names: str, **details: Any) -> Option:
    """It takes what argparse's `add_argument` does."""
    return lambda parser: parser.add_argument(*names, **details)


def number(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not re.fullmatch("[0-9]{1,18}", text) or not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"{text!r} is not a number from {lowest} to {highest}")
        return int(text)

    return number


port = number(0, 65535)

JSON = option("--json", action="store_true", help="print JSON")
YES = option("--yes", "-y", action="store_true", help="do not ask first")
ENCODING = option("--encoding", choices=("auto", *ENCODINGS), help="force a character set")
GAME_ID = option("id", type=number(1, 10**17), help="from `rampdoor scores`")
