"""Turn each new canvas into the few bytes that bring a terminal up to date."""

from collections.abc import Iterator

from ansi_art.canvas import BLANK, WIDTH, Canvas, cell
from ansi_art.changes import ANY, ERASE_TO_END, Run, changed_runs
from ansi_art.colours import GREY
from ansi_art.escapes import CLEAR, HIDE_CURSOR, move, recolour
from ansi_art.glyphs import transcode

# Choosing the cheapest next run is quadratic, so it looks only this far down the frame.
_LOOK_AHEAD = 24


class Painter:
    """Remembers what the terminal shows, where its cursor is and which colour is set."""

    __slots__ = ("_pen", "_shown", "_x", "_y", "encoding", "unfinished")

    def __init__(self, encoding: str = "cp437") -> None:
        self.encoding = encoding
        self.unfinished = False
        self._shown: list[bytes] | None = None
        self._y = self._x = 0
        self._pen = GREY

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
            self._y, self._x, self._pen = 0, 0, GREY
        runs = changed_runs(self._shown, canvas.rows)
        self.unfinished = False
        if budget:
            return out + self._paint_part(runs, Canvas(self._shown), budget)
        self._shown = canvas.rows.copy()
        return out + transcode(b"".join([sent for sent, _ in self._strokes(runs)]), self.encoding)

    def _paint_part(self, runs: list[Run], shown: Canvas, budget: int) -> bytes:
        out = b""
        for sent, (y, x, foreground, background, glyphs, _) in self._strokes(runs):
            out += transcode(sent, self.encoding)
            if glyphs == ERASE_TO_END:
                shown.put(x, y, BLANK * (WIDTH - x))
            else:
                ink = GREY if foreground == ANY else foreground
                shown.put(x, y, b"".join([cell(glyph, ink, background) for glyph in glyphs]))
            if len(out) >= budget:
                break
        self._shown = shown.rows
        self.unfinished = bool(runs)
        return out

    def _strokes(self, runs: list[Run]) -> Iterator[tuple[bytes, Run]]:
        """Take runs off the list, each time the one that is cheapest to reach and to colour."""
        while runs:
            at_y, at_x, pen = self._y, self._x, self._pen
            lowest = 99
            for run in runs[:_LOOK_AHEAD]:
                colour, next_pen = recolour(pen, run[2], run[3])
                lead = move(at_y, at_x, run[0], run[1]) + colour
                if len(lead) < lowest:
                    lowest, best, best_lead, self._pen = len(lead), run, lead, next_pen
            runs.remove(best)
            self._y, self._x = best[0], best[1] + best[5]
            yield best_lead + best[4], best
