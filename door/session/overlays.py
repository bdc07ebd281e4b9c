"""What the session draws over any screen: the status line, a warning about size and the goodbye."""

import textwrap
from functools import lru_cache

from ansi_art.canvas import BLANK_ROW, HEIGHT, WIDTH, Canvas, Size, cells
from ansi_art.colours import BLACK, BLUE, CYAN, GREY, LIGHT_CYAN, RED, WHITE, YELLOW
from ansi_art.widgets import dialog, fitted


@lru_cache(maxsize=4096)
def status_line(name: str, board: str, time_left: str, width: int = WIDTH, delay: int = 0) -> bytes:
    line = Canvas([BLANK_ROW], width=width)
    line.put(0, 0, cells(" " * width, WHITE, BLUE))
    if width == WIDTH:
        line.centre(0, cells(board or "Rampdoor", LIGHT_CYAN, BLUE)[: 2 * 28])
    words = f"{delay} ms "
    if delay and len(f" {name} {words} {time_left} ") <= width:
        line.right(width - 3 - len(time_left), 0, cells(words, GREY, BLUE))
    line.text(0, 0, f" {name} ", YELLOW, BLUE)
    if len(name + time_left) + 3 > width:
        time_left = time_left.removeprefix("Time left ")
    line.right(width - 1, 0, cells(f" {time_left} ", WHITE, BLUE))
    return line.rows[0]


def with_status(
    canvas: Canvas, status: bytes, alert: str, rows: int, *, is_warning: bool
) -> Canvas:
    """An alert takes the status line's place, and the rows above it if it needs them."""
    lines = canvas.rows
    if rows < len(lines):
        lines = [*lines[:-1], BLANK_ROW]  # There is no row for the status line.
    else:
        lines[-1] = status
    if not alert:
        return canvas if lines is canvas.rows else Canvas(lines, canvas.regions, canvas.width)
    wrapped, bottom = textwrap.wrap(alert, canvas.width)[:3], min(rows, len(lines))
    top = bottom - len(wrapped)
    covered = Canvas(lines, width=canvas.width)
    ink, paper = (WHITE, RED) if is_warning else (BLACK, CYAN)
    covered.stamp(0, top, [fitted(line, canvas.width, ink, paper, "^") for line in wrapped])
    return covered


def first_alert_row(alert: str, size: Size, rows: int) -> int:
    return min(rows, size.height) - len(textwrap.wrap(alert, size.width)[:3])


def too_small(columns: int, rows: int, columns_needed: int) -> Canvas:
    canvas = Canvas()
    phrases = [
        "Window too small:",
        f"{columns}x{rows}, not {columns_needed + (columns_needed == WIDTH)}x{HEIGHT}.",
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
