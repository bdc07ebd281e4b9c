"""Write rows of cells as a file to be displayed from top to bottom."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from ansi_art.canvas import BLANK, SPACE
from ansi_art.colours import GREY
from ansi_art.escapes import RECOLOURS, RESET
from ansi_art.glyphs import safe_text

# The first character of whatever a host may run when it displays a file. Its control codes need no
# rule, since no cell holds one.
_HOST_CODE = re.compile(
    rb"""@(?=\S*@)             # Synchronet, PCBoard and Wildcat!: @HANGUP@, @0F@
       | @(?=IFSEC[=:])        # Synchronet: the one code that may have spaces in it
       | @(?=X[0-9A-Fa-f]{2})  # PCBoard's colours
       | \|(?=[!-~])           # Mystic, WWIV, Renegade and Celerity: |DF, |#1, |07, |r
       | %(?=[A-Z]{2})         # ENiGMA 1/2: %UN
    """,
    re.VERBOSE,
)


def disarm(text: bytes) -> bytes:
    """Spoil each code. The width stays the same, and no remains can join into another code."""
    return _HOST_CODE.sub(b"_", text)


def disarm_row(row: bytes) -> bytes:
    """Colours are no defence, since a host strips them for a caller without ANSI."""
    disarmed = bytearray(row)
    disarmed[::2] = disarm(row[::2])
    return bytes(disarmed)


def other_spellings(text: str) -> list[str]:
    """A line for the sysop about each place where the text will not be as it was typed."""
    on_screen = safe_text(text)
    in_bulletin = disarm(on_screen.encode("cp437")).decode("cp437")
    lines = []
    if on_screen != text:
        lines.append(f"bulletins, and terminals that lack its characters, show: {on_screen}")
    if in_bulletin != on_screen:
        lines.append(f"a BBS would run part of it as a code, so bulletins show: {in_bulletin}")
    return lines


def _spans(row: bytes) -> Iterator[tuple[int, bytes]]:
    """A row's glyphs grouped by colour, without the blank end."""
    while row.endswith(BLANK):
        row = row[:-2]
    coloured, pen = [], GREY
    for glyph, colour in zip(row[::2], row[1::2], strict=True):
        if glyph != SPACE or colour >> 4 != pen >> 4:
            pen = colour
        coloured.append((pen, glyph))
    for colour, group in groupby(coloured, key=lambda pair: pair[0]):
        yield colour, bytes(glyph for _, glyph in group)


def to_ans(rows: Iterable[bytes]) -> bytes:
    """CP437 with no cursor movement, so a BBS can page it."""
    return b"".join(map(_row_as_ans, rows))


@lru_cache(maxsize=1024)  # A hub writes its bulletins at every sync, and few of their rows change.
def _row_as_ans(row: bytes) -> bytes:
    # Each row sets its own colours, because a BBS may put a pause prompt between two rows.
    out, pen = [b"\x1b[0;37;40m"], GREY
    for colour, glyphs in _spans(row):
        sequence, pen = RECOLOURS[pen][colour]
        out += sequence, glyphs
    return b"".join([*out, RESET, b"\r\n"])
