"""Read rampdoor.toml, and print a commented one."""

import json
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path

from door.errors import RampdoorError
from door.settings import ADDRESSES, About, Board, Settings
from dropfiles.encoding import decode_file

_ABOUT: dict[str, About] = {
    key: hint.__metadata__[0] for key, hint in Settings.__annotations__.items() if key != "boards"
}
_KINDS = {bool: "true or false", int: "a whole number", str: "text in quotes", tuple: "a list"}
_BACKSLASHES = "write a Windows path in 'single quotes'"
_BOARD_EXAMPLE = """
## rlogin boards
# One table for each, after every other setting. The secret is optional.
# [[boards]]
# tag = "ABC"
# addresses = ["192.0.2.7"]
# secret = "a long random phrase"
"""


def default_text() -> str:
    lines = [
        "# rampdoor.toml, in the data folder. Every setting is optional; these are the defaults."
    ]
    for key, about in _ABOUT.items():
        if about.heading:
            lines += "", f"## {about.heading}"
        choices = f" One of {_listed(about.allowed)}." if isinstance(about.allowed, tuple) else ""
        lines += [f"# {line}" for line in (about.text + choices).splitlines()]
        lines.append(f"{key} = {json.dumps(Settings._field_defaults[key])}")
    return "\n".join(lines) + "\n" + _BOARD_EXAMPLE


def read_settings(path: Path) -> Settings:
    try:
        if not path.is_file():
            raise RampdoorError("not an ordinary file")
        table = tomllib.loads(_decode(path.read_bytes()))
        boards = _boards(table.pop("boards", []))
        values = {key: _checked(key, value) for key, value in table.items()}
        return Settings(**values, boards=boards)  # type: ignore[arg-type]
    except OSError as error:
        raise RampdoorError(f"{path}: {error.strerror}") from None
    except RecursionError:
        raise RampdoorError(f"{path}: its brackets are nested too deeply") from None
    except RampdoorError as error:
        raise RampdoorError(f"{path}: {error}") from None
    except ValueError as error:
        raise RampdoorError(f"{path}: {error}{_syntax_hint(str(error))}") from None


def _syntax_hint(complaint: str) -> str:
    if re.search("Unescaped|hex value|Escaped character", complaint):
        return f"; {_BACKSLASHES}"
    if complaint.startswith("Invalid value"):
        return '; text needs "straight quotes", and true and false are in lower case'
    return ""


def _decode(data: bytes) -> str:
    text = "\n".join(decode_file(data, usual="cp1252"))
    # Lines pasted from a web page bring no-break spaces. Quoted text is left as it is.
    return re.sub("(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), text)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(json.dumps, values))


def _nearest(word: str, known: Iterable[str]) -> str:
    return get_close_matches(word.lower(), list(known), n=1, cutoff=0)[0]


def _checked(key: str, value: object) -> object:
    if isinstance(value, dict) and key.lower() not in ("board", "boards"):
        raise RampdoorError(f"remove the heading [{key}]: only [[boards]] has one")
    if key not in _ABOUT:
        raise RampdoorError(
            f"there is no setting {key!r}; did you mean {_nearest(key, [*_ABOUT, 'boards'])!r}?"
        )
    default, allowed = Settings._field_defaults[key], _ABOUT[key].allowed
    if allowed == ADDRESSES:
        return checked_addresses(key, value)
    if type(value) is not type(default):
        example = f"{key} = {json.dumps(default)}"
        raise RampdoorError(
            f"{key} must be {_KINDS[type(default)]}, as in {example}, not {value!r}"
        )
    if isinstance(allowed, range) and value not in allowed:
        raise RampdoorError(f"{key} must be from {allowed[0]} to {allowed[-1]}, not {value}")
    if isinstance(allowed, tuple) and value not in allowed:
        raise RampdoorError(
            f'{key} cannot be {value!r}; did you mean "{_nearest(str(value), allowed)}"?'
        )
    # "C:\bbs\text" is valid TOML, but it holds a backspace and a tab.
    if isinstance(value, str) and re.search("[\0-\x1f]", value):
        raise RampdoorError(f"{key} holds a control character; {_BACKSLASHES}")
    return value


def checked_addresses(key: str, value: object) -> tuple[str, ...]:
    addresses = value if isinstance(value, list) else [value]
    for address in addresses:
        try:
            ip_network(address if isinstance(address, str) else "", strict=False)
        except ValueError:
            example = '"192.0.2.7" or "192.0.2.0/24"'
            raise RampdoorError(
                f"{key}: {address!r} is not an IP address or network, such as {example}"
            ) from None
    return tuple(map(str, addresses))


def _boards(tables: object) -> tuple[Board, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise RampdoorError("each board needs a [[boards]] heading of its own")
    boards: list[Board] = []
    for board in map(_board, tables):
        for other in boards:
            if other.tag == board.tag:
                raise RampdoorError(f"two boards have the tag {board.tag}")
            if _share_an_address(board, other) and len({board.secret, other.secret, ""}) < 3:
                raise RampdoorError(
                    f"{other.tag} and {board.tag} share an address, so each needs its own secret"
                )
        boards.append(board)
    return tuple(boards)


def _board(table: dict[str, object]) -> Board:
    for key in sorted(table.keys() - set(Board._fields)):
        if key in _ABOUT:
            raise RampdoorError(f"move {key} above the first [[boards]]")
        raise RampdoorError(
            f"a board has no {key!r}; did you mean {_nearest(key, Board._fields)!r}?"
        )
    tag, secret = table.get("tag"), table.get("secret", "")
    if not isinstance(tag, str) or not re.fullmatch("[A-Za-z0-9]{1,8}", tag):
        given = "" if tag is None else f", not {tag!r}"
        raise RampdoorError(f"each board needs a tag of 1 to 8 letters or digits{given}")
    if not isinstance(secret, str):
        raise RampdoorError(f"the secret of board {tag} must be text in quotes")
    if not table.get("addresses"):
        raise RampdoorError(f"board {tag} needs addresses")
    return Board(tag.upper(), checked_addresses(f"board {tag}", table["addresses"]), secret)


def _share_an_address(one: Board, other: Board) -> bool:
    pairs = [
        (ip_network(a, False), ip_network(b, False)) for a in one.addresses for b in other.addresses
    ]
    return any(a.overlaps(b) for a, b in pairs)
