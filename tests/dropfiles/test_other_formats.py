import time

import pytest

from dropfiles import Caller
from tests.dropfiles.files import bbsdev, callinfo, chain, door32, dorinfo, join

NAME = "Test Caller"


def test_door32(read):
    assert read(door32()) == Caller(
        "DOOR32.SYS", NAME, "Tester", "Tester", 7, 2, 3600, channel="local"
    )
    assert read(door32(handle="")).player == NAME
    assert not read(door32(emulation=0)).ansi
    assert read(door32(comm_type=1, baud=14400)).baud == 14400


@pytest.mark.parametrize(
    ("comm_type", "written", "expected"),
    [
        (2, 8, ("socket", 8)),
        (2, 0, ("socket", 0)),
        (2, -1, ("socket", None)),
        (0, "", ("local", None)),
        (0, 5, ("local", 5)),
        (1, 5, ("serial", None)),
    ],
)
def test_door32_channel(read, comm_type, written, expected):
    caller = read(door32(comm_type=comm_type, socket_handle=written))
    assert (caller.channel, caller.socket_handle) == expected


@pytest.mark.parametrize(("minutes", "seconds"), [(0, 0), (-1, None), ("", None), (32767, 1966020)])
def test_door32_time(read, minutes, seconds):
    assert read(door32(minutes=minutes)).seconds_left == seconds


def test_only_wwiv_counts_door32_time_in_seconds(read):
    assert read(door32(software="WWIV 5.9.0", minutes=600)).seconds_left == 600
    assert read(door32(software="WWIV Fan Club", minutes=600)).seconds_left == 36000


def test_callinfo(read):
    assert read(callinfo()) == Caller(
        "CALLINFO.BBS", NAME, None, NAME, 7, 2, 3600, True, 24, baud=9600
    )
    assert not read(callinfo(colour="MONO")).ansi


@pytest.mark.parametrize(
    ("change", "baud"),
    [
        ({"speed_code": 0}, 2400),
        ({"speed_code": 1}, 300),
        ({"speed_code": 5}, None),
        ({"speed_code": 7}, None),
        ({"speed_code": 14400}, 14400),
        ({"speed_code": 57600}, None),
        ({"port_speed": 38400}, None),
        ({"place": "LOCAL"}, None),
    ],
)
def test_callinfo_speed(read, change, baud):
    assert read(callinfo(**change)).baud == baud


def test_callinfo_has_a_node_only_at_full_length(read):
    lines = callinfo().splitlines()
    assert read(join(lines[:31])).node is None
    assert read(join(lines[:29] + lines[30:])).node is None


def test_dorinfo(read):
    assert read(dorinfo(baud="2400 BAUD-R,N,8,1")) == Caller(
        "DORINFO.DEF", NAME, player=NAME, seconds_left=3600, board="Test Board", baud=2400
    )
    assert read(dorinfo(last_name="")).player == "Test"
    assert read(dorinfo(port=0)).channel == "local"
    assert [read(dorinfo(graphics=mode)).ansi for mode in (0, 1, 2)] == [False, True, True]


@pytest.mark.parametrize(
    ("mark", "node"), [("", None), (1, None), (3, 3), (0, 10), (12, 12), ("a", None)]
)
def test_dorinfo_node_comes_from_the_file_name(read, mark, node):
    assert read(dorinfo(), f"dorinfo{mark}.def").node == node


def test_synchronet_numbers_dorinfo_in_hexadecimal(read):
    assert read(dorinfo(), "DORINFOB.DEF", {"SBBSNODE": "node11"}).node == 11


def test_chain(read):
    assert read(chain(seconds="   1200.75", baud=2400)) == Caller(
        "CHAIN.TXT", NAME, "Tester", "Tester", 7, None, 1200, True, 24, "Test Board", 2400
    )
    local = read(chain(remote=0, baud="KB", ansi=0, rows=0))
    assert (local.channel, local.baud, local.ansi, local.screen_rows) == (
        "local",
        None,
        False,
        None,
    )


def test_bbsdev(read):
    expected = Caller("BBSDEV.DRP", None, "Tester", "Tester", "7", 2, None, True, 24, 80)
    assert read(bbsdev()) == expected._replace(
        board="Test Board", channel="stdio", encoding="cp437"
    )
    assert read(bbsdev(channel="socket", socket_handle=0)).socket_handle == 0
    assert read(bbsdev(channel="fossil", socket_handle=1)).socket_handle is None


@pytest.mark.parametrize(
    ("declared", "encoding"), [("utf-8", "utf-8"), ("US-ASCII", "ascii"), ("KOI8-R", None)]
)
def test_bbsdev_encoding(read, declared, encoding):
    assert read(bbsdev(encoding=declared)).encoding == encoding


def test_bbsdev_deadline(read, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 86400.0)
    assert read(bbsdev(deadline="1970-01-02T00:10:00Z")).seconds_left == 600
    assert read(bbsdev(deadline="1970-01-01T00:00:00Z")).seconds_left == 1


def test_bbsdev_may_grow_within_version_1(read):
    assert read(bbsdev(version="1.4") + b"more\r\n") == read(bbsdev())
