import re
from xml.etree import ElementTree

import pytest

from ansi_art.canvas import cells
from ansi_art.colours import BLUE, YELLOW
from ansi_art.svg import to_svg


def pixels(rows):
    """The colour of each unit of the picture that a shape covers."""
    found = {}
    for path in ElementTree.fromstring(to_svg(rows)).iter("path"):
        for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)h-\3z", path.get("d")):
            left, top, width, height = map(int, box)
            for y in range(top, top + height):
                found |= {(x, y): path.get("fill") for x in range(left, left + width)}
    return found


def test_blocks_meet_with_no_gap():
    drawn = pixels([cells("██▄▄", YELLOW, BLUE), cells("▐▐░ ", YELLOW, BLUE)])
    assert set(drawn) == {(x, y) for x in range(32) for y in range(32)}
    assert [drawn[x, 7] for x in (15, 16)] == ["#ffff55", "#0000aa"]
    assert [drawn[x, 8] for x in (16, 31)] == ["#ff5", "#ff5"]
    assert [drawn[x, 16] for x in (11, 12, 16)] == ["#0000aa", "#ff5", "#3f3f94"]


@pytest.mark.parametrize(
    ("glyph", "edges"),
    [("─", "..11"), ("║", "22.."), ("╔", ".2.2"), ("╡", "112."), ("╨", "2.11"), ("┼", "1111")],
)
def test_a_box_character_has_its_lines_at_the_top_bottom_left_and_right(glyph, edges):
    inked = {place for place, fill in pixels([cells(glyph)]).items() if fill == "#aaa"}
    sides = ((1, 0), (1, 15), (0, 0), (0, 7))
    counts = [sum(place[axis] == at for place in inked) for axis, at in sides]
    assert "".join(str(count // 2 or ".") for count in counts) == edges


def test_every_other_glyph_is_text():
    picture = ElementTree.fromstring(to_svg([cells('<a>"é&& █')]))
    assert [letter.text for letter in picture.iter("text")] == list('<a>"é&&')
    assert picture.get("viewBox") == "0 0 72 16"
