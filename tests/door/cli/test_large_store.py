"""However large the store is, no command does much in one transaction."""

import io
import os
import sqlite3
import sys
import tempfile
import threading
from contextlib import closing

import pytest

from door.console import output as console
from door.features.players import queries as admin
from door.features.scores.export import all_scores
from door.store import (
    backup,
    change_log,
    damage,
    database,
    flushing,
    games,
    saves,
    slices,
)
from door.store.database import Store, StoreUnusable
from door.store.schema import TABLE_KEYS
from door.store.slices import no_progress
from games.catalogue import DICE
from games.record import Recorder
from tests.door.store.sample import ANN, BOB, TODAY, member, noon, snapshot

COMMANDS = [
    "scores",
    "scores --json",
    "scores --all",
    "scores --month 2026-03",
    "scores --month 2026-03 --json",
    "season Spring",
    "stats",
    "players",
    "check",
    "verify",
    "backup copy.db -y",
    "ban Bob -y",
    "unban Bob",
    "rename Bob Robert",
    "delete-score 1 -y",
    "merge Ann Bob -y",
    "delete-player Ann -y",
]


@pytest.fixture(autouse=True)
def everything_counts_as_large(monkeypatch):
    monkeypatch.setattr(database, "_SMALL_STORE_BYTES", 0)
    for module, name in (slices, "_GAP_SECONDS"), (slices, "TRANSACTION_SECONDS"):
        monkeypatch.setattr(module, name, 0)
    monkeypatch.setattr(backup, "TRANSACTION_SECONDS", 0)
    monkeypatch.setattr(slices, "SLICE_ROWS", 10)


def add_games(sample, numbers):
    recorder = Recorder(DICE, "seed", {})
    recorder.play("q")
    record = recorder.record().to_text()
    with sample.store.transaction(write=True) as db:
        for n in numbers:
            for player in (ANN, BOB if n == 0 else member(f"P{n}")):
                game = snapshot(f"{player.name} {n}", record=record, finished=noon(TODAY) + n)
                games.write(db, player, 1, game)


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        names = [*TABLE_KEYS, "sqlite_sequence"]
        schema = db.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()
        return schema, {name: sorted(db.execute(f"SELECT * FROM {name}")) for name in names}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_longest_transaction_does_not_grow_with_the_store(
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
    # Counting one player's games goes through an index, at a few steps for each.
    assert longest[1] < 1.1 * longest[0] + 300 * 0.7


def test_every_table_can_be_read_in_slices(sample):
    names = sample.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    assert {name for (name,) in names} == {*TABLE_KEYS, "changes", "sqlite_sequence"}


@pytest.mark.parametrize("changes_kept", [10_000, 20], ids=["kept up", "fell behind"])
def test_a_backup_is_of_one_moment_whatever_is_written_meanwhile(
    sample, tmp_path, monkeypatch, changes_kept
):
    monkeypatch.setattr(change_log, "_KEPT", changes_kept)
    sample.do(change_log.drop_triggers), sample.do(change_log.create_triggers)
    add_games(sample, range(40))
    sample.store.wait_for_locks(0)  # So each of these writes shows that the store is not locked.
    first, last = (admin.choose_player(sample.store, name) for name in ("P1", "P39"))
    writes = [
        lambda: sample.finish(BOB, 999, daily=True),
        lambda: sample.do(games.write, ANN, 1, snapshot("in play", record="heading\n0:r ")),
        lambda: slices.write_in_steps(sample.store, lambda db: admin.merge_step(db, last, first)),
        lambda: sample.sql("DELETE FROM players WHERE name IN ('P2', 'P3', 'P4', 'P5', 'P6')"),
        lambda: sample.do(saves.set_save, BOB, "rampcube", {"level": 2}),
        lambda: sample.do(games.set_initials, "Ann 0", "ABC"),
        lambda: sample.finish(member("Gone"), 5),
        lambda: sample.sql("DELETE FROM players WHERE name = 'Gone'"),
    ]

    def progress(what, share):
        if what == "Copying games" and writes:
            writes.pop(0)()

    (copy := tmp_path / "copy.db").touch()
    backup.back_up(Store(sample.store.path), copy, progress)
    assert not writes and contents(copy) == contents(sample.store.path)
    damage.check(Store(copy))


def test_a_row_that_an_index_lacks_is_found_without_a_long_lock(sample):
    add_games(sample, range(30))
    content = sample.store.path.read_bytes()
    assert content.count(b"P17 17") == 2  # The token is in its row and in its index.
    sample.store.close()
    sample.store.path.write_bytes(content.replace(b"P17 17", b"P17 1x", 1))
    with pytest.raises(StoreUnusable, match="lacks a row"):
        damage.check(sample.store, no_progress)


def test_a_merge_that_is_interrupted_leaves_a_sound_store_and_can_be_run_again(rampdoor, sample):
    add_games(sample, range(5))
    ann, bob = (admin.choose_player(sample.store, name) for name in ("Ann", "Bob"))
    assert not sample.do(admin.merge_step, ann, bob)
    assert rampdoor("verify").status == rampdoor("merge", "Ann", "Bob", "-y").status == 0
    assert admin.choose_player(sample.store, "Bob").games == 6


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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux flushes a list's file")
@pytest.mark.parametrize("command", ["scores --all", "players", "stats", "backup copy.db"])
def test_a_commands_file_reaches_the_disk_while_it_is_being_written(
    rampdoor, sample, monkeypatch, command
):
    add_games(sample, range(30))
    flushed, read = threading.Event(), slices.Slice.select

    def read_once_flushed(part, query, **values):
        assert flushed.wait(5)
        return read(part, query, **values)

    monkeypatch.setattr(damage, "check", lambda store, progress: None)
    monkeypatch.setattr(flushing, "_PERIOD_SECONDS", 0.001)
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.set())
    monkeypatch.setattr(slices.Slice, "select", read_once_flushed)
    assert rampdoor(*command.split()).status == 0
    assert flushed.is_set()


def test_a_failed_flush_is_reported(tmp_path, monkeypatch):
    failed = threading.Event()

    def fail(descriptor):
        failed.set()
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(flushing, "_PERIOD_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", fail)
    with (
        (tmp_path / "file").open("wb") as file,
        pytest.raises(OSError, match="Input/output"),
        flushing.flushing(file),
    ):
        failed.wait(5)


def test_a_long_list_is_whole_and_leaves_no_file_even_while_it_is_open(
    sample, tmp_path, monkeypatch
):
    add_games(sample, range(30))
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with closing(all_scores(sample.store)) as scores:
        assert list(scratch.iterdir()) == []
        assert [score.id for score in scores] == list(range(1, 61))
