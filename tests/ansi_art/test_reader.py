import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansi_art import colours
from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.reader import MAX_BYTES, ArtError, read_ans, read_drawing
from ansi_art.sheet import MAX_ROWS
from tests.ansi_art.strategies import SAFE_GLYPHS, examples


def sauce(columns=80, ice=False, comments=(), rows=0, font=b"", kind=b"\1\1"):
    record = bytearray(b"SAUCE00".ljust(90) + bytes(16) + font.ljust(22, b"\0"))
    record[94:100] = kind + columns.to_bytes(2, "little") + rows.to_bytes(2, "little")
    record[104:106] = len(comments), ice
    block = b"COMNT" + b"".join(line.ljust(64) for line in comments) if comments else b""
    return block + bytes(record)


def lines(data):
    return Canvas(read_ans(data)).lines()


DRAWINGS = {
    "cursor forward": (b"a\x1b[3Cb\x1b[Cc", ["a   b c"]),
    "cursor forward stops at the edge": (b"\x1b[999C\x1b[2Da", [" " * 77 + "a"]),
    "line ends": (b"a\r\n\r\nb\nc", ["a", "", "b", "c"]),
    "wrap at 80, whose last column is cut": (b"a" * 80 + b"b", ["a" * 79, "b"]),
    "line end after a full row": (b"a" * 80 + b"\r\nb", ["a" * 79, "b"]),
    "an editor's blank row": (b"a" * 80 + b"\r\nb" + sauce(rows=3), ["a" * 79, "", "b"]),
    "the same on a taller sheet": (b"a" * 80 + b"\r\nb" + sauce(rows=25), ["a" * 79, "", "b"]),
    "no room for a blank row": (b"a" * 80 + b"\r\nb" + sauce(rows=2), ["a" * 79, "b"]),
    "no room in a tall picture": (b"ab\r\n" * 120 + sauce(2, rows=120), ["ab"] * MAX_ROWS),
    "endless lines": (b"a\r\n" * (MAX_ROWS + 20), ["a"] * MAX_ROWS),
    "one endless line": (b"a" * MAX_BYTES, ["a" * 79] * MAX_ROWS),
    "column and row": (b"\x1b[3Ga\x1b[2db\x1b[Ec\x1b[2Fd", ["d a", "   b", "c"]),
    "repeat": (b"a\x1b[3bb", ["aaaab"]),
    "erase characters": (b"abcd\r\x1b[2X", ["  cd"]),
    "erase to the start": (b"abcd\x1b[3D\x1b[1K", ["  cd"]),
    "erase below": (b"ab\r\ncd\x1b[1;2H\x1b[J", ["a"]),
    "erase above": (b"ab\r\ncd\r\x1b[1J", ["", " d"]),
    "DEC save and restore": (b"a\x1b7\r\n\x1b8b", ["ab"]),
    "no wrapping": (b"\x1b[?7labcde\r\nf" + sauce(3), ["abe", "f"]),
    "a font is no move": (b"ab\x1b[0;0 Dc\x1b(Bd", ["abcd"]),
    "strings and music": (b"a\x1b]4;1;rgb:1/2/3\a\x1bPfont\x1b\\\x1b[MFCDE\x0eb", ["ab"]),
    "hidden text": (b"a\x1b[8mb\x1b[28mc", ["a c"]),
    "control pictures in UTF-8": ("█►◄⌂".encode(), ["█><^"]),
    "line end after 79 columns": (b"a" * 79 + b"\r\nb", ["a" * 79, "b"]),
    "long line split by save and restore": (b"a\x1b[s\r\n\x1b[ub", ["ab"]),
    "long line split by cursor up": (b"a\r\n\x1b[A\x1b[1Cb", ["ab"]),
    "absolute position": (b"\x1b[2;3Ha\x1b[Hb", ["b", "  a"]),
    "clear": (b"old\r\nold\x1b[2Jnew", ["new"]),
    "erase to the end": (b"abcd\x1b[2D\x1b[K", ["ab"]),
    "tab": (b"a\tb", ["a       b"]),
    "Ctrl-Z": (b"a\x1ab", ["a"]),
    "SAUCE": (b"a\x1a" + sauce(), ["a"]),
    "SAUCE with comments": (b"a\x1a" + sauce(comments=[b"one", b"two"]), ["a"]),
    "SAUCE with comments and no Ctrl-Z": (b"a" + sauce(comments=[b"one"]), ["a"]),
    "SAUCE width": (b"abcde\x1a" + sauce(columns=3), ["abc", "de"]),
    "modes that change no cell": (b"\x1b[=7h\x1b[?7h\x1b[6n\x1b[0;0 Da", ["a"]),
    "CP437 blocks": (b"\xdb\xdc\xb0", ["█▄░"]),
    "UTF-8 blocks": ("█▄░".encode(), ["█▄░"]),
    "control pictures": (b"\x10\x11\x07\xff\x7f", ["><* ^"]),
}


