"""The data folders of a hub and of its member, as release 2.0.0 left them.

That release wrote them in calls by simulated players, on 14 and 15 March 2026. It also wrote the
member's backup, and printed what the JSON file beside each folder holds. Never edit them.
"""

import json
import shutil
import socket
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from door.board.names import identify
from door.console import folder as console
from door.features.league import lease
from door.store.data_folder import DataFolder
from tests.door.calls import Board
from tests.door.store.test_upgrade import kill_migration

RELEASED = Path(__file__).with_name("released")
SOON_AFTER = datetime(2026, 3, 15, 12, 20, tzinfo=UTC).timestamp()
# What must come through row for row, in every column that a later format still has.
KEPT_TABLES = (
    *("players", "identities", "ssh_keys", "games", "moves", "bests", "saves", "attempts", "deals"),
    *("races", "seasons", "announcements", "game_news", "calls_by_day", "league_deals"),
    *("league_boards", "league_players", "league_games", "league_game_records"),
)


@pytest.fixture(params=["hub", "member"])
def folder(request, rampdoor, tmp_path, monkeypatch):
    monkeypatch.setattr(console, "time", lambda: SOON_AFTER)
    folder = shutil.copytree(RELEASED / f"{request.param}-2.0.0", tmp_path / request.param)
    monkeypatch.setenv("RAMPDOOR_DATA", str(folder))
    # The hub's port is long gone, so the member is given one of ours that takes no calls.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with closing(sqlite3.connect(folder / "rampdoor.db")) as db, db:
            db.execute("UPDATE league SET url = ? WHERE url != ''", (url,))
        yield folder


@pytest.fixture
def board(folder, monkeypatch):
    monkeypatch.setattr(lease, "start_detached", lambda *_: None)
    with closing(Board(folder)) as board:
        board.time = SOON_AFTER
        yield board


def assert_whole(rampdoor, folder):
    for command, before in json.loads((RELEASED / f"{folder.name}-2.0.0.json").read_text()).items():
        after = json.loads(rampdoor(*command.split()).out)
        assert len(after) == len(before), command
        for new, old in zip(after, before, strict=True):
            assert {key: new[key] for key in old} == old, command
    games = {"hub": 12, "member": 13}[folder.name]
    assert f"Checked {games} games: 0 wrong, 0 not replayable." in rampdoor("verify").out
    assert not list((folder / "unsaved").iterdir())


def test_the_commands_print_what_they_did_and_every_game_verifies(rampdoor, folder):
    assert_whole(rampdoor, folder)


@pytest.mark.parametrize("statement", ["40", "COMMIT"])
def test_a_migration_that_is_killed_halfway_loses_nothing(rampdoor, folder, statement):
    kill_migration(folder, statement)
    assert_whole(rampdoor, folder)


def test_every_row_is_kept_and_the_format_is_that_of_a_new_store(folder, sample):
    def rows(db, table):
        cursor = db.execute(f"SELECT * FROM {table}")
        columns = [column for column, *_ in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor]

    with closing(sqlite3.connect(folder / "rampdoor.db")) as db:
        before = {table: rows(db, table) for table in KEPT_TABLES}
    empty = {table for table, found in before.items() if not found}
    assert all(table.startswith("league_") for table in empty)
    with closing(DataFolder(folder).store) as store, store.transaction(write=False) as db:
        for table, old_rows in before.items():
            new_rows = rows(db, table)
            for old in old_rows:
                assert any(new | old == old | new for new in new_rows), (table, old)
        schema = "SELECT type, name FROM sqlite_master ORDER BY name"
        assert db.execute(schema).fetchall() == sample.sql(schema)
        assert not db.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'changes' OR name GLOB 'log_*'"
        ).fetchall()


def test_the_league_is_as_it_was(rampdoor, folder):
    rows = " ".join(rampdoor("league", "scores").rows)
    for place in ("[HUB]Test Hub 3000", "[ABC]Test Member 3000", "[ABC]Test Member 1360"):
        assert f"1 {place}" in rows
    words = {"hub": "This board is the hub, as HUB", "member": "Waiting to be sent: 1 game"}
    assert words[folder.name] in rampdoor("league", "status").out


def test_the_settings_are_read_and_a_game_replays(rampdoor, folder, tmp_path):
    assert DataFolder(folder).settings.idle_minutes == 9
    assert rampdoor("replay", "7", "--cast", "7.cast").status == 0
    assert "1143" in (tmp_path / "7.cast").read_text()


def past_the_news(caller, words):
    for _ in range(4):
        if words in caller.text:
            return caller
        caller.type("\r")
    raise AssertionError(caller.text)


def test_an_account_signs_in_by_its_password_and_by_its_key(board):
    by_password = board.call(None).type("\rtest account\rnot-a-real-password\r")
    by_key = board.call(None, ssh_key=f"SHA256:{1:043}", encrypted=True)
    for caller in (by_password, by_key):
        assert "Test Account" in past_the_news(caller, "High scores").lines[23]


@pytest.mark.parametrize("name", ["Test Waiting", "Test Paused", "Test Daily"])
def test_a_suspended_game_is_offered_and_finished(rampdoor, board, name):
    query = "SELECT kind, number FROM identities WHERE key = ?"
    ((kind, number),) = board.sql(query, name.lower())
    caller = board.call(name, identity=identify(kind, name, number=number))
    assert "Game over" in past_the_news(caller, "is waiting").type("\rqy").text
    assert ": 0 wrong" in rampdoor("verify").out


def test_its_backup_is_restored_with_the_settings_and_the_art(rampdoor, tmp_path):
    assert rampdoor("restore", RELEASED / "backup-2.0.0.zip", "-y").status == 0
    for name in ("rampdoor.toml", "time-zone.txt", "title.ans"):
        restored = tmp_path / "data" / name
        assert restored.read_bytes() == (RELEASED / "member-2.0.0" / name).read_bytes()
    assert "Checked 12 games: 0 wrong" in rampdoor("verify").out
