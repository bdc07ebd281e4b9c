import signal
import tomllib
from contextlib import closing
from zipfile import ZipFile

import pytest

from door.features.backups import backup
from door.store import database
from tests.door.store.sample import ANN, TODAY


def test_config_prints_toml(rampdoor):
    assert tomllib.loads(rampdoor("config").out)["port"] == 2323


def test_bulletins_are_rewritten_even_if_they_seem_current(rampdoor, sample):
    files = sample.publish()
    files[1].write_text("scribble")
    assert rampdoor("bulletins").rows == [f"Wrote {file}" for file in files]
    assert b"Rampdoor high scores" in sample.bulletin()


def test_being_told_to_stop_leaves_no_draft_behind(rampdoor, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "flush", lambda *_: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(SystemExit, match="143"):
        rampdoor("backup", "copy.db")
    assert list(tmp_path.iterdir()) == [sample.folder]
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


def test_a_backup_into_a_folder_is_dated_and_private(rampdoor, sample, tmp_path):
    rampdoor("backup", ".")
    assert (tmp_path / f"rampdoor-{TODAY}.db").stat().st_mode & 0o777 == 0o600
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("name", ["n.db", "n.zip", "rampdoor.db", "."])
def test_an_older_backup_is_replaced_without_asking(rampdoor, sample, tmp_path, name):
    rampdoor("backup", name)
    sample.finish(ANN, 100)
    assert rampdoor("backup", name).status == 0
    (made,) = set(tmp_path.iterdir()) - {sample.folder}
    assert "1 game" in rampdoor("restore", made).out


@pytest.mark.parametrize("name", ["n.db", "n.zip"])
def test_a_store_that_was_begun_afresh_does_not_push_a_backup_out(rampdoor, sample, name):
    rampdoor("backup", name)
    rampdoor("bulletins", "--data", "afresh")
    result = rampdoor("backup", name, "--data", "afresh")
    assert "nothing was changed" in result.refusal and "not a backup of this store" in result.out


def test_a_store_that_is_in_use_elsewhere_is_no_older_backup(rampdoor, sample):
    rampdoor("backup", "n.db")
    rampdoor("restore", "n.db", "-y", "--data", "moved")
    assert "nothing was changed" in rampdoor("backup", "moved/rampdoor.db").refusal


def test_a_zip_name_makes_a_zip(rampdoor, sample, tmp_path):
    (sample.folder / "rampdoor.toml").touch()
    rampdoor("backup", "x.ZIP")
    with ZipFile(tmp_path / "x.ZIP") as archive:
        assert set(archive.namelist()) == {"rampdoor.db", "rampdoor.toml"}


def test_a_deleted_player_leaves_no_trace_in_a_backup(rampdoor, sample, tmp_path):
    sample.sql("PRAGMA secure_delete = OFF")  # As most builds of SQLite have it.
    sample.account("Dee", "her hash")
    sample.sql("DELETE FROM players")
    assert b"her hash" in sample.store.path.read_bytes()
    rampdoor("backup", "n.db")
    assert b"her hash" not in (tmp_path / "n.db").read_bytes()


def test_any_other_file_is_replaced_only_after_asking(rampdoor, sample, tmp_path):
    older = tmp_path / "copy.db"
    older.write_bytes(b"older")
    assert "nothing was changed" in rampdoor("backup", older).refusal
    assert older.read_bytes() == b"older"
    rampdoor("backup", older, typed=b"y\n")
    assert older.read_bytes().startswith(b"SQLite")


@pytest.mark.parametrize("target", ["data/rampdoor.db", "data", "missing/copy.db", "missing/"])
def test_a_backup_that_has_nowhere_to_go_is_refused(rampdoor, sample, target):
    (sample.folder / f"rampdoor-{TODAY}.db").mkdir()
    assert f"cannot write {target}" in rampdoor("backup", target, "-y").refusal


@pytest.mark.parametrize("name", ["copy.db", "copy.zip"])
def test_a_full_backup_disk_is_not_blamed_on_the_store(rampdoor, sample, tmp_path, name):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, before[1]))
    try:
        result = rampdoor("backup", name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert result.refusal.startswith(f"rampdoor: cannot write {name}: ")
    assert list(tmp_path.iterdir()) == [sample.folder]


def test_a_damaged_store_never_replaces_a_good_backup(rampdoor, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_SMALL_STORE_BYTES", 0)  # as for a big store
    rampdoor("backup", "copy.db")
    good = (tmp_path / "copy.db").read_bytes()
    with closing(sample.store.path.open("r+b")) as file:
        file.seek(6 * 4096)
        file.write(b"\xa5" * 4096)
    assert "is damaged" in rampdoor("backup", "copy.db", "-y").refusal
    assert (tmp_path / "copy.db").read_bytes() == good


def test_all_adds_the_settings_zone_and_art_and_can_be_restored(rampdoor, sample, tmp_path):
    sample.finish(ANN, 100)
    files = {"rampdoor.toml": b"guests = false", "Title.ANS": b"Mine", "time-zone.txt": b"UTC"}
    for name, content in {**files, "other.ans": b"Not ours"}.items():
        (sample.folder / name).write_bytes(content)
    (sample.folder / "menu.ans").mkdir()
    assert "leaving out" in rampdoor("backup", ".", "--all").err
    (made,) = set(tmp_path.iterdir()) - {sample.folder}
    assert made.name == f"rampdoor-{TODAY}.zip" and made.stat().st_mode & 0o777 == 0o600
    with ZipFile(made) as archive:
        assert set(archive.namelist()) == {"rampdoor.db", *files}
        assert {name: archive.read(name) for name in files} == files
        mode = archive.getinfo("rampdoor.db").external_attr >> 16
        assert mode == sample.store.path.stat().st_mode
        archive.extractall(tmp_path / "restored")
    assert "Ann" in rampdoor("scores", "--data", "restored").out


def test_an_archive_cannot_be_named_like_a_store(rampdoor, sample):
    assert "call it copy.zip" in rampdoor("backup", "copy.db", "--all").refusal


def test_a_stopped_archive_leaves_the_older_one_and_no_draft(
    rampdoor, sample, tmp_path, monkeypatch
):
    (older := tmp_path / "copy.zip").write_bytes(b"older")
    monkeypatch.setattr(backup, "flush", lambda *_: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(SystemExit):
        rampdoor("backup", older, "--all", "-y")
    assert set(tmp_path.iterdir()) == {sample.folder, older} and older.read_bytes() == b"older"


def test_a_backup_never_replaces_a_host_key(rampdoor, sample):
    (key := sample.folder / "ssh_host_rsa_key").write_text("a key")
    assert "Rampdoor's own files" in rampdoor("backup", key, "--yes").refusal
    assert key.read_text() == "a key"
