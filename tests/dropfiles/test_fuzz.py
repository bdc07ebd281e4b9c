"""Every file is offered to each reader in turn, so these reach all of them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropfiles import DropFileError
from dropfiles.formats import parse
from dropfiles.reader import split_lines
from tests.dropfiles.files import BUILDERS, doorway, join

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
AWKWARD = ["", "-", "--1", ".", ".5", "1_0", "²", "٣", "9" * 5000, "Y", "1,2", "0001-01-01T00:00Z"]
junk = st.binary(max_size=12) | st.sampled_from([text.encode() for text in AWKWARD])


def assert_read_or_refused(data):
    try:
        caller = parse(split_lines(data), "DOOR.SYS", {})
    except DropFileError as error:
        assert str(error).isprintable()
    else:
        assert caller.player
        assert caller.seconds_left is None or 0 <= caller.seconds_left < 2**63


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\0\0\xfe\xff", b"COM1:\n"]), st.binary(max_size=400))
def test_arbitrary_bytes(start, rest):
    assert_read_or_refused(start + rest)


@pytest.mark.parametrize("build", [*BUILDERS.values(), doorway])
@seeded
@given(st.lists(st.tuples(st.integers(0, 51), st.lists(junk, max_size=2)), min_size=1, max_size=3))
def test_damaged_files(build, edits):
    lines = build().splitlines()
    for at, replacement in edits:
        at %= len(lines)
        lines[at : at + 1] = replacement
    assert_read_or_refused(join(lines))


@pytest.mark.parametrize("build", [*BUILDERS.values(), doorway])
def test_awkward_values_on_every_line(build):
    for line in range(1, len(build().splitlines()) + 1):
        for text in AWKWARD:
            assert_read_or_refused(build(**{f"line_{line}": text.encode()}))
