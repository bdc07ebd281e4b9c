import re

from hypothesis import given

from ansi_art.canvas import Canvas
from ansi_art.export import to_ans
from ansi_art.reader import read_ans
from tests.ansi_art.strategies import choosers, examples, scribble


@examples(40)
@given(choosers)
def test_an_exported_picture_reads_back_the_same_and_never_moves_the_cursor(chooser):
    canvas = scribble(scribble(Canvas(), chooser), chooser)
    canvas.text(0, 23, "end")  # blank rows at the foot are no part of a picture
    data = to_ans(canvas.rows)
    assert read_ans(data) == canvas.rows
    assert b"\x1b" not in re.sub(rb"\x1b\[[0-9;]*m", b"", data)
