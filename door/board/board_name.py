"""The name that a drop file has given the board, for when the settings give none.

It is kept in a file, so that every node, page and command uses the same one.
"""

import re
from contextlib import suppress
from pathlib import Path

from door.board.files import Access, read_small_file, replacing
from door.board.names import printable

FILE_NAME = ".board-name"
_MAX_LENGTH = 60
_DAY_SECONDS = 86_400
# Nodes may disagree. So another name is taken only once no node has given this one for a while.
_FORGOTTEN_SECONDS = 7 * _DAY_SECONDS
_COLOUR_CODE = r"\x1b\[[\d;]*m|\x01.|\|\d\d|@X[\dA-F]{2}"
_SOFTWARE = (
    r"(?i)(synchronet|sbbs|mystic|wwiv|enigma ?(½|1/2)?|talisman|magicka|renegade|telegard|elebbs"
    r"|remote ?access|quickbbs|rbbs-pc|maximus|pcboard|wildcat!?|gamesrv|x/84|anetbbs|doornode)"
    r"([ -]?bbs)?( software)?( ?v?\d.*)?"
)


def remembered(folder: Path) -> str:
    return _read(folder)[0]


def _read(folder: Path) -> tuple[str, float]:
    """The name, and when a drop file last gave it, to within a day."""
    with suppress(OSError, ValueError):
        name, seen = read_small_file(folder / FILE_NAME, 1024).decode().splitlines()
        return printable(name), float(seen)
    return "", 0


def remember(folder: Path, given: str, now: float) -> None:
    known, seen = _read(folder)
    if given == known and abs(now - seen) <= _DAY_SECONDS:
        return  # The usual case, which a launch should not spend on the patterns.
    name = " ".join(printable(re.sub(_COLOUR_CODE, "", given)).split())[:_MAX_LENGTH]
    if not any(map(str.isalnum, name)) or re.fullmatch(_SOFTWARE, name):
        return
    is_same = name.casefold() == known.casefold()  # Some formats are all in capitals.
    if abs(now - seen) > (_DAY_SECONDS if is_same else _FORGOTTEN_SECONDS):
        with suppress(OSError), replacing(folder / FILE_NAME, Access.PUBLIC) as draft:
            draft.write_text(f"{known if is_same else name}\n{now:.0f}\n", "utf-8")
