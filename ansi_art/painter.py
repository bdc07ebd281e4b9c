"""Turn each new canvas into the few bytes that bring a terminal up to date."""

from itertools import compress
from operator import ne

from ansi_art.canvas import BLANK, BLANK_ROW, SPACE, WIDTH, Canvas, cell
from ansi_art.colours import GREY
from ansi_art.escapes import (
    ANY_FOREGROUND,
    CLEAR,
    HIDE_CURSOR,
    JUMPS,
    RECOLOURS,
    ROW,
    STEP_COSTS,
    STEPS,
    recolour_costs,
)
from ansi_art.glyphs import transcode
from ansi_art.spelling import Spelt, in_unicode, letters_of

# Choosing the cheapest next run is quadratic, so it looks only this far down the frame.
_LOOK_AHEAD = 12
_ANY = -1  # A run of spaces can be printed in any foreground.
ERASE_TO_END = b"\x1b[K"
_LONGEST_REPRINT = 3  # Jumping a longer gap takes no more bytes than reprinting it.

# A run is where it starts, its colour, the bytes to send, and where they leave the cursor.
Run = tuple[int, int, bytes, int]

# Callers' rows mostly change in the same few ways, so the runs for each change are remembered.
# A plain dict, because an LRU cache costs as much to keep in order as it saves.
_known: dict[tuple[int, bytes, bytes], tuple[Run, ...]] = {}
_MOST_KNOWN = 16384


class Painter:
    """Remembers what the terminal shows, where its cursor is and which colour is set."""

    __slots__ = ("_cursor", "_has_spelt", "_pen", "_shown", "encoding", "unfinished")

    def __init__(self, encoding: str = "cp437") -> None:
        self.encoding = encoding
        self.unfinished = self._has_spelt = False
        self._shown: list[bytes] | None = None
        self._cursor, self._pen = 0, GREY

    def forget(self) -> None:
        """Stop trusting the terminal: the next frame clears it and paints everything."""
        self._shown = None

    def paint(self, canvas: Canvas, budget: int = 0) -> bytes:
        """Return the bytes that show `canvas`; none if it is shown already.

        With a budget, stop at about that many bytes and set `unfinished`. What was left out is
        still a difference next time, so a slow line always works on the newest state.
        """
        out = first = b""
        if self._shown is None or len(self._shown) != len(canvas.rows):
            first = CLEAR + HIDE_CURSOR
            self._shown = [BLANK_ROW] * len(canvas.rows)
            self._cursor, self._pen = 0, GREY
        if self.encoding == "utf-8" and (self._has_spelt or Spelt in map(type, canvas.rows)):
            first += self._paint_spelt_rows(self._shown, canvas.rows)
        runs = changed_runs(self._shown, canvas.rows)
        cursor, pen, painted = self._cursor, self._pen, []
        while runs and not 0 < budget <= len(first) + len(out):
            best = runs[0]
            if len(runs) > 1:
                # Next comes the run that is cheapest to reach and to colour.
                colour_costs, lowest = recolour_costs(pen), 99
                for run in runs[:_LOOK_AHEAD]:
                    if (cost := STEP_COSTS[run[0] - cursor] + colour_costs[run[1]]) < lowest:
                        lowest, best = cost, run
            runs.remove(best)
            painted.append(best)
            start, colour, glyphs, end = best
            move = STEPS[start - cursor]
            if len(move) > 6:
                # A bare LF is never sent, because some terminals and most hosts add a CR to it.
                new_line = start % ROW == 0 and start - ROW <= cursor < start
                move = b"\r\n" if new_line else JUMPS[start]
            sequence, pen = RECOLOURS[pen][colour]
            out += move + sequence + glyphs
            cursor = end
        self._cursor, self._pen, self.unfinished = cursor, pen, bool(runs)
        self._shown = _with_runs(self._shown, painted) if runs else canvas.rows.copy()
        return first + transcode(out, self.encoding)

    def _paint_spelt_rows(self, shown: list[bytes], rows: list[bytes]) -> bytes:
        """Their letters need not be in their own cells, so such a row is always painted whole."""
        self._has_spelt, out = Spelt in map(type, rows), b""
        for y, (old, new) in enumerate(zip(shown, rows, strict=False)):
            is_spelt = isinstance(old, Spelt) or isinstance(new, Spelt)
            if is_spelt and (old, letters_of(old)) != (new, letters_of(new)):
                shown[y] = inked = new
                while inked.endswith(BLANK):
                    inked = inked[:-2]
                out += JUMPS[y * ROW]
                for text, colour in (*in_unicode(inked), (ERASE_TO_END.decode(), GREY)):
                    if colour & 15 == GREY and text == " ":
                        colour |= ANY_FOREGROUND
                    sequence, self._pen = RECOLOURS[self._pen][colour]
                    out += sequence + text.encode()
                self._cursor = y * ROW + len(inked) // 2
        return out


def _with_runs(rows: list[bytes], runs: list[Run]) -> list[bytes]:
    canvas = Canvas(rows)
    for start, colour, glyphs, _ in runs:
        y, x = divmod(start, ROW)
        inked = [cell(glyph, colour & 15, (colour & ~ANY_FOREGROUND) >> 4) for glyph in glyphs]
        canvas.put(x, y, BLANK * (WIDTH - x) if glyphs == ERASE_TO_END else b"".join(inked))
    return canvas.rows


def changed_runs(old_rows: list[bytes], new_rows: list[bytes]) -> list[Run]:
    """The runs that turn one canvas into the other, in reading order."""
    runs: list[Run] = []
    for y in compress(range(len(new_rows)), map(ne, old_rows, new_rows)):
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
