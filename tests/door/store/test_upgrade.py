"""A whole data folder as release 1.0.0 left it: its store, its spool and its settings.

That release wrote released/folder-1.0.0 in calls by simulated players. Never edit it.
"""

import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from door.board.settings import Board as RloginBoard
from door.board.settings import Settings
from door.cli.main import main
from door.store.data_folder import DataFolder
from tests.door.calls import Board
from tests.door.processes import start

RELEASED = Path(__file__).with_name("released") / "folder-1.0.0"
# What that release's `scores --json --all` gave: id, player, score and initials.
SCORES = [
    (6, "Test Member", 2800, None),
    (1, "Test Account", 1620, None),
    (5, "Test Loader", 1366, "TL"),
    (2, "Test Member", 1179, "TM"),
    (3, "Test Member", 1179, None),
    (4, "Test Loader", 1179, "TL"),
    (10, "Test Spooled", 1179, "TS"),
    (7, "Test Daily", 230, None),  # It was suspended, and its day has closed since.
]
# This migrates a store, and is killed just before the statement whose number it is given.
_KILLED_MIGRATION = """
import itertools, os, signal, sys
from pathlib import Path
from door.store.database import Store

def migrate(store, db, real=Store._migrate, counter=itertools.count()):
    db.execute("PRAGMA cache_size = 1")  # Changed pages now reach the file before the commit.
    def die(sql):
        if sys.argv[2] in (str(next(counter)), sql):
            os.kill(os.getpid(), signal.SIGKILL)

    db.set_trace_callback(die)
    real(store, db)

Store._migrate = migrate
Store(Path(sys.argv[1])).check()
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "data")


@pytest.fixture
def board(folder):
    with closing(Board(folder)) as board:
        board.time += 3600
        yield board


def assert_whole(folder, capsys):
    assert main(["scores", "--json", "--all", "--data", str(folder)]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["id"], row["player"], row["score"], row["initials"]) for row in rows] == SCORES
    assert main(["verify", "--data", str(folder)]) == 0
    assert "Checked 11 games: 0 wrong, 0 not replayable." in capsys.readouterr().out
    assert not list((folder / "unsaved").iterdir())


def test_every_score_is_there_and_verifies(folder, capsys):
    assert_whole(folder, capsys)


def test_games_that_were_loaded_from_a_save_move_to_the_relaxed_table(board):
    assert board.sql("SELECT id FROM games WHERE relaxed") == [(3,), (5,)]
    places = board.sql("SELECT period, game_id FROM bests WHERE game_id BETWEEN 2 AND 5")
    # Each player's game from level 1 takes the place of their loaded game in the other tables.
    ranked = [(period, game_id) for period in ("2026-03", "all") for game_id in (2, 4)]
    assert sorted(places) == [*ranked, ("relaxed", 3), ("relaxed", 5)]


def test_every_record_reads_as_it_did(folder):
    with closing(sqlite3.connect(folder / "rampdoor.db")) as db:
        before = dict(db.execute("SELECT id, record FROM games"))
    with closing(Board(folder)) as board:
        assert {game_id: board.record(game_id) for game_id in before} == before


def test_the_settings_are_read(folder):
    rlogin = RloginBoard("ABC", ("192.0.2.7",), "a long random phrase")
    expected = Settings(board_name="Test Board", idle_minutes=9, boards=(rlogin,))
    assert DataFolder(folder).settings == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Test Member", "Dice Rollers is waiting, in round 1 with 0 points"),
        ("Test Waiting", "Rampcube is waiting, in level 1 with 499 points"),
        ("Test Daily", "2026-03-14 is waiting, in level 1 with 230 points"),
        ("Test Cut Off", "Rampcube is waiting, in level 1 with 228 points"),
    ],
)
def test_a_suspended_game_is_played_on_suspended_again_and_finished(board, capsys, name, words):
    caller = board.at_menu(name)
    assert words in caller.text
    caller.type("\r\r1").wait(9000).type("0").wait(2000).hang_up()
    assert "Game over" in board.at_menu(name).type("\rqy").text
    assert main(["verify", "--data", str(board.data.path)]) == 0
    assert "Checked 11 games: 0 wrong" in capsys.readouterr().out


def test_an_account_signs_in_and_a_spooled_save_and_options_come_back(board):
    caller = board.call(None).type("\rtest account\rnot-a-real-password\r")
    assert "High scores" in caller.text and "Test Account" in caller.lines[23]
    caller = board.playing("rampcube", "Test Spooled")
    assert "level 2 with 1179 points" in caller.text and caller.call.terminal.options.marks


def kill_migration(folder, statement):
    store = folder / "rampdoor.db"
    before = store.read_bytes()
    with start([sys.executable, "-c", _KILLED_MIGRATION, store, statement]) as process:
        assert process.wait(10) == -signal.SIGKILL
    if statement == "COMMIT":
        assert store.read_bytes() != before and (folder / "rampdoor.db-journal").exists()


@pytest.mark.parametrize("statement", ["2", "5", "7", "COMMIT"])
def test_a_migration_that_is_killed_halfway_loses_nothing(folder, capsys, statement):
    kill_migration(folder, statement)
    assert_whole(folder, capsys)
