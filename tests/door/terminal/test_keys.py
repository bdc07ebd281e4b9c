import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.terminal.keys import CursorReport, KeyDecoder
from door.terminal.mouse import MouseReport
from tests.games.positions import examples

SPELLINGS = [
    (b"\x1b[A\x1bOA\x1b[1;2A", ["up"] * 3),
    (b"\x1b[B\x1b[C\x1b[1;5D\x1bOD", ["down", "right", "left", "left"]),
    (b"\0H\0P\0K\0M", ["up", "down", "left", "right"]),
    (b"\r\r\n\r\0\n\x1bOM", ["enter"] * 5),
    (b"\r\0H", ["enter", "H"]),
    (b"\b\x7f\x1b[3~", ["backspace"] * 3),
    (b"\x1b[24;80Rx", [CursorReport(24, 80), "x"]),
    (b"\x1b[?64;1;2c\x1b[8;24;80t\x1b[11~\x1bOP\x1b[OP\x1b[[A\x1b[K\x1b(Bx", ["x"]),
    (b"\x1b]11;rgb:0/0/0\x07\x1bP>|name\x1b\\x", ["x"]),
    (b"\x1b[" + b"1" * 5000 + b"Ax", ["x"]),
    (b"\x1b\x1b[A", ["up"]),
    (b"\0\0\0\x03\x1a", []),
]


def decoded(chunks, gap=1):
    decoder = KeyDecoder()
    return [event for n, chunk in enumerate(chunks) for event in decoder.feed(chunk, n * gap)]


@pytest.mark.parametrize(("data", "events"), SPELLINGS, ids=range(len(SPELLINGS)))
def test_every_spelling_whole_or_a_byte_at_a_time(data, events):
    assert decoded([data]) == events
    assert decoded([bytes([byte]) for byte in data], gap=100) == events


def test_a_lone_escape_is_a_key_after_a_short_wait():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b", 0) == []
    assert decoder.feed(b"", decoder.deadline) == ["esc"]
    assert decoder.feed(b"x", 400) == ["x"]


def test_a_delayed_arrow_is_never_letters():
    assert decoded([b"\x1b", b"[", b"A"], gap=400) == ["esc", "up"]


def test_a_sequence_that_never_ends_does_not_eat_later_keys():
    assert decoded([b"\x1b[?", b"q"], gap=1000) == ["q"]


ARROWS = ["up", "down", "right", "left"]
MODES = {
    "focus reports": (b"\x1b[Oq\x1b[Ix", ["q", "x"]),
    "bracketed paste": (b"\x1b[200~ab\x1b[201~", ["a", "b"]),
    "application keypad": (b"\x1bOp\x1bOy\x1bOk\x1bOm\x1bO \x1bO2t", [*"09+- 4"]),
    "rxvt": (b"\x1b[a\x1bOd\x1b[2$x\x1b[4;2$y", ["up", "left", "x"]),
    "VT52": (b"\x1bA\x1bB\x1bC\x1bD\x1b?u\x1b?M\x1b/Z", [*ARROWS, "5", "enter"]),
    "a string that Enter cuts short": (b"\x1b]abc\rx", ["enter", "x"]),
    "8-bit controls": (
        b"\x9b1;4R\x9bA\x8fB\x90>|name\x9c\x9d11;?\x9cx",
        [CursorReport(1, 4), "up", "down", "x"],
    ),
    "8-bit controls in UTF-8": (b"\xc2\x8fB\xc2\x9bA\xc2\x90q\xc2\x9cx", ["down", "up", "x"]),
    "doorway": (b"\0Q\0;\0G\0\x86\0Sx", ["backspace", "x"]),
    "modifyOtherKeys": (
        b"\x1b[27;2;63~\x1b[27;5;108~\x1b[27;2;13~\x1b[27;3;113~\x1b[81;2u\x1b[3;5~",
        ["?", "repaint", "enter", "Q", "backspace"],
    ),
    "kitty": (
        b"\x1b[113u\x1b[113;1:2u\x1b[113;1:3u\x1b[27u\x1b[13;129u\x1b[127u\x1b[113;5u\x1b[?11u",
        ["q", "q", "esc", "enter", "backspace"],
    ),
    "kitty's shifted keys": (
        b"\x1b[57441;2u\x1b[47;2u\x1b[223:63;2u\x1b[97;65u\x1b[117;;252u\x1b[99999999u",
        ["?", "?", "A", "ü"],
    ),
    "kitty's arrows and keypad": (
        b"\x1b[1;1:1D\x1b[1;1:3D\x1b[3;1:3~\x1b[57404;129u\x1b[57414u\x1b[57419u",
        ["left", "5", "enter", "up"],
    ),
    "win32-input-mode": (
        b"\x1b[16;42;0;1;16;1_\x1b[81;16;81;1;16;1_\x1b[81;16;81;0;16;1_\x1b[37;75;0;1;256;1_"
        b"\x1b[13;28;13;1;0;1_\x1b[81;16;113;1;2;1_\x1b[81;16;64;1;9;1_",
        ["Q", "left", "enter", "@"],
    ),
}
CLICK, RELEASE = MouseReport(0, 49, 18, released=False), MouseReport(3, 49, 18, released=True)
MOUSE = {
    "original": (b"\x1b[M Q2\x1b[M#Q2", [CLICK, RELEASE]),
    "column 95": (b"\x1b[M \x7f2", [CLICK._replace(column=95)]),
    "column 100": (b"\x1b[M \x842", [CLICK._replace(column=100)]),
    "column 170": (b"\x1b[M \xca2", [CLICK._replace(column=170)]),
    "row 170": (b"\x1b[M Q\xca", [CLICK._replace(row=170)]),
    "out of range": (b"\x1b[M \x002", [CLICK._replace(column=-32)]),
    "UTF-8": (b"\x1b[M \xc2\x84\xc2\x85", [CLICK._replace(column=100, row=101)]),
    "SGR": (b"\x1b[<0;49;18M\x1b[<0;49;18m", [CLICK, CLICK._replace(released=True)]),
    "SGR pixels": (b"\x1b[<35;-4;18M", [CLICK._replace(button=35, column=-4)]),
    "urxvt": (b"\x1b[32;49;18M\x1b[35;49;18M", [CLICK, RELEASE]),
    "8-bit": (b"\x9bM Q2", [CLICK]),
    "highlight tracking": (b"\x1b[tQ2\x1b[TQ2Q2Q2", []),
    "DEC locator": (b"\x1b[2;4;18;49;1&w", []),
    "cut short": (b"\x1b[M 2\x1b[M#Q2", [RELEASE]),
}