@pytest.mark.parametrize(("data", "drawn"), DRAWINGS.values(), ids=DRAWINGS)
def test_what_editors_write_is_drawn_as_they_meant(data, drawn):
    assert lines(data) == drawn


COLOURINGS = {
    "bold is bright": (b"\x1b[1;31;44ma", cells("a", colours.LIGHT_RED, colours.BLUE)),
    "bold outlasts a colour": (b"\x1b[1m\x1b[32ma", cells("a", colours.LIGHT_GREEN)),
    "reset": (b"\x1b[1;31;44m\x1b[ma", cells("a")),
    "reverse": (b"\x1b[7;31ma", cells("a", colours.BLACK, colours.RED)),
    "blink is dropped": (b"\x1b[5;44m ", cells(" ", background=colours.BLUE)),
    "iCE space": (b"\x1b[5;44m \x1a" + sauce(ice=True), cells("█", colours.LIGHT_BLUE)),
    "iCE half block": (b"\x1b[?33h\x1b[5;31;44m\xdc", cells("▀", colours.LIGHT_BLUE, colours.RED)),
    "iCE letter": (b"\x1b[?33h\x1b[5;31;44ma", cells("a", colours.RED, colours.BLUE)),
    "16 of 256": (b"\x1b[38;5;9m\x1b[48;5;4ma", cells("a", colours.LIGHT_RED, colours.BLUE)),
    "the cube": (b"\x1b[38;5;46ma", cells("a", colours.GREEN)),
    "the greys": (b"\x1b[38;5;240ma", cells("a", colours.DARK_GREY)),
    "24-bit": (b"\x1b[38;2;250;250;90;44ma", cells("a", colours.YELLOW, colours.BLUE)),
    "colons": (b"\x1b[38:5:14;48:2::170:0:0ma", cells("a", colours.LIGHT_CYAN, colours.RED)),
    "colons, no colour space": (b"\x1b[38:2:170:85:0ma", cells("a", colours.BROWN)),
    "PabloDraw": (b"\x1b[1m\x1b[1;0;0;160t\x1b[0;160;0;0ta", cells("a", colours.BLUE, colours.RED)),
    "back from 24-bit": (b"\x1b[1;255;0;0t\x1b[32ma", cells("a", colours.GREEN)),
    "bright background of 256": (b"\x1b[48;5;12m ", cells("█", colours.LIGHT_BLUE)),
    "a colour cut short": (b"\x1b[32;38;2;1ma", cells("a", colours.GREEN)),
    "erasing a new row colours it": (b"\x1b[44m\x1b[K", cells(" " * WIDTH, 7, colours.BLUE)),
}


@pytest.mark.parametrize(("data", "packed"), COLOURINGS.values(), ids=COLOURINGS)
def test_colours_become_ones_that_every_terminal_has(data, packed):
    assert read_ans(data)[0][: len(packed)] == packed


