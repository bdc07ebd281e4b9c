import re

import pytest
from hypothesis import given

from ansi_art.canvas import HEIGHT, WIDTH, Canvas
from ansi_art.colours import BLUE, WHITE
from ansi_art.glyphs import ENCODINGS
from ansi_art.painter import Painter
from tests.ansi_art.strategies import SAFE_GLYPHS, choosers, examples, scribble
from tests.ansi_art.terminal import Terminal

OPENING = b"\x1b[0;37;40m\x1b[2J\x1b[H\x1b[?25l"
TOKEN = re.compile(r"\x1b\[([0-9;]*)([A-Za-z])|(\r\n|.)", re.DOTALL)
COLOUR = re.compile(r"0;(1;)?3[0-7];4[0-7];|(1;)?(3[0-7];)?(4[0-7];)?")


def assert_in_safe_subset(text):
    """Follow the cursor through all that came after the opening clear."""
    y = x = 0
    for numbers, command, plain in TOKEN.findall(text):
        if command == "m":
            assert COLOUR.fullmatch(numbers + ";")
        elif command == "H":
            y, x = (int(number) - 1 for number in numbers.split(";"))
        elif command == "K":
            assert not numbers
        elif command:
            count = int(numbers or 1)
            assert command in "ABCD" and count > 0
            y += {"A": -count, "B": count}.get(command, 0)
            x += {"D": -count, "C": count}.get(command, 0)
        elif plain in ("\r", "\r\n"):
            y, x = y + (plain == "\r\n"), 0
        elif plain == "\b":
            x -= 1
        else:
            assert plain in SAFE_GLYPHS and x < WIDTH
            x += 1
        assert 0 <= y < HEIGHT and 0 <= x <= WIDTH


@pytest.mark.parametrize("budget", [0, 1, 60])
@pytest.mark.parametrize("encoding", ENCODINGS)
@examples(10)
@given(choosers)
def test_a_terminal_shows_each_frame_and_gets_only_safe_bytes(encoding, budget, chooser):
    painter, terminal, canvas, sent = Painter(encoding), Terminal(encoding), Canvas(), b""

    def paint():
        nonlocal sent
        data = painter.paint(canvas, budget)
        terminal.feed(data)
        sent += data

    for _ in range(4):
        for _ in range(3):  # with a budget, these frames overtake one another
            scribble(canvas, chooser)
            paint()
        while painter.unfinished:
            paint()
        terminal.assert_shows(canvas)
        assert painter.paint(canvas.copy(), budget) == b""
    assert sent.startswith(OPENING)
    assert b"\xff" not in sent
    assert_in_safe_subset(sent.removeprefix(OPENING).decode(encoding))


def test_a_budget_is_passed_by_at_most_one_run():
    painter, canvas = Painter(), Canvas()
    painter.paint(canvas)
    for y in range(HEIGHT):
        canvas.text(0, y, "0123456789")
    assert 50 <= len(painter.paint(canvas, 50)) < 62
    assert painter.unfinished


def test_one_changed_cell_costs_a_move_and_a_glyph():
    painter, canvas = Painter(), Canvas()
    canvas.text(10, 10, "Score 100")
    painter.paint(canvas)
    canvas.text(10, 10, "Score 150")
    assert painter.paint(canvas) == b"\b\b5"


def test_after_forgetting_the_next_frame_repairs_a_spoiled_screen():
    painter, terminal, canvas = Painter(), Terminal(), Canvas()
    canvas.text(3, 3, "Hello", WHITE, BLUE)
    terminal.feed(painter.paint(canvas) + b"\x1b[1;35;42mA message from the sysop\r\n")
    painter.forget()
    terminal.feed(painter.paint(canvas))
    terminal.assert_shows(canvas)


@pytest.mark.parametrize(
    ("encoding", "shown"), [("cp437", "┌─█é"), ("utf-8", "┌─█é"), ("ascii", "+-#e")]
)
def test_glyphs_reach_the_caller_in_their_encoding(encoding, shown):
    canvas = Canvas()
    canvas.text(0, 0, "┌─█é")
    assert Painter(encoding).paint(canvas) == OPENING + shown.encode(encoding)
