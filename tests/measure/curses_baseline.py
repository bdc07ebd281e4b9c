"""Paint pickled frames with Python's curses, to standard output. Run with TERM set."""

import curses
import pickle
import sys
from pathlib import Path

from ansi_art.canvas import SPACE, Canvas


def one_byte_glyphs(frames):
    """curses would spell a high byte out, so give each glyph an ASCII character of its own."""
    used = {glyph for rows in frames for row in set(rows) for glyph in row[::2]}
    spare = [code for code in range(33, 127) if code not in used]
    high = sorted(glyph for glyph in used if glyph > 126)
    return {glyph: glyph for glyph in used} | {g: spare[i % len(spare)] for i, g in enumerate(high)}


def paint(window, frames, spaces_keep_ink):
    for pair in range(1, 64):
        curses.init_pair(pair, (pair ^ 7) & 7, pair >> 3)  # so that grey on black is pair 0
    window.leaveok(True)
    glyphs, shown = one_byte_glyphs(frames), Canvas().rows
    for rows in frames:
        for y, (old, new) in enumerate(zip(shown, rows, strict=True)):
            changed = [
                x for x in range(0, len(new), 2) if old != new and old[x : x + 2] != new[x : x + 2]
            ]
            ink = next((new[x + 1] & 15 for x in changed if new[x] != SPACE), 7)
            for x in changed:
                if new[x] != SPACE or not spaces_keep_ink:
                    ink = new[x + 1] & 15
                pair = curses.color_pair((new[x + 1] >> 4) << 3 | (ink & 7) ^ 7)
                window.addch(y, x // 2, glyphs[new[x]], pair | curses.A_BOLD * (ink > 7))
        window.refresh()
        shown = rows


if __name__ == "__main__":
    curses.wrapper(paint, pickle.loads(Path(sys.argv[1]).read_bytes()), sys.argv[2] == "keep")
