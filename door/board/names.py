"""Who a player is, and what is done to a name on its way in."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import NamedTuple

from ansi_art.glyphs import safe_text

BBS, TELNET, LOCAL = "bbs", "telnet", "local"
TELNET_MARK = "~"
MAX_NAME = 30
_LOOK_ALIKES = str.maketrans("0i1|!5$", "ollllss")


class Identity(NamedTuple):
    """How a caller is recognised. Hosts reuse numbers and let names collide, so both must match."""

    kind: str
    board: str  # An rlogin board's tag, or empty for the board that the door is on.
    number: str
    key: str  # The name in the form in which it is compared.
    name: str  # The name to show.
    any_number: bool = False  # The number is ignored on a host that renumbers its users.
    former_key: str = ""  # The key under which releases 1.0 and 2.0 may have stored them.
    person: str = ""  # The real name in the form in which it is compared, if the host gives one.


def identify(
    kind: str, name: str, *, board: str = "", number: str = "", real_name: str = ""
) -> Identity:
    shown = clean_name(f"[{board}]{name}" if board else name)
    former_key = _former_key(name) if kind == BBS else ""
    return Identity(
        kind, board, number, _key(name), shown, former_key=former_key, person=_key(real_name)
    )


def _key(name: str) -> str:
    key = unicodedata.normalize("NFC", name.strip()).casefold()
    # A command line may hold bytes that are not text, which SQLite would refuse.
    return key.encode(errors="backslashreplace").decode()


def _former_key(name: str) -> str:
    """Releases 1.0 and 2.0 read a host's bytes as Windows-1252 where that made accented words."""
    with suppress(UnicodeError):
        if not name.isascii():
            return _key(name.encode("cp437").decode("cp1252"))
    return ""


def printable(text: str) -> str:
    """Text for a log or a sysop's terminal: on one line, and with nothing that it would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)


def clean_name(name: str) -> str:
    words = unicodedata.normalize("NFC", printable(name)).split()
    cleaned = " ".join(words)[:MAX_NAME].rstrip()
    # A name made of accents alone would show as nothing.
    return cleaned if safe_text(cleaned).strip() else "?"


def skeleton(name: str) -> str:
    """What is left of a name when case, accents, spacing and look-alike characters are ignored."""
    plain = unicodedata.normalize("NFKD", safe_text(name)).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, plain))


def first_look_alike(name: str, patterns: Iterable[str]) -> str | None:
    """The first pattern that the name could be mistaken for. In one, * stands for anything."""
    bare = skeleton(name)
    for pattern in patterns:
        parts = [skeleton(part) for part in pattern.split("*")]
        # The first test spares compiling every pattern in a long list.
        if all(part in bare for part in parts) and fnmatchcase(bare, "*".join(parts)):
            return pattern
    return None


def release_1_spellings(typed: str) -> list[str]:
    """The other ways in which release 1.0 may have stored this handle or password.

    It read every key as CP437 unless the terminal had said that it was UTF-8, and it did not join
    an accent to its letter.
    """
    composed, decomposed = (unicodedata.normalize(form, typed) for form in ("NFC", "NFD"))
    sent = [composed.encode(), decomposed.encode(), composed.encode("latin-1", "replace")]
    misread = ["".join(filter(str.isprintable, keys.decode("cp437"))) for keys in sent]
    # A question mark that was not typed stands for a character that Latin-1 lacks.
    spellings = [text for text in (*misread, decomposed) if text.count("?") == typed.count("?")]
    return [text for text in dict.fromkeys(spellings) if text != typed]


def default_initials(name: str) -> str:
    words = "".join(c if c.isalnum() else " " for c in safe_text(name.rpartition("]")[2])).split()
    letters = "".join(word[0] for word in words) if len(words) > 1 else "".join(words)
    return safe_text(letters.upper())[:3] or "???"
