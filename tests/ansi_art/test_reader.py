import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansi_art import colours
from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.reader import MAX_BYTES, MAX_ROWS, ArtError, read_ans
from tests.ansi_art.strategies import SAFE_GLYPHS, examples


def sauce(columns=80, ice=False, comments=()):
    record = bytearray(b"SAUCE00".ljust(90) + bytes(38))
    record[94:98] = b"\1\1" + columns.to_bytes(2, "little")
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
    "256 colours are ignored": (b"\x1b[38;5;31ma", cells("a")),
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
    "endless lines": (b"a\r\n" * (MAX_ROWS + 1), "taller than"),
    "one endless line": (b"a" * MAX_BYTES, "taller than"),
    "a leap down": (b"\x1b[" + b"9" * 9000 + b"Ba", "taller than"),
    "a leap down to erase": (b"\x1b[999999B\x1b[44m\x1b[K", "taller than"),
    "absurdly wide": (b"a" + sauce(columns=65535), "columns wide"),
    "binary": (b"\x89PNG\r\n" + bytes(100), "not ANSI text"),
}


@pytest.mark.parametrize(("data", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_unusable_art_is_refused_with_the_reason(data, reason):
    with pytest.raises(ArtError, match=reason):
        read_ans(data)


def test_a_file_cut_off_in_an_escape_keeps_what_came_before():
    assert lines(b"art\r\n\x1b[1;3")[0] == "art"


pieces = st.one_of(
    st.binary(max_size=20),
    st.text(max_size=5).map(lambda text: f"█{text}".encode()),
    st.builds(
        lambda numbers, command: f"\x1b[{';'.join(map(str, numbers))}{command}".encode(),
        st.lists(st.integers(0, 110), max_size=4),
        st.sampled_from("mmmABCDHfsuJKhl"),
    ),
    st.sampled_from([b"\r\n", b"\t", b"\x1b", b"\x1b[?33h", b"x" * 79]),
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
