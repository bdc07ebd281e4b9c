"""Read rampdoor.toml, and print a commented one."""

import json
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar

from door.board.errors import RampdoorError
from door.board.files import read_small_file
from door.board.names import skeleton
from door.board.settings import ADDRESSES, HANDLES, ORIGINS, URL, About, Board, Settings
from door.board.urls import checked_origin, checked_url
from dropfiles.encoding import WINDOWS, decode_file

T = TypeVar("T")

ABOUT: dict[str, About] = {
    key: hint.__metadata__[0] for key, hint in Settings.__annotations__.items() if key != "boards"
}
_KINDS = {bool: "true or false", int: "a whole number", str: "text in quotes", tuple: "a list"}
_MAX_BYTES = 1024 * 1024  # The printed file has 3 KB, and a board adds about 100 bytes.
_BOARD_EXAMPLE = """
## rlogin boards
# One table for each, after every other setting. rampdoor setup prints the one for your BBS.
# The secret is optional. Some hosts can send only letters and digits in it.
# sends_tag says whether the board puts its tag, such as [ABC], before each name.
# A board with no secret also needs name_string = "first" or "second": the rlogin string that
# is the caller's name. The other one may be their password.
# [[boards]]
# tag = "ABC"
# addresses = ["192.0.2.7"]
# secret = "ChangeThisToRandomLetters"
# sends_tag = false
"""


def default_text() -> str:
    lines = [
        "# rampdoor.toml, in the data folder. Every setting is optional; these are the defaults."
    ]
    for key, about in ABOUT.items():
        if about.heading:
            lines += "", f"## {about.heading}"
        how_many = "Any" if isinstance(Settings._field_defaults[key], tuple) else "One"
        choices = (
            f" {how_many} of {_listed(about.allowed)}." if isinstance(about.allowed, tuple) else ""
        )
        lines += [f"# {line}" for line in (about.text + choices).splitlines()]
        lines.append(f"{key} = {json.dumps(Settings._field_defaults[key])}")
    return "\n".join(lines) + "\n" + _BOARD_EXAMPLE


