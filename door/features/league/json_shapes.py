"""Named tuples to and from JSON. Their annotations say what the other end may send.

A field is an int, a bool, a str, a list or another named tuple. Each int, str and list is annotated
with its limit: a range, a pattern or a length. Unknown keys are ignored, so that a later release
can add some.
"""

import json
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from door.board.names import printable

T = TypeVar("T")


class BadPacket(Exception):
    """Its text says what is wrong, and never quotes what was sent."""


def matching(pattern: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError
        return text

    return check


def words(length: int) -> Callable[[str], str]:
    """Text that is to be shown. Anything that a terminal would obey is taken out."""

    def check(text: str) -> str:
        if len(text) > length:
            raise ValueError
        return printable(text)

    return check


def real_day(text: str) -> str:
    return date.fromisoformat(matching("2[0-9]{3}-[0-9]{2}-[0-9]{2}")(text)).isoformat()


def to_json(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def _plain(value: Any) -> object:
    if isinstance(value, list):
        return [*map(_plain, value)]
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    return value


def from_json(shape: type[T], text: str | bytes) -> T:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise BadPacket("it is not JSON") from None
    return cast(T, _read(shape, value, shape.__name__.lower()))


@cache
def _fields(shape: type) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def _read(shape: Any, value: Any, where: str) -> Any:
    limit = None
    if get_origin(shape) is Annotated:
        shape, limit = get_args(shape)
    kind = dict if hasattr(shape, "_fields") else get_origin(shape) or shape
    if type(value) is not kind:
        raise BadPacket(f"{where} is missing, or is the wrong kind of value")
    if kind is dict:
        fields = _fields(shape).items()
        return shape(*(_read(field, value.get(name), f"{where}.{name}") for name, field in fields))
    try:
        return _within_limit(shape, value, limit, where)
    except ValueError:
        raise BadPacket(f"{where} is not within its limits") from None


def _within_limit(shape: Any, value: Any, limit: Any, where: str) -> Any:
    if isinstance(value, str):
        return limit(value)
    if isinstance(value, list):
        if len(value) > limit:
            raise ValueError
        return [_read(get_args(shape)[0], item, where) for item in value]
    if shape is int and value not in limit:
        raise ValueError
    return value
