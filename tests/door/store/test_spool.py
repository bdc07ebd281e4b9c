import errno
import json
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from door.board.log import start_log
from door.board.options import Options
from door.store import damage, games, players, spool
from door.store.database import Store
from door.store.job import Job, JobKind
from door.store.players import PlayerId
from tests.door.store.sample import ANN, BOB, TODAY, noon, snapshot

FINISHED = snapshot(score=100, finished=noon(TODAY))


def leave(sample, function, *args, **kwargs):
    spool.leave(sample.store, [Job(JobKind.KEEP, function, args, kwargs)])


def test_keyword_arguments_are_spooled_too(sample):
    leave(sample, games.write, ANN, snapshot=FINISHED, call_number=1)
    assert spool.collect(sample.store) and sample.table() == [("Ann", 100)]


def test_a_score_that_not_even_the_spool_can_take_is_logged(sample, caplog):
    (sample.folder / "unsaved").write_text("in the way")
    leave(sample, games.write, ANN, 1, FINISHED)
    assert "Ann's game of dice with 100 points" in caplog.text


def test_bad_files_cost_no_game(sample):
    leave(sample, games.write, BOB, 1, FINISHED)
    folder = sample.folder / "unsaved"
    (folder / "0-cut.json").write_text('[["bbs", ')
    (folder / "0-odd.json").write_text(json.dumps(["game", ANN, 1, snapshot("odd", record=["x"])]))
    (folder / "0-folder.json").mkdir()
    os.mkfifo(folder / "0-pipe.json")
    assert spool.collect(sample.store)
    assert sample.sql("SELECT score FROM games") == [(100,)]
    assert sorted(path.stem for path in folder.glob("*.damaged")) == [
        "0-cut",
        "0-folder",
        "0-odd",
        "0-pipe",
    ]


@pytest.mark.parametrize(
    "write",
    [
        ["game", ANN, 1, FINISHED._replace(finished=1e17)],
        ["game", ANN, 1, FINISHED._replace(finished=float("nan"))],
        ["game", ANN, 1, FINISHED._replace(score="many")],
        ["game", ANN, 1, FINISHED._replace(score=10**30)],
        ["game", ANN, 1, FINISHED._replace(day="soon")],
        ["game", ANN, 1, FINISHED._replace(game="dic%")],
        ["arrival", ANN, 1, 1e300],
        ["save", ANN, "rampcube", [1]],
        ["options", ANN._replace(name=None), [True]],
    ],
    ids=range(9),
)
def test_an_impossible_value_is_set_aside_and_blocks_and_damages_nothing(sample, write):
    leave(sample, games.write, BOB, 1, FINISHED._replace(token="good"))
    (sample.folder / "unsaved/0.json").write_text(json.dumps(write))
    assert spool.collect(sample.store) and sample.table() == [("Bob", 100)]
    assert [path.name for path in (sample.folder / "unsaved").iterdir()] == ["0.damaged"]
    damage.check(sample.store)


def test_a_file_that_cannot_be_deleted_is_applied_only_once(sample, monkeypatch, caplog):
    leave(sample, games.write, ANN, 1, FINISHED)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", Mock(side_effect=PermissionError(13, "Permission denied")))
        assert spool.collect(sample.store)
        sample.sql("DELETE FROM players")
        assert not spool.collect(sample.store) and sample.sql("SELECT * FROM players") == []
    assert caplog.text.count("cannot delete it") == 1
    assert not spool.collect(sample.store) and spool.waiting_files(sample.store) == []
    leave(sample, games.set_initials, "t", "ABC")
    assert spool.collect(sample.store) and len(sample.sql("SELECT * FROM collected")) == 1


def test_on_a_full_disk_each_lost_score_reaches_standard_error_and_no_draft_stays(
    sample, monkeypatch, capsys
):
    full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    start_log(Path("/dev/full"), 64)
    monkeypatch.setattr(Path, "write_text", full)
    for score in range(2, 22):
        leave(sample, games.write, ANN, 1, FINISHED._replace(score=score))
    complaints = capsys.readouterr().err
    assert all(f"Ann's game of dice with {score} points" in complaints for score in range(2, 22))
    assert list((sample.folder / "unsaved").iterdir()) == []


def test_a_refused_write_is_logged_with_its_reason_and_cleared_away(sample, caplog):
    leave(sample, games.write, PlayerId(99, 0, "Gone"), 1, FINISHED)
    spool.collect(sample.store)
    assert "the player has been deleted" in caplog.text
    assert list((sample.folder / "unsaved").iterdir()) == []


def test_a_file_that_another_node_has_just_collected_is_not_applied_again(sample):
    class Overtaken(Store):
        @contextmanager
        def transaction(self, *, write):
            # This node has read the file, and the other gets the lock first.
            spool.collect(sample.store)
            sample.do(players.set_options, ANN, Options(sound=True))
            with super().transaction(write=write) as db:
                yield db

    leave(sample, players.set_options, ANN, Options(marks=True))
    spool.collect(Overtaken(sample.store.path))
    assert sample.do(players.look_up, ANN).options == Options(sound=True)
