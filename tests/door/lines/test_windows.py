"""Windows is not run here, but what would stop the door from loading there can be seen."""

import re

from tests.door.processes import ROOT

POSIX_ONLY = re.compile(
    r"^(import|from) .*\b(termios|tty|pty|fcntl|resource|pwd|grp|syslog|posix_terminal)\b", re.M
)


def test_nothing_posix_only_is_imported_when_a_module_loads():
    importers = set()
    for package in ("ansi_art", "door", "dropfiles", "games"):
        for path in (ROOT / package).rglob("*.py"):
            if POSIX_ONLY.search(path.read_text("utf-8")):
                importers.add(path.name)
    assert importers == {"posix_terminal.py"}
