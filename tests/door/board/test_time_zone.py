import time
from datetime import datetime

import pytest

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
    return datetime.fromtimestamp(0).hour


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