def read_settings(path: Path) -> Settings:
    try:
        table = _parse(decode(read_small_file(path, _MAX_BYTES)))
        boards = _boards(table.pop("boards", []))
        values = {key: checked_setting(key, value) for key, value in table.items()}
        return Settings(**values, boards=boards)  # type: ignore[arg-type]
    except OSError as error:
        raise RampdoorError(f"{path}: {error.strerror}") from None
    except RecursionError:
        raise RampdoorError(f"{path}: its brackets are nested too deeply") from None
    except (RampdoorError, ValueError) as error:
        raise RampdoorError(f"{path}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # The printed file has every setting, so a line pasted from the manual is the usual cause.
        if line := re.match(r"Cannot overwrite a value \(at line (\d+)", str(error)):
            raise RampdoorError(
                f"the setting on line {line[1]} is also higher up; delete one of the two"
            ) from None
        raise


def decode(data: bytes) -> str:
    text = "".join(f"{line}\n" for line in decode_file(data, WINDOWS))
    # Lines pasted from a web page bring no-break spaces. Quoted text is left as it is.
    return re.sub("(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), text)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(json.dumps, values))


def _nearest(word: str, known: Iterable[str]) -> str:
    return get_close_matches(word.lower(), list(known), n=1, cutoff=0)[0]


def checked_setting(key: str, value: object) -> object:
    if isinstance(value, dict) and key.lower() not in ("board", "boards"):
        raise RampdoorError(f"remove the heading [{key}]: only [[boards]] has one")
    if key not in ABOUT:
        raise RampdoorError(
            f"there is no setting {key!r}; did you mean {_nearest(key, [*ABOUT, 'boards'])!r}?"
        )
    default, allowed = Settings._field_defaults[key], ABOUT[key].allowed
    if allowed == ADDRESSES:
        return checked_addresses(key, value)
    if allowed == HANDLES:
        return _checked_handles(key, value)
    if allowed == URL:
        return checked_url(key, text) if (text := _checked_value(key, value, "")) else ""
    if isinstance(default, tuple):
        items = value if isinstance(value, list) else [value]
        if allowed == ORIGINS:
            return tuple(checked_origin(key, _checked_value(key, item, "")) for item in items)
        return tuple(_checked_value(key, item, "", allowed) for item in items)
    return _checked_value(key, value, default, allowed)


def _checked_value(key: str, value: object, default: T, allowed: object = None) -> T:
    if type(value) is not type(default):
        raise RampdoorError(f"{key} must be {_KINDS[type(default)]}, not {value!r}")
    if isinstance(allowed, range) and value not in allowed:
        raise RampdoorError(f"{key} must be from {allowed[0]} to {allowed[-1]}, not {value}")
    if isinstance(allowed, tuple) and value not in allowed:
        raise RampdoorError(
            f'{key} cannot be {value!r}; did you mean "{_nearest(str(value), allowed)}"?'
        )
    # "C:\bbs\text" is valid TOML, but it holds a backspace and a tab.
    if isinstance(value, str) and re.search("[\0-\x1f]", value):
        raise RampdoorError(
            f"{key} holds a control character; write a Windows path in 'single quotes'"
        )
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


def _checked_handles(key: str, value: object) -> tuple[str, ...]:
    handles = value if isinstance(value, list) else [value]
    for handle in handles:
        if not isinstance(handle, str) or "," in handle or not skeleton(handle):
            raise RampdoorError(
                f"{key}: {handle!r} is not one handle of ordinary letters or digits; "
                'write a list such as ["Sysop", "*admin*"]'
            )
    return tuple(map(str, handles))


def _boards(tables: object) -> tuple[Board, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise RampdoorError("each board needs a [[boards]] heading of its own")
    boards: dict[str, Board] = {}
    for board in map(_board, tables):
        if boards.setdefault(board.tag, board) is not board:
            raise RampdoorError(f"two boards have the tag {board.tag}")
    _check_shared_addresses(boards.values())
    return tuple(boards.values())


def _board(table: dict[str, object]) -> Board:
    for key in sorted(table.keys() - set(Board._fields)):
        if key in ABOUT:
            raise RampdoorError(f"move {key} above the first [[boards]]")
        raise RampdoorError(
            f"a board has no {key!r}; did you mean {_nearest(key, Board._fields)!r}?"
        )
    tag, secret = table.get("tag"), table.get("secret", "")
    if not isinstance(tag, str) or not re.fullmatch("[A-Za-z0-9]{1,8}", tag):
        given = "" if tag is None else f", not {tag!r}"
        raise RampdoorError(f"each board needs a tag of 1 to 8 letters or digits, in quotes{given}")
    if not isinstance(secret, str):
        raise RampdoorError(f"the secret of board {tag} must be text in quotes")
    if not table.get("addresses"):
        raise RampdoorError(f"board {tag} needs addresses")
    addresses = checked_addresses(f"board {tag}", table["addresses"])
    board = Board(tag.upper(), addresses, secret)
    try:
        if "name_string" in table:
            which = _checked_value(
                "name_string", table["name_string"], "second", ("first", "second")
            )
            board = board._replace(name_string=which)
        if "sends_tag" in table:
            board = board._replace(sends_tag=_checked_value("sends_tag", table["sends_tag"], False))
    except RampdoorError as error:
        raise RampdoorError(f"board {tag}: {error}") from None
    return board


def _check_shared_addresses(boards: Iterable[Board]) -> None:
    """Every launch of a door waits for this, so it does not compare each board with each other."""
    networks = [(ip_network(text, False), board) for board in boards for text in board.addresses]
    # In this order, a network comes after all those that hold it.
    networks.sort(key=lambda n: (n[0].version, int(n[0].network_address), n[0].prefixlen))
    # Each of these is a network that may hold the next, with its boards by their secrets.
    around: list[tuple[IPv4Network | IPv6Network, dict[str, Board]]] = []
    for network, board in networks:
        while around and network.network_address not in around[-1][0]:
            around.pop()
        if not around or around[-1][0] != network:
            around.append((network, {}))
        for _, others in around:
            for secret in (board.secret, "") if board.secret else others:
                if (other := others.get(secret, board)) is not board:
                    raise RampdoorError(
                        f"{other.tag} and {board.tag} share an address, "
                        "so each needs its own secret"
                    )
        around[-1][1][board.secret] = board
