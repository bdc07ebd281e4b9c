"""Several Unix users on one data folder. The tests become each in turn, so they need root."""

import os
import signal
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from door.board.log import log, start_log
from door.store import games, spool
from door.store.data_folder import DataFolder
from door.store.job import Job, JobKind
from tests.door.store.sample import ANN, BOB, TODAY, noon, snapshot

pytestmark = pytest.mark.skipif(
    not hasattr(os, "setresuid") or os.geteuid(), reason="only root can become other users"
)
ONE, OTHER, GROUP = 60001, 60002, 60003


@contextmanager
def as_user(user):
    groups, umask = os.getgroups(), os.umask(0o022)
    os.setgroups([GROUP])
    os.setresgid(user, user, 0)
    os.setresuid(user, user, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.setgroups(groups)
        os.umask(umask)


@pytest.fixture
def data(rampdoor, monkeypatch):
    # Python itself may be where only root can read it, so everything is imported first.
    for command in ("bulletins", "check", "scores", "delete-player nobody"):
        rampdoor(*command.split())
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("RAMPDOOR_DATA", folder)
        yield Path(folder)


def leave_a_score(data, player, score):
    """Do what a door does when it must exit with the store locked."""
    folder, game = DataFolder(data), snapshot(player.name, score, finished=noon(TODAY))
    start_log(folder.log_path, 64)
    spool.leave(folder.store, [Job(JobKind.KEEP, games.write, (player, 1, game))])


def test_what_root_makes_belongs_to_the_folders_owner(rampdoor, data):
    os.chown(data, ONE, ONE)
    rampdoor("setup", "wwiv", "--data", data / "new")
    leave_a_score(data / "new", ANN, 100)
    assert {(path.stat().st_uid, path.stat().st_gid) for path in data.rglob("*")} == {(ONE, ONE)}
    with as_user(ONE):
        assert rampdoor("check", "--data", data / "new").status == 0


@pytest.mark.parametrize("mode", [0o775, 0o2770], ids=oct)
def test_two_users_share_scores_bulletins_the_spool_and_the_log(rampdoor, data, mode):
    os.chown(data, ONE, GROUP), data.chmod(mode)
    with as_user(ONE):
        rampdoor("bulletins")
        leave_a_score(data, ANN, 111)
    with as_user(OTHER):
        leave_a_score(data, BOB, 222)
        assert rampdoor("check").status == rampdoor("bulletins").status == 0
    bulletin = (data / "bulletins/scores.txt").read_text()
    assert " 111 " in bulletin and " 222 " in bulletin and not list((data / "unsaved").iterdir())
    assert "Bob's game" in (data / "rampdoor.log").read_text()
    assert (data / "rampdoor.db").stat().st_mode & 0o007 == 0


@pytest.mark.parametrize("name", ["rampdoor.db", "rampdoor.log", "bulletins", "unsaved"])
def test_check_tries_every_file_for_this_user_and_for_the_owner_when_it_is_root(
    rampdoor, data, name
):
    os.chown(data, ONE, ONE)
    leave_a_score(data, ANN, 100)
    with as_user(ONE):
        rampdoor("bulletins")
    os.chown(data / name, 0, 0)
    with as_user(ONE):
        result = rampdoor("check")
    assert result.status == 1 and f"this user may not write to {data / name}" in result.out
    assert f"write to {data / name} (root acts as user {ONE} " in rampdoor("check").out


def test_check_gives_the_cure_for_a_store_that_was_made_before_the_folder_was_shared(
    rampdoor, data
):
    rampdoor("bulletins")
    os.chown(data, 0, GROUP), data.chmod(0o770)
    assert "chmod -R g+rwX" in rampdoor("check").out


def test_a_log_that_belongs_to_root_is_put_aside_and_logging_goes_on(data):
    os.chown(data, ONE, ONE)
    (data / "rampdoor.log").write_text("root's\n")
    with as_user(ONE):
        start_log(data / "rampdoor.log", 64)
        log.info("heard")
    assert "heard" in (data / "rampdoor.log").read_text()
    assert (data / "rampdoor.log.1").read_text() == "root's\n"


def test_a_deleted_player_does_not_come_back_from_a_file_that_cannot_be_deleted(rampdoor, data):
    os.chown(data, ONE, GROUP), data.chmod(0o2770)
    with as_user(ONE):
        rampdoor("bulletins")
        leave_a_score(data, ANN, 100)
        (data / "unsaved").chmod(0o755)
    with as_user(OTHER):
        assert rampdoor("delete-player", "Ann", "-y").status == 0
        assert rampdoor("players", "--json").out == "[]\n"
        with closing(DataFolder(data).store) as store:
            assert len(spool.waiting_files(store)) == 1


def killed_in_mid_write(data, user):
    if not (child := os.fork()):
        try:
            with as_user(user), DataFolder(data).store.transaction(write=True) as db:
                db.execute("PRAGMA cache_size = 1")  # Changed pages reach the file at once.
                games.write(
                    db, BOB, 1, snapshot("long", record="x" * 500_000, finished=noon(TODAY))
                )
                os.kill(os.getpid(), signal.SIGKILL)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    assert (data / "rampdoor.db-journal").read_bytes()[0]  # It must be rolled back.


@pytest.mark.parametrize("owner", [0, ONE])
def test_a_user_who_is_killed_in_mid_write_does_not_lock_the_other_out(rampdoor, data, owner):
    os.chown(data, owner, GROUP), data.chmod(0o775)
    with as_user(ONE):
        leave_a_score(data, ANN, 111)
        rampdoor("bulletins")
    for victim, survivor in (ONE, OTHER), (OTHER, ONE):
        killed_in_mid_write(data, victim)
        with as_user(survivor):
            result = rampdoor("scores", "--all")
            assert result.status == rampdoor("bulletins").status == 0, result.err
            assert "Ann" in result.out and "Bob" not in result.out


def test_check_does_not_ask_a_shared_folder_for_the_setgid_bit(rampdoor, data):
    os.chown(data, ONE, GROUP), data.chmod(0o775)
    with as_user(ONE):
        rampdoor("bulletins")
        assert "Warning" not in rampdoor("check").out
