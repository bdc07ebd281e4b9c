"""The paths of this installation, which every host's entries are made from."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_dir

from door.store.data_folder import DataFolder

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


class Installation(NamedTuple):
    program: Sequence[str]
    data: str
    bulletin: str
    top: str  # This is the bulletin for a logon screen, or empty if it is turned off.
    data_is_default: bool  # With no --data and no $RAMPDOOR_DATA, this user gets the same folder.
    rlogin_host: str
    rlogin_port: str

    def command(self, *words: str, with_data: bool = True) -> str:
        """A line for a shell. `words` hold the host's own codes, so they are not quoted."""
        data = ["--data", _quoted([self.data])] if with_data else []
        return " ".join([_quoted(self.program), *words, *data])

    def link_to_top(self, link: str) -> str:
        if sys.platform == "win32":
            return _quoted(["mklink", link, self.top])
        return _quoted(["ln", "-s", self.top, link])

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
            make = f"mklink /J {link} {{}}" if windows else f"ln -s {{}} {link}"
            cures.append(f"run {make.format(_quoted([self.data]))} and give --data {link}")
        if self.top and _holds(refused, self.top):
            cures.append("set bulletin_top in rampdoor.toml to a short, plain path")
        if not cures or _holds(refused, self.bulletin):
            key = "bulletin_txt" if self.bulletin.endswith(".txt") else "bulletin_ans"
            cures.append(f"set {key} in rampdoor.toml to a short, plain path")
        return f"to cure this, {', or '.join(cures)}; then run setup again"

    def _program_cure(self) -> str:
        script = os.path.join(os.path.dirname(self.program[0]), "rampdoor")
        return f"run ln -s {_quoted([script])} /usr/local/bin/rampdoor and use that command"


def find_installation(folder: DataFolder, bulletin: Path, top: Path | None) -> Installation:
    settings = folder.settings
    return Installation(
        _program(),
        str(folder.path),
        str(bulletin),
        str(top or ""),
        data_is_default=folder.path == Path(user_data_dir("rampdoor", appauthor=False)),
        rlogin_host="SERVER" if settings.host in _EVERY_ADDRESS else settings.host,
        rlogin_port=str(settings.rlogin_port or "PORT"),
    )


def _program() -> list[str]:
    """On Windows this is the interpreter, since a launcher in between may not pass a socket on."""
    script = os.path.abspath(sys.argv[0])
    if sys.platform != "win32" and os.path.basename(script) == "rampdoor":
        return [script]
    return [sys.executable, "-m", "door"]


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _holds(value: str, path: str) -> bool:
    """Quoting may have changed how the path is spelled in the value."""
    unquoted = str.maketrans("", "", "'\"\\")
    return path.translate(unquoted) in value.translate(unquoted)
