"""Cells that hold a text's nearest letters, and remember how it is really spelt.

A picture is laid out once, in CP437, for every terminal that shows it. A UTF-8 terminal is then
given the real letters in the same room. Other cells stay plain `bytes`, and cost nothing more.
"""

import re
from collections.abc import Iterator
from typing import Any

from ansi_art.glyphs import safe_pieces, whole_text

# Latin, Greek, Cyrillic, punctuation and currency. Terminals differ over the width, the direction
# or the shaping of the rest, and one wrong guess would spoil the row.
_ONE_COLUMN = "[ -\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u205e\u20a0-\u20bf№™]"

# For each cell: its real character, "" if it continues the cell before, or None if it is not text.
Letters = tuple[str | None, ...]


class Spelt(bytes):
    """It survives slicing and `+`. Anything else, such as `join`, leaves the nearest letters."""

    letters: Letters

    def __add__(self, other: Any) -> bytes:
        return _with_letters(b"".join((self, other)), self.letters + letters_of(other))

    def __radd__(self, other: bytes) -> bytes:
        return _with_letters(b"".join((other, self)), letters_of(other) + self.letters)

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        if not isinstance(index, slice) or index.step:
            return part
        first = index.indices(len(self))[0] // 2
        return _with_letters(part, self.letters[first : first + len(part) // 2])


def _with_letters(packed: bytes, letters: Letters) -> bytes:
    if not any(letters):
        return packed
    spelt = Spelt(packed)
    spelt.letters = letters
    return spelt


def letters_of(packed: bytes) -> Letters:
    return packed.letters if isinstance(packed, Spelt) else (None,) * (len(packed) // 2)


def spelt_as(text: str, packed: bytes) -> bytes:
    """`packed` holds the nearest letters of `text`."""
    letters: list[str] = []
    text = whole_text(text)
    for character, nearest in zip(text, safe_pieces(text), strict=True):
        is_shown = nearest and re.match(_ONE_COLUMN, character)
        letters += [character, *[""] * (len(nearest) - 1)] if is_shown else nearest
    return _with_letters(packed, tuple(letters))


def in_unicode(row: bytes) -> Iterator[tuple[str, int]]:
    """Each cell's text and colour. The room that is saved is made up where the words end."""
    glyphs, letters, saved = row[::2].decode("cp437"), letters_of(row), 0
    for x, letter in enumerate(letters):
        text = glyphs[x] if letter is None else letter
        saved += not text
        if letters[x + 1 : x + 2] in ((), (None,)) or glyphs.startswith("  ", x + 1):
            text, saved = text + " " * saved, 0
        yield text, row[2 * x + 1]
