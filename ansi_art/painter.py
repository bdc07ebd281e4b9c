"""Turn each new canvas into the few bytes that bring a terminal up to date."""

from ansi_art.canvas import BLANK, WIDTH, Canvas, cell
from ansi_art.changes import ERASE_TO_END, Run, changed_runs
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

# Choosing the cheapest next run is quadratic, so it looks only this far down the frame.
_LOOK_AHEAD = 12


class Painter:
    """Remembers what the terminal shows, where its cursor is and which colour is set."""

    __slots__ = ("_cursor", "_pen", "_shown", "encoding", "unfinished")

    def __init__(self, encoding: str = "cp437") -> None:
        self.encoding = encoding
        self.unfinished = False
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
        out = b""
        if self._shown is None:
            out = CLEAR + HIDE_CURSOR
            self._shown = Canvas().rows
            self._cursor, self._pen = 0, GREY
        runs = changed_runs(self._shown, canvas.rows)
        cursor, pen, painted = self._cursor, self._pen, []
        while runs and not 0 < budget <= len(out):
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
        return transcode(out, self.encoding)


def _with_runs(rows: list[bytes], runs: list[Run]) -> list[bytes]:
    canvas = Canvas(rows)
    for start, colour, glyphs, _ in runs:
        y, x = divmod(start, ROW)
        inked = [cell(glyph, colour & 15, (colour & ~ANY_FOREGROUND) >> 4) for glyph in glyphs]
        canvas.put(x, y, BLANK * (WIDTH - x) if glyphs == ERASE_TO_END else b"".join(inked))
    return canvas.rows
