"""A running server takes up changed settings and art."""

import threading

import pytest

from door.board.settings import Board
from door.lines import reloading
from tests.door.lines.threaded_server import eventually
from tests.door.processes import Client, Server
from tests.dropfiles.files import door_sys


def write_settings(server, text):
    server.data.settings_path.write_text(f"port = 0\n{text}\n")


@pytest.fixture
def slow_disk(monkeypatch):
    """The settings are not read until this is set."""
    done, read = threading.Event(), reloading.read_settings
    monkeypatch.setattr(reloading, "read_settings", lambda path: done.wait(10) and read(path))
    yield done
    done.set()


def test_the_very_next_call_has_new_settings_and_one_in_progress_keeps_the_old(serve):
    server = serve(board_name="Old Board")
    earlier = server.call().expect("Old Board")
    write_settings(server, 'board_name = "New Board"\nguests = false')
    server.call().expect("New Board").send("\r\r").expect("no guests")
    assert "Old Board" in earlier.as_guest().text
    assert "New calls get the changed settings: board_name, guests\n" in server.log


def test_a_ban_comes_and_goes_and_the_count_of_calls_carries_on(serve):
    server = serve()
    earlier = server.call("127.0.0.2").expect("to begin")
    write_settings(server, 'banned_addresses = ["127.0.0.2"]')
    assert "banned" in server.call("127.0.0.2").to_the_end().text
    earlier.as_guest()
    write_settings(server, "connections_per_address = 1")
    assert "Too many calls" in server.call("127.0.0.2").to_the_end().text


@pytest.mark.parametrize(("text", "why"), [("gests = 1", "did you mean 'guests'"), (None, "gone")])
def test_a_wrong_file_keeps_the_old_settings_and_is_logged_once(serve, text, why):
    server = serve()
    write_settings(server, 'board_name = "Good"')
    server.call().expect("Good")
    write_settings(server, text) if text else server.data.settings_path.unlink()
    for _ in range(3):
        server.call().expect("Good")
    assert server.log.count("Keeping the old settings") == 1 and why in server.log
    write_settings(server, 'board_name = "Mended"')
    server.call().expect("Mended")


def test_the_log_says_what_needs_a_restart(serve):
    server = serve()
    write_settings(server, 'host = "127.0.0.2"\nrlogin_port = 5130')
    (server.data.path / "time-zone.txt").write_text("UTC")
    server.call().expect("to begin")
    assert "Restart the server to take up the change to host, rlogin_port" in server.log
    assert "Restart the server to take up the change to time-zone.txt" in server.log
    assert server.data.settings.host == "127.0.0.1"


def test_a_new_board_can_call_at_once_and_its_secret_is_not_logged(serve, slow_disk):
    server = serve(boards=(Board("OLD", ("127.0.0.3",)),))
    write_settings(server, '[[boards]]\ntag = "NEW"\naddresses = "127.0.0.2"\nsecret = "hush"')
    caller = server.call("127.0.0.2", listener=1).send("\0hush\0Ann\0ansi\0")
    waiting = server.server.reloader._waiting
    eventually(lambda: waiting and waiting[0].__self__._early_input)
    slow_disk.set()
    caller.to_menu().expect("[NEW]Ann")
    assert "hush" not in server.log


def test_a_node_behind_a_bbs_takes_up_changes_too(serve, tmp_path):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys())
    server = serve(drop_file=tmp_path / "DOOR.SYS")
    write_settings(server, 'board_name = "New Board"')
    server.call().expect("New Board")


def test_a_slow_read_holds_up_no_call_in_progress_and_a_new_one_only_briefly(
    serve, slow_disk, monkeypatch
):
    monkeypatch.setattr(reloading, "_MAX_WAIT_SECONDS", 0.05)
    server = serve(board_name="Old Board")
    earlier = server.call().expect("to begin")
    write_settings(server, 'board_name = "New Board"')
    server.call().expect("Old Board")
    earlier.as_guest()
    slow_disk.set()
    server.logs("changed settings")
    server.call().expect("New Board")


def test_only_a_few_connections_wait_and_stopping_tells_them(serve, slow_disk, monkeypatch):
    monkeypatch.setattr(reloading, "_MAX_WAITING", 1)
    monkeypatch.setattr(reloading, "_MAX_WAIT_SECONDS", 60)
    server = serve(board_name="Old Board")
    write_settings(server, 'board_name = "New Board"')
    waiting = server.call()
    server.call().expect("Old Board")
    server.stop()
    assert "shutting down" in waiting.to_the_end().text


def test_art_is_added_kept_when_its_file_goes_wrong_and_removed(serve):
    server = serve()
    earlier, title = server.call().expect("to begin"), server.data.path / "Title.ANS"
    title.write_text("My own title")
    server.call().expect("My own title")
    assert earlier.send("\r\r").expect("Your record") and b"My own" not in earlier.raw
    title.unlink()
    title.mkdir()
    for _ in range(2):
        server.call().expect("My own title")
    assert server.log.count("Using the old art instead of") == 1
    title.rmdir()
    assert "My own" not in server.call().expect("to begin").text


def test_the_command_line_still_overrules_the_file(host):
    server = host.own(Server(host.data, "--encoding", "ascii"))
    (host.data / "rampdoor.toml").write_text('board_name = "New Board"\nencoding = "utf-8"')
    assert host.own(Client(server.port)).expect("New Board").emulator.received.isascii()
    assert "changed settings: board_name\n" in host.log and "Restart" not in host.log
