from pathlib import Path

import pytest

import dropfiles
from dropfiles import Caller, read_caller
from tests.dropfiles.files import door_sys, doorway, join, synchronet_door_sys


def test_every_field(read):
    assert read(door_sys(baud=2400)) == Caller(
        "DOOR.SYS", "Test Caller", "Tester", "Tester", 7, 2, 3600, True, 24, baud=2400
    )


def test_the_sample_is_a_full_file_for_a_placeholder():
    sample = Path(dropfiles.__file__).parent / "sample" / "DOOR.SYS"
    assert len(sample.read_bytes().splitlines()) == 52
    assert read_caller(sample, {}).player == "Sampler"


@pytest.mark.parametrize(
    "data",
    [
        door_sys(length=31),
        door_sys(length=31) + b"\r\n" * 21,
        door_sys(length=31) + b"a note\r\n" * 10,
        door_sys(length=32),
        door_sys(length=37, line_32="1", line_33="1"),
        door_sys(handle=""),
        door_sys(line_33="one line\r\ntoo many"),
    ],
    ids=["31", "padded", "notes", "32", "37", "blank", "out of step"],
)
def test_the_name_stands_in_for_an_absent_or_doubtful_alias(read, data):
    caller = read(data)
    assert (caller.handle, caller.player, caller.user_number) == (None, "Test Caller", 7)


@pytest.mark.parametrize("length", [33, 34, 35, 36])
def test_a_file_that_is_cut_off_does_not_make_the_real_name_public(read, length):
    with pytest.raises(dropfiles.DropFileError, match="cut off"):
        read(door_sys(length=length))


def test_the_alias_survives_a_sparse_extension(read):
    assert read(door_sys(length=37)).player == "Tester"
    assert read(door_sys(line_38="", line_39="", line_40="")).player == "Tester"
    assert read(door_sys(line_51="", line_52="")).player == "Tester"


def test_a_wrapped_conference_list_is_skipped(read):
    assert read(door_sys(line_23="1,2,\r\n3,4,\r\n5,6")) == read(door_sys())


def test_a_letter_for_the_user_number_leaves_it_unknown(read):
    assert read(door_sys(user_number="N", length=37)).user_number is None


@pytest.mark.parametrize(
    ("seconds", "minutes", "expected"),
    [
        (3570, 59, 3570),
        (32767, 720, 43200),
        (32767, 546, 32760),
        (-22336, 720, 43200),
        ("junk", 10, 600),
        (0, 1, 60),
        (1966020, 32767, 1966020),
        (90, "", 90),
        (0, 0, 0),
        (3600, -1, 3600),
        (600, 60, 600),
        (3600, 10, 600),
        (45, 0, 45),
        (3600, 0, 60),
        (65535, 1440, 86400),
        (86400 - 65536, 1440, 86400),
        (86430 - 65536, 1440, 86400),
        (20000, 1440, 20000),
        ("", "", None),
        ("9" * 5000, "9" * 5000, None),
    ],
    ids=lambda value: str(value)[:8],
)
def test_time_left(read, seconds, minutes, expected):
    assert read(door_sys(seconds=seconds, minutes=minutes)).seconds_left == expected


@pytest.mark.parametrize(
    ("mode", "ansi"), [("gr", True), ("RIP", True), ("NG", False), ("7E", False)]
)
def test_graphics(read, mode, ansi):
    assert read(door_sys(graphics=mode)).ansi is ansi


@pytest.mark.parametrize(
    ("port", "speed", "expected"),
    [
        ("COM4", 33600, (None, None, 33600)),
        ("COM1:", 38400, (None, None, None)),
        ("COM1:", 0, (None, None, None)),
        ("COM0:", 2400, ("local", None, None)),
        ("COM0:STDIO", 0, ("stdio", None, None)),
        ("COM0:SOCKET12", 0, ("socket", 12, None)),
        ("COM0:HANDLE12", 0, ("serial", None, None)),
    ],
)
def test_port_and_speed(read, port, speed, expected):
    caller = read(door_sys(port=port, baud=speed))
    assert (caller.channel, caller.socket_handle, caller.baud) == expected


def test_synchronet_is_known_by_its_environment(read):
    caller = read(door_sys(), environ={"SBBSNODE": "/sbbs/node2/"})
    assert (caller.player, caller.handle) == ("Test Caller", "Tester")


def test_the_process_environment_is_the_default(tmp_path, monkeypatch):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys())
    monkeypatch.setenv("SBBSNODE", "/sbbs/node2/")
    assert read_caller(tmp_path).player == "Test Caller"


@pytest.mark.parametrize("change", [{}, {"minutes": 720}, {"handle": "Chat"}, {"line_33": "D:"}])
def test_synchronet_is_known_by_its_file(read, change):
    assert read(synchronet_door_sys(**change)).player == "Tester The Long"


def test_another_hosts_short_handle_is_not_taken_for_synchronets(read):
    assert read(door_sys(name="Testling Caller", handle="Testling")).player == "Testling"
    assert read(synchronet_door_sys(handle="Chat", line_33="C:\\BBS")).player == "Chat"


def test_doorways_six_lines(read):
    assert read(doorway(), "DOOR.SYS") == Caller(
        "DOOR.SYS", "Test Caller", player="Test Caller", seconds_left=3600, baud=2400
    )


def test_a_lost_line_does_not_make_the_event_time_an_alias(refused):
    lines = door_sys().splitlines()
    assert "line 40 should be Y or N" in refused(join(lines[:32] + lines[33:]), "DOOR.SYS")
