"""What cannot start says why in one line, and exits non-zero."""

import logging
import socket
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from door.cli.main import main
from door.lines import server
from door.store.data_folder import DataFolder
from tests.door.lines.host import finish
from tests.dropfiles.files import PASSWORD, door_sys

COMMANDS = ["door", "play", "serve"]


@pytest.fixture
def refusal(host, capfd, monkeypatch):
    """Runs a command in this process, and takes back what it does to the process."""
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(server, "collect_seldom", lambda: None)
    monkeypatch.setattr(server, "_fit_to_descriptors", lambda settings: settings)
    monkeypatch.setattr(server, "_load_everything", lambda data: None)
    monkeypatch.delenv("BBSDEV_DRP", raising=False)
    host.callback(logging.captureWarnings, False)

    def refusal(command, *arguments):
        usual = {"door": [host.drop_file], "play": [], "serve": ["--port", 0]}[command]
        line = [command, *filter(lambda word: word is not None, usual), "--data", host.data]
        assert main([str(word) for word in (*line, *arguments)]) == 1
        printed = capfd.readouterr()
        assert printed.out == "" and printed.err.count("\n") == 1
        return printed.err

    return refusal


def test_a_missing_drop_file_is_named_and_is_not_local_mode(host):
    host.drop_file.unlink()
    door = host.launch(stdout=subprocess.PIPE)
    status, complaint = finish(door)
    assert status == 1 and complaint.count(b"\n") == 1 and bytes(host.drop_file) in complaint
    assert door.stdout.read() == b"" and str(host.drop_file) in host.log


@pytest.mark.parametrize(
    ("content", "words"), [(b"", "empty"), (door_sys(minutes=PASSWORD), "line 19")], ids=range(2)
)
def test_a_bad_drop_file(host, refusal, content, words):
    host.drop("DOOR.SYS", content)
    complaint = refusal("door")
    assert words in complaint and PASSWORD not in complaint + host.log


@pytest.mark.parametrize("command", COMMANDS)
def test_a_mistake_in_the_settings_is_logged_as_well(host, refusal, command):
    host.data.mkdir()
    (host.data / "rampdoor.toml").write_text("idle_minuts = 9")
    assert "idle_minutes" in refusal(command) and "did you mean 'idle_minutes'" in host.log


def test_no_drop_file(host, refusal):
    host.drop_file = None
    assert "BBSDEV_DRP" in refusal("door")


def test_nobody_to_connect_back_to(host, refusal):
    deaf = host.own(socket.socket())
    deaf.bind(("127.0.0.1", 0))
    port = deaf.getsockname()[1]
    assert f"connect back to port {port}" in refusal("door", "--io", f"connect:{port}")


def test_a_port_in_use(host, refusal):
    port = host.own(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    assert f"port {port}: Address already in use" in refusal("serve", "--port", port)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--dropfile DOOR.SYS --host 0.0.0.0", "--allow"),
        ("--dropfile DOOR.SYS --allow nonsense", "nonsense"),
        ("--dropfile DOOR.SYS --nodes 2", "{node}"),
        ("--rlogin-port 0", "[[boards]]"),
    ],
)
def test_a_server_that_would_be_unsafe_or_useless(refusal, monkeypatch, arguments, words):
    monkeypatch.delattr(server, "serve")  # so that a failing test listens nowhere
    assert words in refusal("serve", *arguments.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unwritable_data_folder(host, refusal, command):
    host.data = host.drop_file / "data"
    assert f"{host.data} is not writable" in refusal(command)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_an_unusable_store_is_left_untouched(host, refusal, command, fault):
    host.data.mkdir()
    with closing(DataFolder(host.data).store) as store:
        store.check()
    path = store.path
    if fault == "damaged":
        path.write_bytes(b"not a store" * 500)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    assert fault in refusal(command).replace(str(host.data), "")
    assert path.read_bytes() == before
