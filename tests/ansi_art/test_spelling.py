import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from ansi_art.canvas import HEIGHT, WIDTH, Canvas, cells
from ansi_art.colours import BLUE, WHITE
from ansi_art.painter import Painter
from ansi_art.spelling import in_unicode
from tests.ansi_art.strategies import examples
from tests.ansi_art.terminal import Terminal

WORDS = "Café night — prize €20. Привет!"


def shown(*canvases, encoding="utf-8", budget=0):
    painter, terminal = Painter(encoding), Terminal(encoding)
    for canvas in canvases:
        terminal.feed(painter.paint(canvas, budget))
    while painter.unfinished:
        terminal.feed(painter.paint(canvas, budget))
    assert painter.paint(canvas) == b""
    return terminal


def with_row(packed):
    canvas = Canvas()
    canvas.put(0, 0, packed)
    return canvas


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("utf-8", "│Café night — prize €20. Привет!  │"),
        ("cp437", "│Café night - prize EUR20. Privet!│"),
        ("ascii", "|Cafe night - prize EUR20. Privet!|"),
    ],
)
def test_one_picture_suits_every_terminal_and_keeps_its_frame(encoding, line):
    canvas = with_row(cells("│") + cells(WORDS, WHITE, BLUE) + cells("│"))
    assert shown(canvas, encoding=encoding).lines()[0] == line


def test_a_column_after_a_wide_gap_stays_in_its_place():
    assert shown(with_row(cells("Щука   12"))).lines()[0] == "Щука      12"


def test_what_may_be_wide_or_run_backwards_stays_in_its_nearest_letters():
    assert shown(with_row(cells("Ж 李 ש 😀"))).lines()[0] == "Ж Li s :grinning:"


def test_a_change_of_spelling_alone_is_painted():
    latin, cyrillic = with_row(cells("Privet")), with_row(cells("Привет"))
    assert shown(latin, cyrillic).lines()[0] == "Привет"
    assert shown(cyrillic, latin).lines()[0] == "Privet"


@pytest.mark.parametrize("budget", [0, 40])
def test_painting_frame_after_frame_is_the_same_as_painting_the_last(budget):
    chooser = random.Random(budget)
    for _ in range(15):
        frames = [Canvas()]
        for _ in range(12):
            frames.append(canvas := frames[-1].copy())
            text = "".join(
                chooser.choices(["Щ", "€", "ь", "a", "  ", " ", "█", "李", "\u0301"], k=9)
            )
            x, y = chooser.randrange(-5, WIDTH), chooser.choice((0, 1, HEIGHT - 1))
            canvas.text(
                x, y, text * chooser.randrange(5), chooser.randrange(16), chooser.randrange(2)
            )
            canvas.text(WIDTH - 1, y, "#")
        gradual, at_once = shown(*frames, budget=budget), shown(canvas)
        assert gradual.lines() == at_once.lines()
        assert all(len(line) == WIDTH and line[-1] == "#" for line in gradual.lines() if line)
        blank = Canvas()
        shown(*frames, blank, budget=budget).assert_shows(blank)


@examples(100)
@given(st.text())
def test_any_text_fills_exactly_its_cells_with_nothing_that_a_terminal_obeys(text):
    packed = cells(text)
    sent = "".join(piece for piece, _ in in_unicode(packed))
    assert len(sent) == wcswidth(sent) == len(packed) // 2
