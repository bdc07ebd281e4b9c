import random
import re

import pytest
from hypothesis import given

from ansi_art.canvas import Canvas, cells
from ansi_art.export import disarm, disarm_row, to_ans
from ansi_art.glyphs import transcode
from ansi_art.reader import read_ans
from tests.ansi_art.host_codes import codes_in
from tests.ansi_art.strategies import choosers, examples, scribble


@examples(40)
@given(choosers)
def test_an_exported_picture_reads_back_the_same_and_never_moves_the_cursor(chooser):
    canvas = scribble(scribble(Canvas(), chooser), chooser)
    canvas.text(0, 23, "end")  # blank rows at the foot are no part of a picture
    data = to_ans(canvas.rows)
    assert read_ans(data) == canvas.rows
    assert b"\x1b" not in re.sub(rb"\x1b\[[0-9;]*m", b"", data)


PIECES = [*"@@@|||%%  │＠％_X0F7#{[$!ré", "HANGUP", "UN", "IFSEC=", "X0F", "\u200b", "\x1b"]


def test_no_code_survives_however_it_is_spread_over_cells_and_colours():
    chooser, armed = random.Random(1), 0
    for _ in range(2000):
        rows = [
            b"".join(cells(piece, chooser.choice((7, 7, 14))) for piece in pieces)
            for pieces in (chooser.choices(PIECES, k=6) for _ in range(2))
        ]
        armed += bool(codes_in(to_ans(rows)))
        assert not codes_in(to_ans(map(disarm_row, rows)))
        assert [len(disarm_row(row)) for row in rows] == [*map(len, rows)]
        assert not codes_in(disarm(transcode(b"\r\n".join(row[::2] for row in rows), "ascii")))
    assert armed > 1000


@pytest.mark.parametrize("text", [b"a@b.org, c@d.org", b"100% Fun, 5%off %Up", b"this | that |"])
def test_what_is_no_code_is_left_alone(text):
    assert disarm(text) == text
