"""An independent terminal (pyte) to show the door's output on."""

import pyte

from ansi_art.canvas import HEIGHT, SPACE, WIDTH
from ansi_art.colours import BRIGHT
from ansi_art.glyphs import transcode

_COLOURS = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")


class Terminal:
    def __init__(self, encoding="cp437"):
        self.encoding = encoding
        self.screen = pyte.Screen(80, HEIGHT)
        self._stream = pyte.Stream(self.screen)

    def feed(self, data):
        self._stream.feed(data.decode(self.encoding))

    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    def cell(self, x, y):
        """Glyph, foreground and background. A space has no foreground.

        The terminal's own default colours stay "default", since they need not be grey on black.
        """
        char = self.screen.buffer[y][x]
        foreground = None if char.data == " " else (char.fg, char.bold)
        return char.data, foreground, char.bg

    def assert_shows(self, canvas):
        for y, row in enumerate(canvas.rows):
            glyphs = transcode(row[::2], self.encoding).decode(self.encoding)
            for x in range(WIDTH):
                colour = row[2 * x + 1]
                ink = _COLOURS[colour & 7], bool(colour & BRIGHT)
                wanted = glyphs[x], None if row[2 * x] == SPACE else ink, _COLOURS[colour >> 4]
                found = self.cell(x, y)
                # pyte's clear leaves the cells that were never written at their default.
                if found == (" ", None, "default") and x not in self.screen.buffer[y]:
                    found = " ", None, "black"
                assert found == wanted, f"column {x}, row {y}: {found} instead of {wanted}"
