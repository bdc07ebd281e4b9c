"""Read an .ANS file, as ANSI editors write them, into rows of cells."""

import re

from ansi_art.canvas import BLANK, WIDTH, cell
from ansi_art.colours import BLACK, BRIGHT, GREY
from ansi_art.glyphs import safe_text
from dropfiles.encoding import drawing_encoding

MAX_BYTES = 64 * 1024
MAX_ROWS = 100
_SAUCE_BYTES = 128
_COMMENT_BYTES = 64
_TOKEN = re.compile(rb"\x1b\[([0-?]*)[ -/]*([@-~])|([^\x1b\r\n\t]+)|(.)", re.DOTALL)
# The pictures that DOS shows for control codes are commands to a terminal: use near likenesses.
_LOW_GLYPHS = " oo*****■o■oo***><|!||■|^v><L-^v".encode("cp437")
_PRINTABLE = bytes.maketrans(bytes([*range(32), 0x7F, 0xFF]), _LOW_GLYPHS + b"^ ")
_OPPOSITE = dict(
    zip(b" \xdc\xdf\xdd\xde\xb0\xb2\xb1", b"\xdb\xdf\xdc\xde\xdd\xb2\xb0\xb1", strict=True)
)


class ArtError(Exception):
    """The file is not usable art."""


def read_ans(data: bytes) -> list[bytes]:
    """Return the picture's rows, each as wide as a canvas."""
    if len(data) > MAX_BYTES:
        raise ArtError(f"it is larger than {MAX_BYTES // 1024} KiB")
    body, columns, ice = _split_sauce(data)
    sheet = _Sheet(columns, ice)
    for parameters, command, glyphs, control in _TOKEN.findall(_as_cp437(body)):
        if glyphs:
            sheet.write(glyphs.translate(_PRINTABLE))
        elif command:
            sheet.obey(command, parameters)
        else:
            sheet.control(control)
    if not sheet.rows:
        raise ArtError("it draws nothing")
    return [b"".join(row[:WIDTH]) for row in sheet.rows]


def _split_sauce(data: bytes) -> tuple[bytes, int, bool]:
    """The drawing, its width, and whether blink means a bright background (iCE colour)."""
    columns, ice = 80, False
    sauce = data[-_SAUCE_BYTES:]
    if len(sauce) == _SAUCE_BYTES and sauce.startswith(b"SAUCE"):
        data = data[:-_SAUCE_BYTES]
        comments = len(b"COMNT") + _COMMENT_BYTES * sauce[104]
        if data[-comments:].startswith(b"COMNT"):
            data = data[:-comments]
        columns = int.from_bytes(sauce[96:98], "little") or columns
        ice = bool(sauce[105] & 1)
    if columns > 255:
        raise ArtError(f"its SAUCE record says that it is {columns} columns wide")
    return data.partition(b"\x1a")[0], columns, ice


def _as_cp437(body: bytes) -> bytes:
    if body.count(0) > len(body) // 4 or b"\0\0\0" in body[:16]:
        raise ArtError("it is not ANSI text")
    encoding = drawing_encoding(body)
    if encoding == "cp437":
        return body
    text = body.decode(encoding)
    return re.sub("[^\0-\x7f]+", lambda found: safe_text(found[0]), text).encode("cp437")


class _Sheet:
    """As much of ANSI.SYS as art uses."""

    def __init__(self, columns: int, ice: bool) -> None:
        self.rows: list[list[bytes]] = []
        self._columns, self._ice = columns, ice
        self._y = self._x = 0
        self._saved = (0, 0)
        self._just_wrapped = False
        self._select([0])

    def write(self, glyphs: bytes) -> None:
        for glyph in glyphs:
            self._row()[self._x] = self._cell(glyph)
            self._x += 1
            self._just_wrapped = self._x == self._columns
            if self._just_wrapped:
                self._y, self._x = self._y + 1, 0

    def control(self, code: bytes) -> None:
        if code == b"\n":
            # A line end straight after a full row belongs to that row.
            self._go(self._y if self._just_wrapped else self._y + 1, 0)
        elif code == b"\r":
            self._x = 0
        elif code == b"\t":
            self._go(self._y, self._x // 8 * 8 + 8)

    def obey(self, command: bytes, parameters: bytes) -> None:
        numbers = [int(n[:6]) if n.isdigit() else 0 for n in parameters.split(b";")]
        count = numbers[0] or 1
        match command:
            case b"m":
                self._select(numbers)
            case b"A" | b"B":
                self._go(self._y + (count if command == b"B" else -count), self._x)
            case b"C" | b"D":
                self._go(self._y, self._x + (count if command == b"C" else -count))
            case b"H" | b"f":
                self._go(count - 1, [*numbers, 1][1] - 1)
            case b"s":
                self._saved = (self._y, self._x)
            case b"u":
                self._go(*self._saved)
            case b"J" if numbers[0] == 2:
                self.rows.clear()
                self._go(0, 0)
            case b"K" if self._y < len(self.rows) or self._cell(0x20) != BLANK:
                row = self._row()
                row[self._x :] = [self._cell(0x20)] * (len(row) - self._x)
            case b"h" | b"l" if parameters == b"?33":
                self._ice = command == b"h"

    def _row(self) -> list[bytes]:
        """The cursor's row, which the picture grows to include."""
        if self._y >= MAX_ROWS:
            raise ArtError(f"it is taller than {MAX_ROWS} rows")
        while len(self.rows) <= self._y:
            self.rows.append([BLANK] * max(WIDTH, self._columns))
        return self.rows[self._y]

    def _go(self, y: int, x: int) -> None:
        self._y, self._x = max(0, y), max(0, min(x, self._columns - 1))
        self._just_wrapped = False

    def _select(self, codes: list[int]) -> None:
        for code in codes:
            if code == 0:
                self._foreground, self._background = GREY, BLACK
                self._bold = self._blink = self._reverse = False
            elif code in (1, 22):
                self._bold = code == 1
            elif code in (5, 25):
                self._blink = code == 5
            elif code in (7, 27):
                self._reverse = code == 7
            elif code in (38, 48):
                return  # The numbers that follow are a colour beyond EGA's, and not more codes.
            elif 30 <= code <= 39 or 90 <= code <= 97:
                self._foreground = GREY if code == 39 else code % 10 + BRIGHT * (code >= 90)
            elif 40 <= code <= 49 or 100 <= code <= 107:
                self._background = BLACK if code == 49 else code % 10 + BRIGHT * (code >= 100)

    def _cell(self, glyph: int) -> bytes:
        foreground, background = self._foreground, self._background
        if self._reverse:
            foreground, background = background, foreground
        foreground |= BRIGHT * self._bold
        background |= BRIGHT * (self._blink and self._ice)
        # Terminals have no bright backgrounds, but the opposite block in swapped colours is one.
        if background & BRIGHT and glyph in _OPPOSITE and (glyph == 0x20 or foreground < BRIGHT):
            return cell(_OPPOSITE[glyph], background, BLACK if glyph == 0x20 else foreground)
        return cell(glyph, foreground, background & 7)
