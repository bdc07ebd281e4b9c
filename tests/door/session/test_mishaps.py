"""The process is frozen, or the store is swapped or moved, in the middle of a call."""

import os
import shutil
import sqlite3
from contextlib import closing

from door.store import spool
from door.store.database import Store
from tests.door.calls import COUNT_MS
from tests.door.setups import seed_rolling


def test_a_game_pauses_where_it_was_when_the_process_is_frozen(board):
    caller = board.playing("rampcube").wait(3000).type("")
    caller.loop.now += 15
    assert "Paused" in caller.wait(0).text and caller.game.now == 3000
    assert caller.type("p").wait(COUNT_MS + 1000).type("").game.now == 4000


def test_a_store_that_is_renamed_over_is_left_alone_and_the_score_waits(board, tmp_path, caplog):
    caller, path = board.playing("dice", seed=seed_rolling(9)).type(" 9\r"), board.data.store.path
    os.link(path, old := tmp_path / "old.db")
    os.replace(shutil.copy(path, tmp_path / "copy.db"), path)
    before = old.read_bytes(), path.read_bytes()
    # To SQLite, another node's journal for the new file looks like a dead one for the old.
    (journal := tmp_path / "rampdoor.db-journal").write_bytes(b"another node is writing")
    assert "not stored yet" in caller.type("qy").wait(7000).text
    caller.hang_up().exit()
    assert "use rampdoor restore" in caplog.text
    assert (old.read_bytes(), path.read_bytes()) == before and journal.exists()
    journal.unlink()
    board.data.store.close()
    board.data.store = Store(path)
    assert spool.collect(board.data.store) and [score.score for score in board.scores()] == [90]


def test_a_score_never_goes_to_whoever_has_the_same_id_in_a_restored_store(board, tmp_path):
    backup = shutil.copy(path := board.data.store.path, tmp_path / "copy.db")
    caller = board.at_menu("Newcomer")
    with closing(sqlite3.connect(backup)) as old, closing(sqlite3.connect(path)) as live:
        old.backup(live)
    board.at_menu("Stranger")
    assert "deleted your player" in caller.type("d\r").text
    assert board.sql("SELECT id, name FROM players") == [(1, "Stranger")]
    assert board.sql("SELECT * FROM games") == []


def test_a_moved_store_is_logged_and_takes_the_score_when_it_is_put_back(board, tmp_path, caplog):
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\r")
    moved = board.data.store.path.rename(tmp_path / "moved.db")
    assert "not stored yet" in caller.type("qy").wait(7000).text
    assert "has been moved or deleted" in caplog.text and not board.data.store.path.exists()
    moved.rename(board.data.store.path)
    caller.wait(1100)
    assert [score.score for score in board.scores()] == [90]


def test_a_score_is_spooled_even_if_the_whole_folder_has_been_moved(board, tmp_path_factory):
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\r")
    moved = board.data.path.rename(tmp_path_factory.mktemp("elsewhere") / "data")
    caller.type("qy").wait(7000).hang_up()
    assert len(spool.waiting_files(Store(board.data.store.path))) == 1
    (moved / "rampdoor.db").rename(board.data.store.path)
    assert spool.collect(board.data.store) and [score.score for score in board.scores()] == [90]
