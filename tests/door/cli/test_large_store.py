"""Slow commands read a copy of the store, so that callers can write to it meanwhile."""

import io
import sqlite3
import sys

import pytest

from door.console import output as console
from door.features.players import queries as admin
from door.store import attempts, damage, database, games
from door.store.database import StoreUnusable
from games.catalogue import DICE
from games.record import Recorder
from tests.door.store.sample import ANN, BOB, TODAY, member, noon, snapshot

READERS = [
    *("scores --json", "scores --all", "scores --month 2026-03 --json", "stats", "players"),
    *("check", "verify"),
]


@pytest.fixture(autouse=True)
def everything_counts_as_large(monkeypatch):
    monkeypatch.setattr(database, "_SMALL_STORE_BYTES", 0)


def add_games(sample, numbers):
    recorder = Recorder(DICE, "seed", {})
    recorder.play("q")
    record = recorder.record().to_text()
    with sample.store.transaction(write=True) as db:
        for n in numbers:
            for player in (ANN, BOB if n == 0 else member(f"P{n}")):
                game = snapshot(f"{player.name} {n}", record=record, finished=noon(TODAY) + n)
                games.write(db, player, 1, game)


@pytest.mark.parametrize("command", READERS)
def test_the_queries_on_the_store_itself_do_not_grow_with_it(
    rampdoor, sample, monkeypatch, command
):
    steps, connect, before = [], sqlite3.connect, sample.store.path.read_bytes()

    def count_a_step():
        steps[-1] += 1

    def counting(path, **options):
        db = connect(path, **options)
        if path == sample.store.path:
            steps.append(0)
            db.set_progress_handler(count_a_step, 10)
            db.set_trace_callback(lambda sql: sql.startswith("BEGIN") and steps.append(0))
        return db

    longest = []
    for count in (100, 400):
        sample.store.close()
        sample.store.path.write_bytes(before)
        add_games(sample, range(count))
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            assert rampdoor(*command.split()).status == 0
        longest.append(max(steps))
        steps.clear()
    assert longest[1] <= longest[0] + 1


@pytest.mark.parametrize("command", ["scores --all", "players", "check"])
def test_a_copy_with_no_room_is_not_blamed_on_the_store(rampdoor, sample, monkeypatch, command):
    connect = sqlite3.connect

    def with_a_small_disk(path, **options):
        db = connect(path, **options)
        if not path:
            db.execute("PRAGMA max_page_count = 2")
        return db

    monkeypatch.setattr(sqlite3, "connect", with_a_small_disk)
    result = rampdoor(*command.split())
    assert result.status == 1 and "set TMPDIR" in result.out + result.err


def test_a_row_that_an_index_lacks_is_found(rampdoor, sample):
    add_games(sample, range(30))
    content = sample.store.path.read_bytes()
    assert content.count(b"P17 17") == 2  # The token is in its row and in its index.
    sample.store.close()
    sample.store.path.write_bytes(content.replace(b"P17 17", b"P17 1x", 1))
    with pytest.raises(StoreUnusable, match="missing from index"):
        damage.check(sample.store)
    assert "missing from index" in rampdoor("backup", "copy.db").refusal


def test_a_backup_is_checked_with_the_store_unlocked(rampdoor, sample, monkeypatch):
    sample.store.wait_for_locks(0)
    monkeypatch.setattr(damage, "check_file", lambda *_: sample.finish(ANN, 100))
    assert rampdoor("backup", "copy.db").status == 0 and sample.table() == [("Ann", 100)]


def test_a_merge_that_is_interrupted_changes_nothing(rampdoor, sample, monkeypatch):
    add_games(sample, range(5))
    monkeypatch.setattr(attempts, "update_streak", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rampdoor("merge", "Ann", "Bob", "-y")
    assert [admin.choose_player(sample.store, name).games for name in ("Ann", "Bob")] == [5, 1]


@pytest.mark.parametrize("command", ["verify", "backup copy.db"])
def test_progress_is_shown_only_on_a_terminal_and_only_once_it_takes_a_while(
    rampdoor, sample, monkeypatch, tmp_path, command
):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    add_games(sample, range(30))
    monkeypatch.setenv("TERM", "xterm")
    for quiet_seconds, stream, is_shown in (
        (60, Terminal(), 0),
        (-1, io.StringIO(), 0),
        (-1, Terminal(), 1),
    ):
        (tmp_path / "copy.db").unlink(missing_ok=True)
        monkeypatch.setattr(console, "_QUIET_SECONDS", quiet_seconds)
        monkeypatch.setattr(sys, "stderr", stream)
        assert rampdoor(*command.split()).status == 0
        assert ("%" in stream.getvalue()) == is_shown
