from hypothesis import given, settings
from hypothesis import strategies as st

from door.lines.telnet_parser import Negotiation, Overflow, Subnegotiation, TelnetParser

seeded = settings(derandomize=True, deadline=None, database=None)
COMMANDS = [
    b"\xff\xf1",
    b"\xff\xff",
    b"\xff\xfbq",
    b"\xff\xfe\xff",
    b"\xff\xfa\x18\x00xterm\xff\xf0",
    b"\xff\xfa\x1f\x00\xff\xff\x00q\xff\xf0",
    b"\xff\xfa\x1f\x00\xff\x00q\xff\xf0",
    b"\xff\xfa\x1f\x00P\x00\xff\xff\xf0",
    b"\xff\xfa\x27" + b"long" * 100 + b"\xff\xf0",
]
KEYS = [b"q", b"\r\n", b"\x1b[A", b"\xc3\xa9", b"\xf0"]


def filtered(data, step):
    feed = TelnetParser().feed
    return b"".join(feed(data[at : at + step])[0] for at in range(0, len(data), step))


@seeded
@given(st.lists(st.sampled_from(COMMANDS + KEYS)), st.integers(1, 1024))
def test_commands_are_dropped_and_keys_kept_however_split(pieces, step):
    assert filtered(b"".join(pieces), step) == b"".join(p for p in pieces if p in KEYS)


@seeded
@given(st.lists(st.binary() | st.sampled_from([b"\xff", b"\xfa", b"\xff\xfa"])), st.integers(1, 9))
def test_arbitrary_bytes_give_the_same_keys_however_split(pieces, step):
    data = b"".join(pieces)
    assert filtered(data, step) == TelnetParser().feed(data)[0]
    assert 0xFF not in filtered(data, step)


def test_an_endless_subnegotiation_gives_the_keys_back():
    typed, (command,) = TelnetParser().feed(b"\xff\xfa" + b"\0" * 600 + b"q")
    assert typed.endswith(b"q") and isinstance(command, Overflow)


def test_commands_come_out_whole_and_in_order():
    assert TelnetParser().feed(b"a\xff\xfd\x01\xff\xf1\xff\xfa\x18\0vt\xff\xf0b") == (
        b"ab",
        [Negotiation(0xFD, 1), Subnegotiation(b"\x18\0vt")],
    )


def test_a_stray_255_does_not_eat_the_next_key():
    assert filtered(b"a\xffb", 1) == b"ab"
