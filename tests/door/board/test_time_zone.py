import random
import re
import time
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from door.board import time_zone
from door.board.errors import RampdoorError
from door.console.startup import prepare_for_calls
from door.store.data_folder import DataFolder

EAST, WEST = "<+14>-14", "<-11>11"


def open_node(path, zone, monkeypatch):
    """Return the hour that a door which was started in this zone takes the epoch to have been."""
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    prepare_for_calls(folder := DataFolder(path))
    folder.store.close()
    return time_zone.local(0).hour


@pytest.fixture(autouse=True)
def zone_put_back(monkeypatch):
    yield
    monkeypatch.undo()
    time.tzset()


def test_every_node_keeps_the_zone_of_the_first(tmp_path, monkeypatch):
    assert [open_node(tmp_path, zone, monkeypatch) for zone in (EAST, WEST)] == [14, 14]
    (tmp_path / "time-zone.txt").unlink()
    assert [open_node(tmp_path, zone, monkeypatch) for zone in (WEST, EAST)] == [13, 13]


def test_the_sysop_may_write_another_with_any_editor(tmp_path, monkeypatch):
    (tmp_path / "time-zone.txt").write_bytes(" EST5EDT,M3.2.0,M11.1.0\r\n".encode("utf-16"))
    assert open_node(tmp_path, EAST, monkeypatch) == 19


def test_a_mistyped_zone_is_not_taken_for_utc(tmp_path):
    (tmp_path / "time-zone.txt").write_text("Europe/Lundon")
    with pytest.raises(RampdoorError, match="'Europe/Lundon' is not a time zone"):
        DataFolder(tmp_path)


JULY = datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp()
HOURS_AHEAD = {
    "UTC+10": 10,
    "utc + 10": 10,
    "GMT-5": -5,
    "UTC+05:30": 5.5,
    "+0545": 5.75,
    "utc": 0,
    "Europe/London": 1,
    "JST-9": 9,
    "JST+9": 9,
    "aest+10": 10,
    "EST-5": -5,
    "EST+5": -5,
    "CST-8": 8,
    "UTC0": 0,
    "<-03>3": -3,
    "CET-1CEST": 2,
    "AEST-10AEDT,M10.1.0,M4.1.0/3": 10,
}


@pytest.mark.parametrize("zone", HOURS_AHEAD)
def test_a_zone_means_what_its_writer_meant_without_tzset(tmp_path, monkeypatch, zone):
    monkeypatch.delattr(time, "tzset")
    (tmp_path / "time-zone.txt").write_text(zone)
    time_zone.use_boards_zone(tmp_path)
    ahead = HOURS_AHEAD[zone] * 3600
    assert time_zone.local(JULY).utcoffset().total_seconds() == ahead
    begins = time_zone.midnight(date(2026, 7, 1))
    assert begins == JULY - 12 * 3600 - ahead
    assert [time_zone.day_of(begins + seconds).day for seconds in (-1, 0)] == [30, 1]


def test_the_first_nodes_own_zone_keeps_the_sign_that_posix_gives_it(tmp_path, monkeypatch):
    assert [open_node(tmp_path, zone, monkeypatch) for zone in ("UTC+10", WEST)] == [14, 14]


def test_a_mangled_zone_works_or_gets_a_message(tmp_path):
    chance = random.Random(1)
    for _ in range(500):
        letters = list(chance.choice(list(HOURS_AHEAD)))
        for _ in range(2):
            letters[chance.randrange(len(letters))] = chance.choice(["", *"09+-,./:<>JMé "])
        (tmp_path / "time-zone.txt").write_text("".join(letters), "utf-8")
        try:
            time_zone.use_boards_zone(tmp_path)
        except RampdoorError as error:
            assert "is not a time zone" in str(error)
        else:
            assert abs(time_zone.midnight(time_zone.local(JULY).date()) - JULY) < 90_000


def test_nothing_in_the_door_asks_for_the_machines_zone():
    own_zone = r"fromtimestamp\((?!.*UTC)|localtime|mktime|date\.today|time\.now\(\)"
    sources = set(Path(time_zone.__file__).parents[1].rglob("*.py")) - {Path(time_zone.__file__)}
    assert [path for path in sources if re.search(own_zone, path.read_text("utf-8"))] == []