REFUSALS = {
    "empty": (b"", "draws nothing"),
    "only escapes": (b"\x1b[0m\x1b[2J\x1b[K\r\n", "draws nothing"),
    "only SAUCE": (sauce(), "draws nothing"),
    "huge": (b"a" * (MAX_BYTES + 1), "larger than"),
    "XBin": (b"XBIN\x1aab" + sauce(kind=b"\6\0"), "XBin: save it as ANSI"),
    "a leap down": (b"\x1b[" + b"9" * 9000 + b"Ba", "nothing in its first 100 rows"),
    "a leap down to erase": (b"\x1b[999999B\x1b[44m\x1b[K", "nothing in its first 100 rows"),
    "absurdly wide": (b"a" + sauce(columns=65535), "columns wide"),
    "binary": (b"\x89PNG\r\n" + bytes(100), "not ANSI text"),
}


@pytest.mark.parametrize(("data", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_unusable_art_is_refused_with_the_reason(data, reason):
    with pytest.raises(ArtError, match=reason):
        read_ans(data)


LOSSES = {
    "rows": (b"a\r\nb\r\nc", "top 2 rows"),
    "column 80": (b"a" * 80, "first 79 columns"),
    "colour": (b"\x1b[38;5;46ma", "nearest"),
    "bright background": (b"\x1b[104ma", "became dark"),
    "blink": (b"\x1b[5ma", "blinking"),
    "underline": (b"\x1b[4ma", "underlining"),
    "control picture": (b"\x03", "likenesses"),
    "not in CP437": ("█▗".encode(), "likenesses"),
    "SAUCE font": (b"a" + sauce(font=b"Amiga Topaz 1"), "Amiga Topaz 1"),
    "font change": (b"\x1b[0;40 Da", "font"),
    "sixel": (b"a\x1bPq~~\x1b\\", "images"),
    "music": (b"a\x1b[MFCDE\x0e", "music"),
    "scrolling": (b"a\x1b[2S", "commands"),
}


@pytest.mark.parametrize(("data", "words"), LOSSES.values(), ids=LOSSES)
def test_what_is_lost_is_said(data, words):
    (loss,) = read_drawing(data, 2).losses
    assert words in loss


@pytest.mark.parametrize(
    "data",
    [
        b"\x1b[38;5;9ma\x1b[38;2;168;84;0mb\x1b[104m \x1b[0m\r\n\r\n\r\n  ",
        b"\x1b[4m\x1b[24ma".ljust(90) + sauce(font=b"IBM VGA50"),
    ],
)
def test_a_faithful_picture_has_lost_nothing(data):
    assert read_drawing(data, 2).losses == []


def test_a_file_cut_off_in_an_escape_keeps_what_came_before():
    assert lines(b"art\r\n\x1b[1;3")[0] == "art"


pieces = st.one_of(
    st.binary(max_size=20),
    st.text(max_size=5).map(lambda text: f"█{text}".encode()),
    st.builds(
        lambda numbers, command: f"\x1b[{';'.join(map(str, numbers))}{command}".encode(),
        st.lists(st.integers(0, 110), max_size=4),
        st.sampled_from("mmmABCDEFGHXbdfstuJKhl"),
    ),
    st.sampled_from([b"\r\n", b"\t", b"\x1b", b"\x1b[?33h", b"\x1b[?7l", b"x" * 79]),
)
endings = st.just(b"") | st.builds(sauce, st.integers(0, 300), st.booleans())


@examples(200)
@given(st.lists(pieces), endings)
def test_any_bytes_give_safe_rows_or_an_art_error(body, ending):
    try:
        rows = read_ans(b"".join(body) + ending)
    except ArtError:
        return
    assert 0 < len(rows) <= MAX_ROWS
    for row in rows:
        assert len(row) == 2 * WIDTH
        assert set(row[::2].decode("cp437")) <= set(SAFE_GLYPHS)
        assert max(row[1::2]) < 0x80
