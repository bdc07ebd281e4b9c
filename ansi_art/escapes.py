"""The shortest way to move the cursor and change colour, within what every terminal obeys.

A place is `row * ROW + column`. A colour is a cell's colour byte, and the pen is the one now set.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from ansi_art.canvas import MAX_HEIGHT
from ansi_art.colours import BRIGHT

CLEAR = b"\x1b[0;37;40m\x1b[2J\x1b[H"
RESET = b"\x1b[0m"
HIDE_CURSOR = b"\x1b[?25l"
SHOW_CURSOR = b"\x1b[?25h"
# A row counts as twice its width, so that the difference of two places shows both how far down and
# how far across.
ROW = 160
ANY_FOREGROUND = 0x80  # Marks a colour for spaces, where only the background matters.
_JUMP_COST = 7

T = TypeVar("T")


class _Table(dict[int, T]):
    """Fills itself as it is read. A hit is a plain lookup, several times cheaper than a call."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        value = self[key] = self._work_out(key)
        return value


def _step(letter: bytes, count: int) -> bytes:
    return b"\x1b[" + (b"%d" % count if count > 1 else b"") + letter if count else b""


def _steps(distance: int) -> bytes:
    down = (distance + ROW // 2) // ROW
    right = distance - down * ROW
    vertical = _step(b"B", down) if down > 0 else _step(b"A", -down)
    if right >= 0:
        return vertical + _step(b"C", right)
    return vertical + min(_step(b"D", -right), b"\b" * -right, key=len)


def _recolour(pen: int, colour: int) -> tuple[bytes, int]:
    old_foreground, old_background = pen & 15, pen >> 4
    foreground, background = (
        old_foreground if colour & ANY_FOREGROUND else colour & 15,
        colour >> 4 & 7,
    )
    if old_foreground & BRIGHT and not foreground & BRIGHT:
        # Only SGR 0 turns bright off everywhere, and on xterm it means black on white.
        codes = b";0;3%d;4%d" % (foreground, background)
    else:
        codes = b";1" if foreground & ~old_foreground & BRIGHT else b""
        if foreground & 7 != old_foreground & 7:
            codes += b";3%d" % (foreground & 7)
        if background != old_background:
            codes += b";4%d" % background
    return codes and b"\x1b[%bm" % codes[1:], background << 4 | foreground


JUMPS = _Table(lambda place: b"\x1b[%d;%dH" % (place // ROW + 1, place % ROW + 1))
STEPS = _Table(_steps)  # The key is the end less the start.
# Index this by the pen and then the colour, to get the sequence and the new pen.
RECOLOURS = _Table(lambda pen: _Table(partial(_recolour, pen)))


@cache
def recolour_costs(pen: int) -> bytes:
    """The length of the SGR from this pen to each colour, as a table that is quick to index."""
    same_background, other_background = _costs_by_foreground(pen & 15)
    before, after = pen >> 4, 7 - (pen >> 4)
    inked = other_background * before + same_background + other_background * after
    return inked + b"\5" * 16 * before + b"\0" * 16 + b"\5" * 16 * after


@cache
def _costs_by_foreground(old_foreground: int) -> list[bytes]:
    """The first keeps the background, and the second changes it."""
    return [
        bytes([len(_recolour(old_foreground, background | new)[0]) for new in range(16)])
        for background in (0, 16)
    ]


def _step_costs() -> bytes:
    """About the length of the move for each distance. A negative one indexes from the end."""
    across = bytes(len(_steps(right)) for right in range(-ROW // 2, ROW // 2))
    rows = {
        down: across.translate(
            bytes(min(_JUMP_COST, n + len(_steps(down * ROW))) for n in range(16)) * 16
        )
        for down in (0, 1, 2)
    }
    table = b"".join(
        rows[min(2, abs(down))] for down in (*range(MAX_HEIGHT), *range(-MAX_HEIGHT, 0))
    )
    return table[ROW // 2 :] + table[: ROW // 2]


STEP_COSTS = _step_costs()
