"""Root runs real commands on a folder that belongs to somebody else."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.dropfiles.files import door_sys

pytestmark = pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="it needs root")
OWNER, ROOTS_GROUP = 60001, 60009
RAMPDOOR = [sys.executable, "-m", "door"]


@pytest.fixture
def data(monkeypatch):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chown(folder, OWNER, OWNER)
        monkeypatch.setenv("RAMPDOOR_DATA", folder)
        yield Path(folder)


def run(*words):
    return subprocess.run(
        [*RAMPDOOR, *words], input="", capture_output=True, text=True, extra_groups=[ROOTS_GROUP]
    )


def test_the_news_command_runs_as_the_owner_with_nothing_of_roots(data):
    script = data / "tell"
    script.write_text("#!/bin/sh\n{ cat /proc/$$/status; echo HOME=$HOME; } >new; mv new told\n")
    script.chmod(0o755)
    (data / "rampdoor.toml").write_text(f"news_command = '{script}'")
    assert run("announce", "Hello").returncode == 0
    deadline = time.monotonic() + 20
    while not (data / "told").exists() and time.monotonic() < deadline:
        time.sleep(0.05)  # The sender is a detached process.
    told = (data / "told").read_text()
    assert all(label + f"\t{OWNER}" * 4 in told for label in ("Uid:", "Gid:"))
    assert re.search(rf"Groups:\s+{OWNER}\s*\n", told) and re.search(r"CapPrm:\s+0+\n", told)
    assert f"HOME={data}" in told


def test_the_settings_cannot_make_root_write_a_file(data, tmp_path):
    (data / "rampdoor.toml").write_text(f"bulletin_txt = '{tmp_path}/roots'")
    assert run("bulletins").returncode == 1 and not (tmp_path / "roots").exists()


def test_a_door_reads_roots_drop_file_and_root_gets_its_backup(data, tmp_path):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys())
    call = run("door", tmp_path / "DOOR.SYS", "--encoding", "ascii")
    assert (call.returncode, call.stderr) == (0, "")
    assert run("bulletins").returncode == run("backup", tmp_path / "copy.db").returncode == 0
    assert (tmp_path / "copy.db").stat().st_uid == 0
    assert {path.stat().st_uid for path in data.rglob("*")} == {OWNER}


def test_a_backup_that_only_root_may_read_is_restored_as_the_owner(data, tmp_path):
    (data / "rampdoor.toml").touch()
    assert run("bulletins").returncode == run("backup", tmp_path / "copy.zip").returncode == 0
    assert run("restore", tmp_path / "copy.zip", "-y").returncode == 0
    assert {path.stat().st_uid for path in data.rglob("*")} == {OWNER}


def test_the_server_takes_a_low_port_and_answers_as_the_owner(data):
    port = 1023
    with subprocess.Popen(
        [*RAMPDOOR, "serve", "--port", str(port)], stdout=subprocess.PIPE
    ) as server:
        try:
            assert b"Listening" in server.stdout.readline()
            with socket.create_connection(("127.0.0.1", port), 10) as line:
                assert line.recv(1)
            assert f"Uid:\t{OWNER}\t{OWNER}" in Path(f"/proc/{server.pid}/status").read_text()
        finally:
            server.terminate()


def test_a_folder_that_its_owner_cannot_reach_gets_one_line(tmp_path):
    (folder := tmp_path / "data").mkdir()
    os.chown(folder, OWNER, OWNER)
    assert "who may not enter it" in run("scores", "--data", folder).stderr


@pytest.mark.parametrize(("user", "mode", "acting"), [(OWNER, 0o644, OWNER), (0, 0o664, 65534)])
def test_settings_that_others_may_edit_in_roots_folder_do_not_get_root(
    rampdoor, data, user, mode, acting
):
    os.chown(data, 0, OWNER), data.chmod(0o2770)
    (settings := data / "rampdoor.toml").touch()
    os.chown(settings, user, OWNER), settings.chmod(mode)
    assert rampdoor("bulletins", "--data", data).status == 0
    assert (data / "bulletins").stat().st_uid == acting
