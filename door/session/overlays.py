"""What the session draws over any screen: the status line, a warning about size and the goodbye."""

import textwrap
from functools import lru_cache

from ansi_art.canvas import HEIGHT, WIDTH, Canvas, cells
from ansi_art.colours import BLUE, LIGHT_CYAN, RED, WHITE, YELLOW
from ansi_art.widgets import dialog, fitted


@lru_cache(maxsize=4096)
def status_line(name: str, board: str, time_left: str, alert: str) -> bytes:
    if alert:
        return fitted(alert, WIDTH, WHITE, RED, "^")
    line = Canvas([cells(" " * WIDTH, WHITE, BLUE)])
    line.centre(0, cells(board or "Rampdoor", LIGHT_CYAN, BLUE)[: 2 * 28])
    line.text(0, 0, f" {name} ", YELLOW, BLUE)
    line.right(WIDTH - 1, 0, cells(f" {time_left} ", WHITE, BLUE))
    return line.rows[0]


def too_small(columns: int, rows: int) -> Canvas:
    canvas = Canvas()
    phrases = [
        "Window too small:",
        f"{columns}x{rows}, not {WIDTH + 1}x{HEIGHT}.",
        # A scroll region that an earlier program left behind makes a large window measure small.
        "Enlarge it, reset the terminal, or press",
        "P for plain text,",
        "Enter to go on",
        "or Q to leave.",
    ]
    width = min(WIDTH, columns - 1)
    lines = [line for phrase in phrases for line in textwrap.wrap(phrase, width)]
    if len(lines) > rows:
        lines = textwrap.wrap(" ".join(phrases), width)
    for y, line in enumerate(lines[:rows]):
        canvas.text(0, y, line, WHITE if y else YELLOW)
    return canvas


def last_words(canvas: Canvas, lines: list[str]) -> Canvas:
    canvas = canvas.copy()
    dialog(canvas, 9, lines, RED)
    return canvas
