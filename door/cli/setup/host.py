"""How a host is described: what its fields can hold, and the entries that are printed for it."""

import os
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from door.cli.setup.installation import Installation

# Each of these pairs a pattern that a path must not hold with what the host would do with it.
Rule = tuple[str, str]
PERCENT: Rule = "%", "takes % for one of its codes"
NOT_ASCII: Rule = r"[^\0-\x7f]", "may change letters that are not ASCII"
_CONTROL: Rule = r"[\0-\x1f\x7f]", "cannot take a control character"

AT_LOGON = "The logon screen"  # This is the title of the entry that shows the `top` bulletin.


class NothingFits(Exception):
    """The message says what the host would do, and reads on from the host's name."""

    def __init__(self, complaint: str, value: str) -> None:
        super().__init__(f"{complaint}: {value}")
        self.value = value


class Field(NamedTuple):
    """A place in a host's settings into which a path or a command is pasted."""

    name: str
    lengths: Mapping[str, int | None]  # The most that it holds from each version on, oldest first.
    forbidden: tuple[Rule, ...] = ()

    def check(self, *paths: str) -> None:
        for pattern, effect in (_CONTROL, *self.forbidden):
            for path in paths:
                if re.search(pattern, path):
                    raise NothingFits(f"{effect} in {self.name}", path)

    def choose(self, *values: str) -> tuple[str, str]:
        """The first of the values that fits the oldest version possible, and that version."""
        for version, length in self.lengths.items():
            for value in values:
                if length is None or len(os.fsencode(value)) <= length:
                    return value, version
        shortest = min(values, key=len)
        needed = len(os.fsencode(shortest))
        raise NothingFits(
            f"cuts {self.name} at {length} characters, and this has {needed}", shortest
        )

    def fit(self, path: str) -> str:
        """The oldest version that takes this path just as it is."""
        self.check(path)
        return self.choose(path)[1]


class Entry(NamedTuple):
    oldest: str  # This is the oldest version of the host that it suits.
    text: str
    warning: str = ""  # This is something that must be true for the entry to work.


class Host(NamedTuple):
    name: str
    introduction: str  # In this, {games} stands for the names of the games.
    entries: Mapping[str, Callable[[Installation], Entry]]  # These are printed in order, by title.
    comment: str = ""  # Where the whole output is pasted into a file, this begins a comment.

    def commented(self, text: str) -> str:
        return "\n".join(self.comment + line for line in text.splitlines())
