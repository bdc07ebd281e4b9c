import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.terminal.keys import CursorReport, KeyDecoder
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


def test_accents_follow_the_terminals_encoding():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x82", 0) == ["é"]
    decoder.utf8 = True
    assert decoder.feed(b"\xc3", 0) + decoder.feed(b"\xa9", 0) == ["é"]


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
