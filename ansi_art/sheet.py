"""The sheet that an .ANS file draws on: as much of a terminal as art uses."""

from ansi_art.brush import Brush, read_numbers
from ansi_art.canvas import BLANK, SPACE, WIDTH
from ansi_art.sauce import Sauce

MAX_ROWS = 100  # Only this many rows are kept. The rest are only counted.
LIKENESSES = "characters that terminals cannot be sent became near likenesses"

# The pictures that DOS shows for control codes are commands to a terminal: use near likenesses.
_LOW_GLYPHS = " oo*****■o■oo***><|!||■|^v><L-^v".encode("cp437")
_PRINTABLE = bytes.maketrans(bytes([*range(32), 0x7F, 0xFF]), _LOW_GLYPHS + b"^ ")


class Sheet:
    def __init__(self, sauce: Sauce, *, wraps_at_once: bool) -> None:
        """Editors wrap at once, so that a line end after a full row leaves a blank row."""
        self.rows: list[list[bytes]] = []
        self.height = 0
        self.losses: dict[str, int] = {}  # Each stands with the highest row that suffers it.
        self.full_row_had_line_end = False
        self._columns, self._wraps_at_once = sauce.columns, wraps_at_once
        self._brush = Brush(ice=sauce.ice)
        self._y = self._x = 0
        self._saved = (0, 0)
        self._wraps, self._just_wrapped = True, False
        self._last_glyph = b""

    def lose(self, loss: str) -> None:
        self.losses[loss] = min(self._y, self.losses.get(loss, self._y))

    def write(self, glyphs: bytes) -> None:
        self._last_glyph = glyphs[-1:]
        while glyphs:
            room = self._columns - self._x
            part, glyphs = glyphs[:room], glyphs[room:]
            self._put(self._x, part)
            self._x += len(part)
            self._just_wrapped = self._wraps and self._x == self._columns
            if self._just_wrapped:
                self._y, self._x = self._y + 1, 0
            elif self._x == self._columns:
                self._x, glyphs = self._x - 1, glyphs[-1:]

    def _put(self, x: int, glyphs: bytes) -> None:
        self.height = max(self.height, self._y + 1)
        if self._y >= MAX_ROWS:
            return
        while len(self.rows) <= self._y:
            self.rows.append([BLANK] * max(WIDTH, self._columns))
        row, painted = self.rows[self._y], {}
        glyphs = glyphs[: len(row) - x]
        # A run of art repeats a few glyphs, and a door reads its title at every launch.
        for glyph in dict.fromkeys(glyphs):
            painted[glyph], loss = self._brush.paint(_PRINTABLE[glyph])
            if loss:
                self.lose(loss)
            if 0 < glyph < 0x20 or glyph == 0x7F:
                self.lose(LIKENESSES)
        row[x : x + len(glyphs)] = map(painted.__getitem__, glyphs)

    def control(self, code: bytes) -> None:
        """Obey a control code, or an escape sequence that is not CSI."""
        if code == b"\n":
            self.full_row_had_line_end |= self._just_wrapped
            stays = self._just_wrapped and not self._wraps_at_once
            self._go(self._y if stays else self._y + 1, 0)
        elif code == b"\r":
            self._x = 0
        elif code == b"\t":
            self._go(self._y, self._x // 8 * 8 + 8)
        elif code in (b"\x1b7", b"\x1b8"):
            self.obey(b"s" if code == b"\x1b7" else b"u", b"")
        elif code == b"\x1b(0":
            self.lose("its changes of font were ignored")

    def obey(self, command: bytes, parameters: bytes) -> None:
        """Obey a CSI sequence."""
        if command == b"m":
            self._brush.select(parameters)
            return
        numbers = read_numbers(parameters)
        count = numbers[0] or 1
        match command:
            case b"t":
                self._brush.select_rgb(numbers)
            case b"A" | b"B":
                self._go(self._y + (count if command == b"B" else -count), self._x)
            case b"C" | b"D":
                self._go(self._y, self._x + (count if command == b"C" else -count))
            case b"E" | b"F":
                self._go(self._y + (count if command == b"E" else -count), 0)
            case b"G" | b"`":
                self._go(self._y, count - 1)
            case b"d":
                self._go(count - 1, self._x)
            case b"H" | b"f":
                self._go(count - 1, [*numbers, 1][1] - 1)
            case b"s":
                self._saved = (self._y, self._x)
            case b"u":
                self._go(*self._saved)
            case b"b":
                self.write(self._last_glyph * min(count, 4 * self._columns))
            case b"J":
                self._erase_display(numbers[0])
            case b"K":
                self._erase_line(numbers[0])
            case b"X":
                self._erase(self._x, self._x + count)
            case b"h" | b"l":
                self._set_mode(parameters, on=command == b"h")
            case b" D":
                if any(numbers[1:]):
                    self.lose("its changes of font were ignored")
            case b"n" | b"c":
                pass  # A question to the terminal draws nothing.
            case _:
                self.lose("commands other than those for colour, moving and erasing were ignored")

    def _set_mode(self, parameters: bytes, *, on: bool) -> None:
        if parameters == b"?33":
            self._brush.ice = on
        elif parameters in (b"?7", b"=7"):
            self._wraps = on

    def _erase_display(self, part: int) -> None:
        if part == 2:
            self.rows, self.height = [], 0
            self._go(0, 0)
        elif part == 1:
            self.rows[: self._y] = [[BLANK] * len(row) for row in self.rows[: self._y]]
            self._erase_line(1)
        elif part == 0:
            del self.rows[self._y + 1 :]
            self.height = min(self.height, self._y + 1)
            self._erase_line(0)

    def _erase_line(self, part: int) -> None:
        self._erase(0 if part else self._x, self._x + 1 if part == 1 else max(WIDTH, self._columns))

    def _erase(self, start: int, end: int) -> None:
        # Erasing to black below the picture does not make the picture taller.
        if self._y < len(self.rows) or self._brush.paint(SPACE)[0] != BLANK:
            self._put(start, b" " * min(end - start, max(WIDTH, self._columns)))

    def _go(self, y: int, x: int) -> None:
        self._y, self._x = max(0, y), max(0, min(x, self._columns - 1))
        self._just_wrapped = False
