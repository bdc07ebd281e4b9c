import json
import os

import pytest

from tests.dropfiles.files import BUILDERS, PASSWORD, door_sys


@pytest.fixture
def drop_file(tmp_path):
    path = tmp_path / "DOOR.SYS"
    path.write_bytes(door_sys())
    return path


def test_json_has_what_the_door_would_use_and_nothing_is_made(rampdoor, drop_file, tmp_path):
    report = json.loads(rampdoor("check", drop_file, "--json").out)
    expected = {
        "format": "DOOR.SYS",
        "name": "Test Caller",
        "handle": "Tester",
        "player": "Tester",
        "user_number": 7,
        "node": 2,
        "seconds_left": 3600,
        "ansi": True,
        "screen_rows": 24,
        "line": "stdio",
        "encoding": "cp437",
        "data_writable": True,
    }
    assert {key: report[key] for key in expected} == expected
    assert list(tmp_path.iterdir()) == [drop_file]


@pytest.mark.parametrize("name", BUILDERS)
def test_each_format_is_described_without_its_password(rampdoor, sample, tmp_path, name):
    (tmp_path / name).write_bytes(BUILDERS[name]())
    result = rampdoor("check", name)
    assert result.status == 0 and PASSWORD not in result.out
    assert {f"File: {name}", "Data writable: yes", "Store: fine"} <= set(result.rows)


def test_the_settings_and_options_are_heeded(rampdoor, sample, drop_file):
    (sample.folder / "rampdoor.toml").write_text("show_players_by = 'real name'")
    rows = rampdoor("check", drop_file, "--encoding", "utf-8", "--io", "connect:9").rows
    assert {"Player: Test Caller", "Encoding: utf-8", "Line: connect:9"} <= set(rows)


def test_a_name_stays_text(rampdoor, drop_file):
    drop_file.write_bytes(door_sys(handle="[/x] :smile:"))
    assert "Player: [/x] :smile:" in rampdoor("check", drop_file).rows


def test_an_unwritable_folder_or_a_damaged_store_fails_the_check(rampdoor, sample, drop_file):
    result = rampdoor("check", drop_file, "--data", drop_file / "data")
    assert result.status == 1 and f"Data writable: no: {drop_file} is not a folder" in result.rows
    sample.store.path.write_text("garbage")
    result = rampdoor("check", drop_file)
    assert result.status == 1 and "is damaged" in result.rows[-1]
    result = rampdoor("check", drop_file, "--json")
    assert result.status == 1 and "is damaged" in json.loads(result.out)["store"]


def test_with_no_drop_file_it_checks_the_folder_and_names_the_settings(rampdoor, sample):
    assert "Settings: none, so the defaults apply" in rampdoor("check").rows
    (path := sample.folder / "rampdoor.toml").write_text("port = 23")
    result = rampdoor("check")
    assert result.status == 0 and f"Settings: {path}" in result.rows
    report = json.loads(rampdoor("check", "--json").out)
    assert (report["settings"], report["player"], report["warnings"]) == (str(path), None, [])


@pytest.mark.parametrize(
    "name", ["rampdoor.toml.txt", "Rampdoor.TOML", "rampdor.toml", "rampdoor.ini", "titel.ans"]
)
def test_a_file_that_is_nearly_rightly_named_is_pointed_out(rampdoor, sample, name):
    (sample.folder / name).write_text("port = 23")
    (sample.folder / "TITLE.ANS").write_text("art")
    (warning,) = [row for row in rampdoor("check").rows if row.startswith("Warning")]
    assert warning.startswith(f"Warning: {name} is ignored")


@pytest.mark.parametrize("name", ["rampdoor.log", "rampdoor.db-journal", "bulletins/scores.ans"])
def test_a_pipe_in_the_place_of_a_file_is_named(rampdoor, sample, name):
    (sample.folder / "bulletins").mkdir()
    os.mkfifo(sample.folder / name)
    result = rampdoor("check")
    assert result.status == 1 and f"{name} is not an ordinary file" in result.out


def test_a_missing_or_malformed_drop_file_gets_one_line(rampdoor, drop_file):
    assert "gone.sys" in rampdoor("check", "gone.sys").refusal
    drop_file.write_bytes(door_sys(length=15))
    assert PASSWORD not in rampdoor("check", drop_file).refusal


def test_the_sample_is_found_from_any_folder(rampdoor):
    report = json.loads(rampdoor("check", "--sample", "--json").out)
    assert report["format"] == "DOOR.SYS" and report["player"]


@pytest.mark.parametrize(("encoding", "is_shown"), [("cp437", True), ("utf-8", False)])
def test_a_setting_whose_letters_were_guessed_is_shown(rampdoor, sample, encoding, is_shown):
    (sample.folder / "rampdoor.toml").write_text("board_name = 'Café'", encoding)
    assert ("board_name reads as Caf" in rampdoor("check").out) is is_shown
