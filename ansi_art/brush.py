"""The colours that a drawing asks for, however its editor spells them, as EGA colours."""

from functools import lru_cache

from ansi_art.canvas import SPACE, cell
from ansi_art.colours import BLACK, BRIGHT, GREY

NEAREST_COLOURS = "colours beyond EGA's 16 became the nearest of them"
DARK_BACKGROUNDS = "bright backgrounds behind text or bright colours became dark"
NO_EFFECTS = "blinking, underlining and the like were left out"

_RGB = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff"
_EGA = [tuple(int(digit, 16) * 17 for digit in rgb) for rgb in _RGB.split()]
_MIXING_LEVELS = (0, 95, 135, 175, 215, 255)
_FULL_BLOCK = 0xDB
_OPPOSITE = dict(zip(b"\xdc\xdf\xdd\xde\xb0\xb2\xb1", b"\xdf\xdc\xde\xdd\xb2\xb0\xb1", strict=True))
# Each code that turns an effect on stands with the code that turns it off.
_EFFECTS = {2: 22, 3: 23, 4: 24, 9: 29, 53: 55}

Colour = tuple[int, bool]  # An EGA colour, and whether it is exactly the one asked for.


def read_numbers(parameters: bytes, separator: bytes = b";") -> list[int]:
    return [int(n[:6]) if n.isdigit() else 0 for n in parameters.split(separator)]


@lru_cache(maxsize=4096)
def _nearest(*rgb: int) -> Colour:
    distances = [sum((a - b) ** 2 for a, b in zip(rgb, ega, strict=True)) for ega in _EGA]
    # Editors round EGA's levels differently, so a near miss is no loss.
    return distances.index(min(distances)), min(distances) <= 3 * 4**2


def _indexed(index: int) -> Colour:
    """One of xterm's 256: the 16 colours, then 216 mixtures, then 24 greys."""
    if index < 16:
        return index, True
    if index < 232:
        return _nearest(*(_MIXING_LEVELS[(index - 16) // step % 6] for step in (36, 6, 1)))
    return _nearest(*[8 + 10 * (index - 232)] * 3)


def _take_extended(numbers: list[int]) -> Colour | None:
    """Remove what follows a 38 or 48 from the list: 5 and an index, or 2 and three levels."""
    length = {5: 2, 2: 4}.get(numbers[0], len(numbers)) if numbers else 0
    taken, numbers[:length] = numbers[:length], []
    match taken:
        case [5, index]:
            return _indexed(index)
        case [2, red, green, blue]:
            return _nearest(red, green, blue)
    return None


class Brush:
    def __init__(self, *, ice: bool) -> None:
        self.ice = ice
        self._reset()

    def _reset(self) -> None:
        self._foreground, self._background = GREY, BLACK
        # A colour that is given in full overrides these two, and bold or blink does not change it.
        self._full_foreground: Colour | None = None
        self._full_background: Colour | None = None
        self._bold = self._blink = self._reverse = self._hidden = False
        self._effects: set[int] = set()

    def select(self, parameters: bytes) -> None:
        """Obey CSI m."""
        if b":" not in parameters:
            self._select(read_numbers(parameters))
            return
        for part in parameters.split(b";"):
            numbers = read_numbers(part, b":")
            if numbers[1:2] == [2] and len(numbers) > 5:
                del numbers[2]  # The standard puts a colour space before the three levels.
            self._select(numbers[:5] if numbers[0] in (38, 48) else numbers[:1])

    def select_rgb(self, numbers: list[int]) -> None:
        """Obey CSI t, which is how PabloDraw writes a 24-bit colour."""
        match numbers:
            case [0, red, green, blue]:
                self._full_background = _nearest(red, green, blue)
            case [1, red, green, blue]:
                self._full_foreground = _nearest(red, green, blue)

    def _select(self, codes: list[int]) -> None:
        while codes:
            code = codes.pop(0)
            if self._effects:
                self._effects.discard(code)
            if code == 0:
                self._reset()
            elif code == 38:
                self._full_foreground = _take_extended(codes) or self._full_foreground
            elif code == 48:
                self._full_background = _take_extended(codes) or self._full_background
            elif 30 <= code <= 39 or 90 <= code <= 97:
                self._foreground = GREY if code == 39 else code % 10 + BRIGHT * (code >= 90)
                self._full_foreground = None
            elif 40 <= code <= 49 or 100 <= code <= 107:
                self._background = BLACK if code == 49 else code % 10 + BRIGHT * (code >= 100)
                self._full_background = None
            elif code in (1, 21, 22):
                self._bold = code == 1
            elif code in (5, 6, 25):
                self._blink = code != 25
            elif code in (7, 27):
                self._reverse = code == 7
            elif code in (8, 28):
                self._hidden = code == 8
            elif code in _EFFECTS:
                self._effects.add(_EFFECTS[code])
            elif code == 58:
                _take_extended(codes)  # It is the colour of an underline.

    def paint(self, glyph: int) -> tuple[bytes, str]:
        """The cell, and what it has lost, if anything."""
        ink, paper = self._full_foreground, self._full_background
        foreground, background = self._foreground, self._background
        if self._reverse:
            ink, paper, foreground, background = paper, ink, background, foreground
        foreground, exact_ink = ink or (foreground | BRIGHT * self._bold, True)
        background, exact_paper = paper or (background | BRIGHT * (self._blink and self.ice), True)
        if self._hidden:
            glyph = SPACE
        loss = "" if exact_paper and (exact_ink or glyph == SPACE) else NEAREST_COLOURS
        if glyph != SPACE and (self._effects or (self._blink and not self.ice)):
            loss = NO_EFFECTS
        # Terminals have no bright backgrounds, but the opposite block in swapped colours is one.
        if background & BRIGHT and glyph != _FULL_BLOCK:
            if glyph == SPACE or foreground == background:
                return cell(_FULL_BLOCK, background, BLACK), loss
            if glyph in _OPPOSITE and foreground < BRIGHT:
                return cell(_OPPOSITE[glyph], background, foreground), loss
            loss = DARK_BACKGROUNDS
        return cell(glyph, foreground, background & 7), loss