@pytest.mark.parametrize(("data", "events"), (MODES | MOUSE).values(), ids=MODES | MOUSE)
def test_a_mode_that_was_left_on_neither_makes_nor_costs_a_key(data, events):
    assert decoded([data + b"z"]) == [*events, "z"]
    assert decoded([bytes([byte]) for byte in data + b"z"], gap=100) == [*events, "z"]


def test_a_doorway_arrow_soon_after_enter_is_an_arrow():
    assert decoded([b"\r", b"\0P"], gap=300) == ["enter", "down"]
    assert decoded([b"\r", b"\0", b"P"], gap=300) == ["enter", "P"]
    assert decoded([b"\r", b"\n"], gap=300) == ["enter"]


def test_a_key_that_looks_like_the_start_of_a_string_eats_no_others():
    assert decoded([b"\x1bP", b"a", b"b"], gap=300) == ["a", "b"]


def test_physical_key_reports_are_keys_when_nothing_else_is_sent():
    reports = [b"\x1b[=35K", b"\x1b[=35k", b"\x1b[=42;53K", b"\x1b[=42;53k", b"\x1b[=105;28K", b""]
    assert decoded(reports, gap=100) == ["h", "?", "left", "enter"]


@pytest.mark.parametrize("pair", [[b"\x1b[=35K", b"h"], [b"h", b"\x1b[=35K"], [b"\x1b[=35Kh"]])
def test_a_key_that_is_also_reported_counts_once(pair):
    assert decoded([*pair, *[b""] * 9, b"\x1b[=35K", *[b""] * 9, b"h"], gap=10) == ["h", "h"]


@pytest.mark.parametrize(
    ("answer", "sent_in"),
    [
        *((answer, "utf-8") for answer in ("", "utf-8", "cp437", "ascii")),
        *((answer, "cp437") for answer in ("", "utf-8", "cp437")),
        ("", "latin-1"),
    ],
)
def test_accents_mean_the_same_whatever_the_terminal_has_answered(answer, sent_in):
    text = "grün Ärger señor café" + ("" if sent_in == "latin-1" else " 5¢ Åsa grüße süß")
    decoder = KeyDecoder()
    decoder.encoding = answer
    keys = [key for byte in text.encode(sent_in) for key in decoder.feed(bytes([byte]), 0)]
    assert "".join(keys + decoder.feed(b"", decoder.deadline)) == text


def test_a_terminal_that_has_answered_as_cp437_can_type_all_of_it():
    decoder = KeyDecoder()
    decoder.encoding = "cp437"
    assert "".join(decoder.feed("█Σ¢1".encode("cp437"), 0)) == "█Σ¢1"


@examples(300)
@given(
    st.lists(
        st.binary(max_size=6) | st.sampled_from([b"\x1b", b"[", b"O", b"\r", b";", b"1", b"R"])
    )
)
def test_arbitrary_bytes_give_the_same_printable_keys_however_they_are_split(chunks):
    events = decoded(chunks, gap=0)
    assert events == decoded([b"".join(chunks)])
    assert all(event.isprintable() for event in events if isinstance(event, str))
