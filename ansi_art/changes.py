"""Find what differs between two canvases, as runs that each need one colour."""

from itertools import compress
from operator import ne

from ansi_art.canvas import BLANK_ROW, HEIGHT, SPACE
from ansi_art.escapes import ANY_FOREGROUND, ROW

_ANY = -1  # A run of spaces can be printed in any foreground.
ERASE_TO_END = b"\x1b[K"
_LONGEST_REPRINT = 3  # Jumping a longer gap takes no more bytes than reprinting it.

# A run is where it starts, its colour, the bytes to send, and where they leave the cursor.
Run = tuple[int, int, bytes, int]

# Callers' rows mostly change in the same few ways, so the runs for each change are remembered.
# This is a plain dict because an LRU cache costs as much to keep in order as it saves.
_known: dict[tuple[int, bytes, bytes], tuple[Run, ...]] = {}
_MOST_KNOWN = 16384


def changed_runs(old_rows: list[bytes], new_rows: list[bytes]) -> list[Run]:
    """The runs that turn one canvas into the other, in reading order."""
    runs: list[Run] = []
    for y in compress(range(HEIGHT), map(ne, old_rows, new_rows)):
        change = y, old_rows[y], new_rows[y]
        runs += _known.get(change) or _learn(change)
    return runs


def _learn(change: tuple[int, bytes, bytes]) -> tuple[Run, ...]:
    if len(_known) >= _MOST_KNOWN:
        _known.clear()
    _known[change] = runs = _row_runs(*change)
    return runs


def _row_runs(y: int, old: bytes, new: bytes) -> tuple[Run, ...]:
    # One XOR finds both ends of the change without a loop over the cells.
    difference = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
    start = ((difference & -difference).bit_length() - 1) // 16 * 2
    end = (difference.bit_length() + 15) // 16 * 2
    blank_beyond = BLANK_ROW.endswith(new[end:])
    return _span_runs(y * ROW + start // 2, old[start:end], new[start:end], blank_beyond)


def _span_runs(at: int, old: bytes, new: bytes, blank_beyond: bool) -> tuple[Run, ...]:
    glyphs, colours = new[::2], new[1::2]
    cell_differs = map(ne, memoryview(old).cast("H"), memoryview(new).cast("H"))
    changed = [*compress(range(len(glyphs)), cell_differs)]

    erase: tuple[Run, ...] = ()
    if blank_beyond:
        inked = len(glyphs)
        while inked and glyphs[inked - 1] == SPACE and colours[inked - 1] < 16:
            inked -= 1
        tail = [i for i in changed if i >= inked]
        if len(tail) > len(ERASE_TO_END):
            erase = ((at + tail[0], ANY_FOREGROUND, ERASE_TO_END, at + tail[0]),)
            del changed[-len(tail) :]

    # Each span is its first and last column, its foreground and its background.
    spans: list[list[int]] = []
    for i in changed:
        if spans and spans[-1][1:] == [i - 1, colours[i] & 15, colours[i] >> 4]:
            spans[-1][1] = i  # Most cells simply carry on in the colour of the one before.
            continue
        if spans and i - spans[-1][1] <= _LONGEST_REPRINT + 1:
            _, last, foreground, background = spans[-1]
            shared = _shared_foreground(new[2 * last + 2 : 2 * i + 2], foreground, background)
            if shared is not None:
                spans[-1][1:3] = i, shared
                continue
        spans.append([i, i, _ANY if glyphs[i] == SPACE else colours[i] & 15, colours[i] >> 4])
    runs = [
        (
            at + first,
            background << 4 | (ANY_FOREGROUND if foreground == _ANY else foreground),
            glyphs[first : last + 1],
            at + last + 1,
        )
        for first, last, foreground, background in spans
    ]
    return (*runs, *erase)


def _shared_foreground(packed: bytes, foreground: int, background: int) -> int | None:
    """The foreground with which a run can also print these cells, if there is one."""
    for glyph, colour in zip(packed[::2], packed[1::2], strict=True):
        if colour >> 4 != background:
            return None
        if glyph != SPACE:
            if foreground not in (_ANY, colour & 15):
                return None
            foreground = colour & 15
    return foreground
