import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansi_art.canvas import HEIGHT, WIDTH, Canvas
from tests.ansi_art.strategies import SAFE_GLYPHS, examples


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[2Jb", "a[2Jb"),
        ("a\r\n\t\b\0\x07\x7f\x9bb", "ab"),
        ("a\u202e\u200db", "ab"),
        ("a漢😀b", "aHan:grinning:b"),
        ("Café — €20… Привет!", "Café - EUR20... Privet!"),
        ("a\ue000b", "a?b"),
        ("Rene\u0301e", "Renée"),
        ("x\u0301\u0302y", "xy"),
        ("2π", "2π"),
        ("Καλημέρα", "Kalimera"),
        ("Ｗő", "Wo"),
        ("a\xa0b", "a b"),
        ("a\ud800b", "a?b"),
    ],
    ids=ascii,
)
def test_controls_vanish_and_what_cp437_lacks_becomes_its_nearest_letters(text, shown):
    canvas = Canvas()
    canvas.text(0, 0, text + "|")
    assert canvas.lines()[0] == shown + "|"


@examples(150)
@given(st.integers(-200, 200), st.integers(-2, HEIGHT + 1), st.text(max_size=100))
def test_any_text_anywhere_leaves_a_canvas_of_the_same_size_with_safe_glyphs(x, y, text):
    canvas = Canvas()
    canvas.text(x, y, text)
    assert [len(row) for row in canvas.rows] == [2 * WIDTH] * HEIGHT
    assert set("".join(canvas.lines())) <= set(SAFE_GLYPHS)


def test_text_is_clipped_at_every_edge():
    canvas = Canvas()
    for x, y in [(-2, 0), (WIDTH - 2, 1), (0, -1), (0, HEIGHT), (-9, 2), (WIDTH, 2)]:
        canvas.text(x, y, "abcd")
    assert canvas.lines() == ["cd", "ab".rjust(WIDTH), *[""] * (HEIGHT - 2)]


def test_drawing_on_a_copy_leaves_the_original():
    canvas = Canvas()
    canvas.copy().text(0, 0, "copy")
    assert canvas.rows == Canvas().rows
