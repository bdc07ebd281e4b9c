"""What every host's entries are made from: this installation, and what a host's fields hold."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from door.store.data_folder import BulletinFiles, DataFolder

_EVERY_ADDRESS = ("", "0.0.0.0", "::")
_LOOPBACK = ("127.0.0.1", "::1")


class Bulletin(NamedTuple):
    """Its paths. One that is turned off is empty, but the plain file stands in for the ANSI."""

    ansi: str
    plain: str

    def for_each_caller(self, with_ansi: str, without_ansi: str) -> dict[str, str]:
        """The paths that are not empty, by the host's words for who is shown them."""
        return {
            who: path for who, path in zip((with_ansi, without_ansi), self, strict=True) if path
        }


class Installation(NamedTuple):
    program: Sequence[str]
    data: str
    scores: Bulletin
    top: Bulletin  # For a logon screen.
    news: Bulletin
    league: Bulletin
    digest: str
    in_league: bool
    rlogin_host: str
    rlogin_port: str

    def command(self, *words: str) -> str:
        """A line for a shell. `words` hold the host's own codes, so they are not quoted."""
        return " ".join([_quoted(self.program), *words, "--data", _quoted([self.data])])

    def turned_off(self) -> set[str]:
        """The titles of the entries that have no file."""
        files = {AT_LOGON: self.top.ansi, NEWS: self.news.ansi, LEAGUE: self.league.ansi}
        return {title for title, file in (files | {DIGEST: self.digest}).items() if not file}

    def board_table(self, *, sends_tag: bool, secret: bool = True, name_string: str = "") -> str:
        """What the server's rampdoor.toml needs, to take this board's rlogin calls."""
        address = self.rlogin_host if self.rlogin_host in _LOOPBACK else "192.0.2.7"
        lines = [
            "Add this to the end of the server's rampdoor.toml, with this board's tag and address:",
            "[[boards]]",
            'tag = "ABC"',
            f'addresses = ["{address}"]',
            'secret = "SECRET"' if secret else "",
            name_string and f'name_string = "{name_string}"',
            f"sends_tag = {json.dumps(sends_tag)}",
        ]
        return "\n".join(filter(None, lines))

    def cure(self, refused: str) -> str:
        """How to get a path that every host can take, in place of those in `refused`."""
        windows = sys.platform == "win32"
        link = "C:\\rampdoor" if windows else "/srv/rampdoor"
        cures = []
        if _holds(refused, self.program[0]):
            cures.append(
                "install Rampdoor under a short, plain path" if windows else self._program_cure()
            )
        if _holds(refused, self.data):
            cures.append(f"run {link_to_folder(self.data, link)} and give --data {link}")
        if any(_holds(refused, path) for path in self.top):
            cures.append("set bulletin_top in rampdoor.toml to a short, plain path")
        if any(_holds(refused, path) for path in (*self.news, *self.league)):
            cures.append("set bulletin_news and bulletin_league to short, plain paths")
        if not cures or any(_holds(refused, path) for path in self.scores):
            cures.append("set bulletin_ans and bulletin_txt in rampdoor.toml to short, plain paths")
        return f"to cure this, {', or '.join(cures)}; then run setup again"

    def _program_cure(self) -> str:
        script = os.path.join(os.path.dirname(self.program[0]), "rampdoor")
        return f"run ln -s {_quoted([script])} /usr/local/bin/rampdoor and use that command"


def find_installation(folder: DataFolder, files: BulletinFiles, in_league: bool) -> Installation:
    settings = folder.settings
    return Installation(
        _program(),
        str(folder.path),
        _bulletin(files.scores_ans, files.scores_txt),
        _bulletin(files.top_ans, files.top_txt),
        _bulletin(files.news_ans, files.news_txt),
        _bulletin(files.league_ans, files.league_txt),
        str(files.digest_txt or ""),
        in_league,
        rlogin_host="SERVER" if settings.host in _EVERY_ADDRESS else settings.host,
        rlogin_port=str(settings.rlogin_port or "PORT"),
    )


def host_path(*parts: str) -> str:
    """Where a host's file usually is."""
    return "\\".join(("C:", *parts)) if sys.platform == "win32" else "/".join(("", *parts))


def digest_setting(*words: str) -> str:
    """Rampdoor runs the host's own tool, since only it knows whether a day has been posted."""
    return f"digest_command = {json.dumps(_quoted(words), ensure_ascii=False)}"


def link_to_folder(folder: str, link: str) -> str:
    windows = sys.platform == "win32"
    return _quoted(["mklink", "/J", link, folder] if windows else ["ln", "-sn", folder, link])


def links(stem: str, bulletin: Bulletin, plain_suffix: str) -> str:
    """Commands that give a bulletin the names by which a host picks one for each caller."""
    commands = [
        ["mklink", link, path] if sys.platform == "win32" else ["ln", "-s", path, link]
        for link, path in bulletin.for_each_caller(f"{stem}.ans", stem + plain_suffix).items()
    ]
    return "\n".join(f"    {_quoted(command)}" for command in commands)


def _bulletin(ansi: Path | None, plain: Path | None) -> Bulletin:
    return Bulletin(str(ansi or plain or ""), str(plain or ""))


def _program() -> list[str]:
    """On Windows, the interpreter, since a launcher in between may not pass a socket on."""
    script = os.path.abspath(sys.argv[0])
    if sys.platform != "win32" and os.path.basename(script) == "rampdoor":
        return [script]
    return [sys.executable, "-m", "door"]


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _holds(value: str, path: str) -> bool:
    """Quoting may have changed how the path is spelled in the value."""
    unquoted = str.maketrans("", "", "'\"\\")
    return bool(path) and path.translate(unquoted) in value.translate(unquoted)


# A pattern that a path must not hold, and what the host would do with it.
Rule = tuple[str, str]
PERCENT: Rule = "%", "takes % for one of its codes"
NOT_ASCII: Rule = r"[^\0-\x7f]", "may change letters that are not ASCII"
_CONTROL: Rule = r"[\0-\x1f\x7f]", "cannot take a control character"

AT_LOGON = "The logon screen"  # The title of the entry that shows the `top` bulletin.
NEWS, LEAGUE, NIGHTLY, DIGEST = "The news", "The league", "The nightly event", "The daily digest"
DATA_LINK = "rampdata"  # In the host's folder, for a field with no room for the path.
HOUR, MINUTE = 0, 20  # The nightly event comes just after yesterday's dailies have closed.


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
    oldest: str  # The oldest version of the host that it suits.
    text: str
    warning: str = ""  # Something that must be true for the entry to work.


MakeEntry = Callable[[Installation], Entry]


class Host(NamedTuple):
    name: str
    introduction: str  # {games} stands for the names of the games.
    door: MakeEntry
    bulletin: MakeEntry
    logon: MakeEntry
    news: MakeEntry
    league: MakeEntry
    nightly: MakeEntry
    digest: MakeEntry
    rlogin: MakeEntry
    comment: str = ""  # What begins a comment, where the whole output is pasted into a file.

    def entries(self) -> dict[str, MakeEntry]:
        """By title, in the order in which they are printed."""
        return {
            "The door": self.door,
            "The bulletin": self.bulletin,
            AT_LOGON: self.logon,
            NEWS: self.news,
            LEAGUE: self.league,
            NIGHTLY: self.nightly,
            DIGEST: self.digest,
            "rlogin": self.rlogin,
        }

    def commented(self, text: str) -> str:
        return "\n".join(self.comment + line for line in text.splitlines())
