"""Named tuples to and from JSON. Their annotations say what the other end may send.

A field is an int, a bool, a str, a list or another named tuple. Each int, str and list is annotated
with its limit: a range, a pattern or a length. Unknown keys are ignored, so that a later release
can add some. A field with a default may be left out.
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
    if not isinstance(value, tuple):
        return [*map(_plain, value)] if isinstance(value, list) else value
    fields = zip(cast(Any, value)._fields, value, strict=True)
    return {name: each if type(each) in (int, str) else _plain(each) for name, each in fields}


def from_json(shape: type[T], text: str | bytes) -> T:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise BadPacket("it is not JSON") from None
    return cast(T, _reader(cast(Any, shape), shape.__name__.lower())(value))


@cache
def _reader(shape: Any, where: str) -> Callable[[Any], Any]:
    """Annotations are slow to read, and a large report has thousands of values."""
    limit = None
    if get_origin(shape) is Annotated:
        shape, limit = get_args(shape)
    kind = dict if hasattr(shape, "_fields") else get_origin(shape) or shape
    convert = _fields_reader(shape, where) if kind is dict else _limiter(shape, limit, where)

    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise BadPacket(f"{where} is missing, or is the wrong kind of value")
        try:
            return convert(value)
        except ValueError:
            raise BadPacket(f"{where} is not within its limits") from None

    return read


def _fields_reader(shape: Any, where: str) -> Callable[[Any], Any]:
    hints, defaults = get_type_hints(shape, include_extras=True), shape._field_defaults
    readers = {name: _reader(hint, f"{where}.{name}") for name, hint in hints.items()}
    return lambda value: shape._make(
        defaults[name] if name in defaults and name not in value else read(value.get(name))
        for name, read in readers.items()
    )


def _limiter(shape: Any, limit: Any, where: str) -> Callable[[Any], Any]:
    def number(value: int) -> int:
        if value not in limit:
            raise ValueError
        return value

    def items(value: list[Any]) -> list[Any]:
        if len(value) > limit:
            raise ValueError
        return [*map(_reader(get_args(shape)[0], where), value)]

    return cast(Callable[[Any], Any], {str: limit, bool: bool, int: number}.get(shape, items))
