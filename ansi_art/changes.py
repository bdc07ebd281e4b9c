"""Find what differs between two canvases, as runs that each need one colour."""

from functools import lru_cache

from ansi_art.canvas import BLANK_ROW, SPACE

ANY = -1  # the foreground of a run of spaces
ERASE_TO_END = b"\x1b[K"
_LONGEST_REPRINT = 3  # jumping a longer gap takes no more bytes than reprinting it

# Row, column, foreground, background, the bytes to send, and how far they move the cursor.
Run = tuple[int, int, int, int, bytes, int]


def changed_runs(old_rows: list[bytes], new_rows: list[bytes]) -> list[Run]:
    """The runs that turn one canvas into the other, in reading order."""
    runs: list[Run] = []
    for y, new in enumerate(new_rows):
        if new != old_rows[y]:
            runs += _row_runs(y, old_rows[y], new)
    return runs


@lru_cache(maxsize=8192)
def _row_runs(y: int, old: bytes, new: bytes) -> tuple[Run, ...]:
    # One XOR finds both ends of the change without a loop over the cells.
    difference = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
    start = ((difference & -difference).bit_length() - 1) // 16 * 2
    end = (difference.bit_length() + 15) // 16 * 2
    blank_beyond = BLANK_ROW.endswith(new[end:])
    return _span_runs(y, start // 2, old[start:end], new[start:end], blank_beyond)


@lru_cache(maxsize=16384)
def _span_runs(y: int, x: int, old: bytes, new: bytes, blank_beyond: bool) -> tuple[Run, ...]:
    glyphs, colours = new[::2], new[1::2]
    changed = [i // 2 for i in range(0, len(new), 2) if new[i : i + 2] != old[i : i + 2]]

    erase: tuple[Run, ...] = ()
    if blank_beyond:
        inked = len(glyphs)
        while inked and glyphs[inked - 1] == SPACE and colours[inked - 1] < 16:
            inked -= 1
        tail = [i for i in changed if i >= inked]
        if len(tail) > len(ERASE_TO_END):
            erase = ((y, x + tail[0], ANY, 0, ERASE_TO_END, 0),)
            del changed[-len(tail) :]

    spans: list[list[int]] = []  # first, last, foreground, background
    for i in changed:
        if spans and i - spans[-1][1] <= _LONGEST_REPRINT + 1:
            _, last, foreground, background = spans[-1]
            shared = _shared_foreground(new[2 * last + 2 : 2 * i + 2], foreground, background)
            if shared is not None:
                spans[-1][1:3] = i, shared
                continue
        spans.append([i, i, ANY if glyphs[i] == SPACE else colours[i] & 15, colours[i] >> 4])
    runs = [(y, x + a, fg, bg, glyphs[a : b + 1], b + 1 - a) for a, b, fg, bg in spans]
    return (*runs, *erase)


def _shared_foreground(packed: bytes, foreground: int, background: int) -> int | None:
    """The foreground with which a run can also print these cells, if there is one."""
    for glyph, colour in zip(packed[::2], packed[1::2], strict=True):
        if colour >> 4 != background:
            return None
        if glyph != SPACE:
            if foreground not in (ANY, colour & 15):
                return None
            foreground = colour & 15
    return foreground
