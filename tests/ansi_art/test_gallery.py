import os

import pytest

from ansi_art.canvas import HEIGHT, Canvas
from ansi_art.gallery import Gallery
from ansi_art.reader import MAX_BYTES, read_ans, read_drawing
from games.catalogue import DICE, RAMPCUBE

BUILT_IN = Gallery(None, DICE.pictures | RAMPCUBE.pictures)
ROWS = {name: picture.rows for name, picture in BUILT_IN.contents.items()}


@pytest.mark.parametrize("name", ROWS)
def test_each_built_in_picture_has_a_sauce_record_and_fits_its_rows(name):
    path = BUILT_IN.built_in_path(name)
    data = path.read_bytes()
    assert path.stem == name
    assert data[-128:].startswith(b"SAUCE00")
    assert len(read_ans(data)) <= ROWS[name]
    assert read_drawing(data, ROWS[name]).losses == []


@pytest.mark.parametrize("file_name", ["title.ans", "TITLE.ANS", "Title.Ans"])
def test_the_sysops_picture_is_used_in_any_letter_case(tmp_path, file_name):
    (tmp_path / file_name).write_bytes(b"My board")
    gallery = Gallery(tmp_path)
    assert gallery.page("title").lines() == ["My board", *[""] * (HEIGHT - 1)]
    assert gallery.picture("menu") == Gallery().picture("menu")


def test_a_tall_picture_is_cut_to_leave_room_for_the_doors_text(tmp_path):
    (tmp_path / "help.ans").write_bytes(b"x\r\n" * 40)
    assert Gallery(tmp_path).page("help").lines().count("x") == ROWS["help"]


def test_a_very_tall_picture_gives_its_top_rows_and_the_log_says_so(tmp_path, caplog):
    row = b"\x1b[38;2;170;0;0mx" * 79
    (tmp_path / "title.ans").write_bytes(b"\r\n".join([row] * 120))
    assert Gallery(tmp_path).page("title").lines().count("x" * 79) == 18
    (line,) = caplog.messages
    assert line.endswith("title.ans, but only its top 18 rows are shown")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        pytest.param(lambda path: path.write_bytes(bytes(500)), "not ANSI text", id="broken"),
        pytest.param(lambda path: path.write_bytes(b"x" * 9 * MAX_BYTES), "larger", id="huge"),
        pytest.param(lambda path: path.mkdir(), "not an ordinary file", id="folder"),
        pytest.param(
            getattr(os, "mkfifo", None),
            "not an ordinary file",
            id="FIFO",
            marks=pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no FIFOs here"),
        ),
    ],
)
def test_an_unusable_file_gives_the_built_in_art_and_one_log_line(tmp_path, caplog, make, reason):
    make(tmp_path / "title.ans")
    gallery = Gallery(tmp_path)
    for _ in range(2):
        assert gallery.picture("title") == Gallery().picture("title")
    (line,) = caplog.messages
    assert "title.ans" in line and reason in line


def test_a_missing_folder_gives_the_built_in_art(tmp_path):
    assert Gallery(tmp_path / "absent").picture("title") == Gallery().picture("title")


def test_drawing_on_a_page_does_not_spoil_the_next():
    gallery = Gallery()
    gallery.page("title").text(0, 0, "scribble")
    assert "scribble" not in Canvas(gallery.picture("title")).lines()[0]
