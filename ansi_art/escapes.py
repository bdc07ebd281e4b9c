"""The shortest way to move the cursor and change colour, within what every terminal obeys."""

from functools import cache, lru_cache

from ansi_art.changes import ANY
from ansi_art.colours import BRIGHT

CLEAR = b"\x1b[0;37;40m\x1b[2J\x1b[H"
RESET = b"\x1b[0m"
HIDE_CURSOR = b"\x1b[?25l"
SHOW_CURSOR = b"\x1b[?25h"


def jump(y: int, x: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1)


def _step(count: int, letter: bytes) -> bytes:
    return b"\x1b[" + (b"%d" % count if count > 1 else b"") + letter if count else b""


@lru_cache(maxsize=32768)
def move(from_y: int, from_x: int, y: int, x: int) -> bytes:
    down, right = y - from_y, x - from_x
    vertical = _step(down, b"B") if down > 0 else _step(-down, b"A")
    across = _step(right, b"C") if right >= 0 else min(_step(-right, b"D"), b"\b" * -right, key=len)
    ways = [vertical + across, jump(y, x)]
    if down >= 0:
        # Never a bare LF: some terminals and most hosts add a CR to it.
        ways.append((b"\r\n" * down or b"\r") + _step(x, b"C"))
    return min(ways, key=len)


@cache
def recolour(pen: int, foreground: int, background: int) -> tuple[bytes, int]:
    """The SGR that gets from `pen` (a cell's colour byte) to these colours, and the new pen."""
    old_foreground, old_background = pen & 15, pen >> 4
    if foreground == ANY:
        foreground = old_foreground
    if old_foreground & BRIGHT and not foreground & BRIGHT:
        # Only SGR 0 turns bright off everywhere, and on xterm it means black on white.
        codes = [0, 30 + foreground, 40 + background]
    else:
        codes = [1] if foreground & ~old_foreground & BRIGHT else []
        if foreground & 7 != old_foreground & 7:
            codes.append(30 + (foreground & 7))
        if background != old_background:
            codes.append(40 + background)
    sequence = b"\x1b[" + ";".join(map(str, codes)).encode() + b"m" if codes else b""
    return sequence, background << 4 | foreground
