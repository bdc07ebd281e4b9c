import os

import pytest

from dropfiles import DropFileError, read_caller
from tests.dropfiles.files import BUILDERS, door32, door_sys, dorinfo


def write(path, data, at=1_000_000_000):
    path.write_bytes(data)
    os.utime(path, (at, at))


@pytest.mark.parametrize("name", BUILDERS)
def test_a_folder_is_searched(tmp_path, name):
    write(tmp_path / name.lower(), BUILDERS[name]())
    assert read_caller(tmp_path, {}).path == str(tmp_path / name.lower())


@pytest.mark.parametrize("name", BUILDERS)
def test_contents_outrank_the_name(read, name):
    for other_name in BUILDERS:
        assert read(BUILDERS[name](), other_name).format == name.replace("1", "")


@pytest.mark.parametrize("path", ["NODE1/DOOR.SYS", "node1/", "./node1/door.sys"])
def test_letter_case_is_corrected(tmp_path, monkeypatch, path):
    (tmp_path / "Node1").mkdir()
    write(tmp_path / "Node1" / "Door.Sys", door_sys())
    monkeypatch.chdir(tmp_path)
    assert read_caller(path, {}).player == "Tester"
    assert read_caller(tmp_path / path, {}).player == "Tester"


def test_an_earlier_callers_file_is_passed_over(tmp_path):
    write(tmp_path / "DOOR32.SYS", door32(handle="Earlier"), at=1_000_000_000)
    write(tmp_path / "DOOR.SYS", door_sys(), at=1_000_000_010)
    assert read_caller(tmp_path, {}).player == "Tester"


def test_a_damaged_file_does_not_bring_an_earlier_caller_back(tmp_path):
    write(tmp_path / "DOOR32.SYS", door32(handle="Earlier"), at=1_000_000_000)
    write(tmp_path / "DOOR.SYS", door_sys(length=12), at=1_000_000_010)
    with pytest.raises(DropFileError, match="line 15"):
        read_caller(tmp_path, {})


@pytest.mark.parametrize("lead", [-2, 0, 2])
def test_the_order_in_which_one_calls_files_were_written_does_not_matter(tmp_path, lead):
    write(tmp_path / "DOOR32.SYS", door32())
    write(tmp_path / "DOOR.SYS", door_sys(), at=1_000_000_000 + lead)
    assert read_caller(tmp_path, {}).format == "DOOR32.SYS"


def test_copies_must_agree_on_the_caller(tmp_path):
    write(tmp_path / "DORINFO.DEF", dorinfo())
    write(tmp_path / "DORINFO2.DEF", dorinfo())
    assert read_caller(tmp_path, {}).player == "Test Caller"
    write(tmp_path / "DORINFO3.DEF", dorinfo(first_name="Other"))
    with pytest.raises(DropFileError, match="several callers"):
        read_caller(tmp_path, {})
