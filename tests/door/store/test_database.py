import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from door.store import dailies, database, games
from door.store.database import Store, StoreBusy, StoreError, StoreUnusable
from door.store.schema import MIGRATIONS
from tests.door.store.sample import ANN, snapshot

PAGE = 4096
NEW_STEP = "ALTER TABLE players ADD COLUMN motto TEXT;\nUPDATE players SET motto = name || '!'"


def directly(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def refusal(path):
    """Why the store is refused, to a reader and a writer alike, having touched nothing."""
    before, store = path.read_bytes(), Store(path)
    with pytest.raises(StoreUnusable):
        store.check()
    with pytest.raises(StoreUnusable) as refused, store.transaction(write=True) as db:
        games.write(db, ANN, 1, snapshot())
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    assert str(path) in str(refused.value)
    return str(refused.value)


DAMAGE = {
    "garbage": lambda data: b"Not a database at all. " * 400,
    "one byte left": lambda data: data[:1],
    "only the header left": lambda data: data[:100],
    "cut at a page": lambda data: data[: 5 * PAGE],
    "cut within a page": lambda data: data[: 9 * PAGE + 77],
    "a bad middle page": lambda data: data[: 6 * PAGE] + b"\xa5" * PAGE + data[7 * PAGE :],
    "a garbled schema": lambda data: data.replace(b"CREATE TABLE games", b"CREATE T\xffBLE games"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_refused_untouched(sample, damage):
    sample.finish(ANN, 100)
    path = sample.store.path
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    reason = refusal(path)
    assert "is damaged" in reason and "restore a backup" in reason


@pytest.mark.parametrize("version", [0, 1, 99])
def test_another_programs_database_is_refused_untouched(tmp_path, version):
    path = tmp_path / "rampdoor.db"
    directly(path, "CREATE TABLE recipes (name)")
    directly(path, f"PRAGMA user_version = {version}")
    assert "is not Rampdoor's" in refusal(path)


def test_a_newer_store_is_refused_untouched_even_by_a_node_that_has_it_open(sample):
    directly(sample.store.path, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    assert "newer release" in refusal(sample.store.path)
    with pytest.raises(StoreUnusable, match="upgrade Rampdoor"):
        sample.finish(ANN, 100)


def test_a_folder_in_the_stores_place_is_refused(tmp_path):
    with pytest.raises(StoreUnusable, match="not an ordinary file"):
        Store(tmp_path).check()


def test_a_locked_store_is_only_busy(sample):
    sample.store.wait_for_locks(0)
    with sample.locked(), pytest.raises(StoreBusy):
        sample.finish(ANN, 100)
    sample.finish(ANN, 200)
    assert sample.table() == [("Ann", 200)]


def test_the_store_is_private_and_has_a_secret_of_its_own(sample, tmp_path):
    assert sample.store.path.stat().st_mode & 0o007 == 0
    with Store(tmp_path / "other.db").transaction(write=False) as db:
        assert dailies.deal_for(db, "dice", "day") != sample.do(dailies.deal_for, "dice", "day")


def test_a_migration_keeps_the_data(sample, monkeypatch):
    sample.finish(ANN, 100)
    sample.store.close()
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, NEW_STEP])
    assert sample.table() == [("Ann", 100)]
    assert sample.sql("SELECT motto FROM players") == [("Ann!",)]
    assert sample.sql("PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_failing_migration_leaves_the_old_version(sample, monkeypatch):
    before = sample.store.path.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, NEW_STEP, "DROP TABLE nothing_here"])
    with pytest.raises(StoreError, match="nothing_here"):
        Store(sample.store.path).check()
    assert sample.store.path.read_bytes() == before


@pytest.mark.parametrize("name", ["rampdoor.db", "new.db"])
def test_two_openers_that_both_find_it_outdated_migrate_once(sample, monkeypatch, name):
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, NEW_STEP])
    both_have_looked, migrate = threading.Barrier(2, timeout=10), Store._migrate

    def migrate_together(store, db):
        both_have_looked.wait()
        migrate(store, db)

    monkeypatch.setattr(Store, "_migrate", migrate_together)
    path = sample.folder / name
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Store.check, [Store(path), Store(path)]))
    assert directly(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_journal_that_another_node_removes_meanwhile_is_no_fault(tmp_path, monkeypatch):
    path, journal = tmp_path / "rampdoor.db", tmp_path / "rampdoor.db-journal"
    Store(path).check()
    journal.touch()
    real_stat = os.stat

    def stat_then_commit(target, **options):
        status = real_stat(target, **options)
        if target == str(journal):
            journal.unlink()
        return status

    monkeypatch.setattr(os, "stat", stat_then_commit)
    Store(path).check()
    assert not journal.exists()


def test_a_file_that_is_renamed_over_the_store_in_mid_write_stays_whole(sample, monkeypatch):
    path, other = sample.store.path, sample.folder / "other.db"
    with closing(Store(other)) as store:
        store.check()
    os.utime(other, (0, 0))
    before = other.read_bytes()
    sample.finish(ANN, 100)
    with closing(sqlite3.connect(path)) as node, closing(Store(path)) as newcomer:
        node.execute("PRAGMA cache_size = 1")  # The journal is now synced before the commit.
        node.execute("UPDATE games SET record = hex(zeroblob(100000))")
        other.replace(path)
        monkeypatch.setattr(database.time, "sleep", lambda seconds: node.commit())
        newcomer.check()
    assert path.read_bytes() == before
