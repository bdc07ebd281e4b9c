"""Write rows of cells as a file to be displayed from top to bottom."""

import html
from collections.abc import Iterable, Iterator
from itertools import groupby

from ansi_art.canvas import BLANK, SPACE
from ansi_art.colours import GREY
from ansi_art.escapes import RECOLOURS, RESET

_RGB = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff"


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
    out = []
    for row in rows:
        # Each row sets its own colours, because a BBS may put a pause prompt between two rows.
        out.append(b"\x1b[0;37;40m")
        pen = GREY
        for colour, glyphs in _spans(row):
            sequence, pen = RECOLOURS[pen][colour]
            out += sequence, glyphs
        out += RESET, b"\r\n"
    return b"".join(out)


def to_html(rows: Iterable[bytes]) -> str:
    """A `pre` element."""
    palette = _RGB.split()
    lines = [
        "".join(
            f'<span style="color:#{palette[colour & 15]};background:#{palette[colour >> 4]}">'
            f"{html.escape(glyphs.decode('cp437'))}</span>"
            for colour, glyphs in _spans(row)
        )
        for row in rows
    ]
    return "<pre>" + "\n".join(lines) + "</pre>"
