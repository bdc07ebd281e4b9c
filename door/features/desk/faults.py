"""The last week's faults, from the log."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from door.board import time_zone
from door.board.errors import as_sentence
from door.board.log import FAULT
from door.console.sysop import Sysop
from door.features.desk.desk import Desk
from door.ui.finder import Finder, Item
from door.ui.table import Column
from games.words import counted

_MAX_BYTES = 4 << 20
# The indented lines that follow an entry are its traceback, and the last of them is the cause.
_ENTRY = re.compile(rf"(?m)^([-\d]{{10}} \d\d:\d\d):\d\d {FAULT}(.*)(?:\n    (.*))*")


class Fault(NamedTuple):
    words: str
    latest: str  # The date and the time.
    times: int


def recent(sysop: Sysop) -> list[Fault]:
    """The latest comes first, and one that recurs is given once."""
    first_day = str(time_zone.day_of(sysop.clock()) - timedelta(days=6))
    found: dict[str, Fault] = {}
    for text in _ends_of_logs(sysop.folder.log_path):
        for when, message, cause in _ENTRY.findall(text):
            if when >= first_day:
                words = as_sentence(f"{message}: {cause}" if cause else message)
                before = found.pop(words, None)
                found[words] = Fault(words, when, before.times + 1 if before else 1)
    return list(reversed(found.values()))


def _ends_of_logs(path: Path) -> Iterator[str]:
    for each in filter(os.path.isfile, (f"{path}.1", str(path))):
        with suppress(FileNotFoundError), open(each, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - _MAX_BYTES))
            yield file.read().decode(errors="replace")


def summary(sysop: Sysop) -> str:
    try:
        faults = recent(sysop)
    except OSError as error:
        return f"The log cannot be read: {error.strerror}."
    if not faults:
        return "None in the log this week."
    return f"{len(faults)} this week. The latest: {shorten(faults[0].words, 85, placeholder='...')}"


async def show(desk: Desk) -> None:
    items = [Item.of(f, f.words, f.latest[5:], f.times) for f in await desk.work(recent)]
    columns = Column("Latest", 12), Column("Times", 7)
    finder = Finder(desk.call, "Faults this week", columns, items)
    while fault := await finder:
        words = shorten(fault.words, 330, placeholder="...")
        seen = f"{counted(fault.times, 'time')}, last at {fault.latest}. See rampdoor.log."
        await desk.say(words, "", seen)
