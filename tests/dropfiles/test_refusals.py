import os
import traceback

import pytest

from dropfiles import DropFileError, read_caller, reader
from tests.dropfiles.files import (
    BUILDERS,
    PASSWORD,
    bbsdev,
    callinfo,
    chain,
    door32,
    door_sys,
    dorinfo,
    join,
)

SHORTEST = {"DOOR.SYS": 31, "CALLINFO.BBS": 31, "DORINFO1.DEF": 12}


@pytest.mark.parametrize(
    ("name", "data", "line"),
    [
        ("DOOR.SYS", door_sys(port="LPT1:"), 1),
        ("DOOR.SYS", door_sys(node="²".encode()), 4),
        ("DOOR.SYS", door_sys(node="٣".encode()), 4),
        ("DOOR.SYS", door_sys(name="", handle=""), 10),
        ("DOOR.SYS", door_sys(minutes="soon"), 19),
        ("DOOR.SYS", door_sys(graphics="XX"), 20),
        ("DOOR.SYS", door_sys(user_number="9" * 5000), 26),
        ("DOOR32.SYS", door32(name="", handle=""), 6),
        ("DOOR32.SYS", door32(emulation=9), 10),
        ("CALLINFO.BBS", callinfo(name=""), 1),
        ("DORINFO1.DEF", dorinfo(first_name="", last_name=""), 7),
        ("CHAIN.TXT", chain(name="", handle=""), 2),
        ("BBSDEV.DRP", bbsdev(version="2.0"), 1),
        ("BBSDEV.DRP", bbsdev(channel="pigeon"), 2),
        ("BBSDEV.DRP", bbsdev(handle=""), 4),
        ("BBSDEV.DRP", bbsdev(deadline="tomorrow"), 11),
        ("BBSDEV.DRP", bbsdev(deadline="2030-01-01T00:00:00"), 11),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_the_line_at_fault_is_named(refused, name, data, line):
    message = refused(data, name)
    assert f"{name}: not a valid" in message
    assert f"line {line} should be" in message


def test_an_unknown_file_is_compared_with_the_nearest_format(refused):
    assert "for a DOOR.SYS, line 20 should be" in refused(door_sys(graphics="XX"))


@pytest.mark.parametrize("name", BUILDERS)
def test_a_truncated_file_is_refused(refused, name):
    lines = BUILDERS[name]().splitlines()
    for length in range(1, SHORTEST.get(name, len(lines))):
        assert " should be " in refused(join(lines[:length]), name)


@pytest.mark.parametrize("name", BUILDERS)
def test_a_lost_or_added_line_never_makes_another_caller(read, name):
    lines = BUILDERS[name]().splitlines()
    right = read(join(lines), name)
    for at, line in enumerate(lines):
        for replacement in ([], [b"", line], [line, line]):
            try:
                caller = read(join(lines[:at] + replacement + lines[at + 1 :]), name)
            except DropFileError:
                continue
            assert caller.player in (right.player, right.name), at
            assert (caller.user_number, caller.board) == (right.user_number, right.board), at


@pytest.mark.parametrize("name", ["DOOR.SYS", "CALLINFO.BBS", "BBSDEV.DRP"])
def test_no_error_quotes_a_password_wherever_it_lands(read, name):
    lines = BUILDERS[name]().splitlines()
    assert PASSWORD not in repr(read(join(lines)))
    errors = []
    for at in range(len(lines)):
        try:
            read(join([*lines[:at], PASSWORD.encode(), *lines[at + 1 :]]), name)
        except DropFileError as error:
            errors.append(error)
    assert errors
    for error in errors:
        assert error.__context__ is None
        assert PASSWORD not in "".join(traceback.format_exception(error))


@pytest.mark.parametrize("data", [b"", b" \r\n\r\n", b"\x1a", b"\xef\xbb\xbf"])
def test_empty(refused, data):
    assert refused(data).endswith("the file is empty")


def test_the_size_limit(read, refused):
    assert read(door_sys().ljust(64 * 1024)).player == "Tester"
    assert "over 64 KiB" in refused(door_sys().ljust(64 * 1024 + 1))


@pytest.mark.parametrize("name", ["DOOR.SYS", "no/such/node", "two\nlines", "nul\0"])
def test_a_missing_file_gets_one_line(tmp_path, name):
    with pytest.raises(DropFileError, match=r"no such file|usable path|cannot be read") as caught:
        read_caller(tmp_path / name)
    assert str(caught.value).isprintable()


def test_a_folder_without_a_drop_file(tmp_path):
    (tmp_path / "notes.txt").write_bytes(door_sys())
    with pytest.raises(DropFileError, match="holds no drop file"):
        read_caller(tmp_path)


def test_unreadable(refused, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(reader, "open", deny, raising=False)  # chmod would not stop root
    assert refused(door_sys()).endswith("cannot be read: Permission denied")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "DOOR.SYS")
    with pytest.raises(DropFileError, match="pipe or device"):
        read_caller(tmp_path / "DOOR.SYS")
