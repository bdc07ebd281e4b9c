"""The options that each player chooses for themselves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ansi_art.glyphs import ENCODINGS

ENCODING_CHOICES = ("auto", *ENCODINGS)


class Options(NamedTuple):
    sound: bool = False
    marks: bool = False
    plain: bool = False
    encoding: str = "auto"
    watchers: bool = True  # Other callers may watch this player's games live.
    mouse: bool = False  # It is off at first, because it takes over the selecting of text.


def read_options(stored: Mapping[str, Any]) -> Options:
    """Another release may have stored names or values that this one lacks. They are ignored."""
    known = {
        name: stored[name]
        for name, default in Options._field_defaults.items()
        if type(stored.get(name)) is type(default)
    }
    if known.get("encoding") not in ENCODING_CHOICES:
        known["encoding"] = "auto"
    return Options(**known)
