import json
from contextlib import contextmanager

from door.options import Options
from door.store import games, players, spool
from door.store.database import Store
from door.store.job import Job, JobKind
from tests.door.store.sample import ANN, BOB, TODAY, noon, snapshot

FINISHED = snapshot(score=100, finished=noon(TODAY))


def leave(sample, function, *args, **kwargs):
    spool.leave(sample.store, [Job(JobKind.KEEP, function, args, kwargs)])


def test_keyword_arguments_are_spooled_too(sample):
    leave(sample, games.write, ANN, snapshot=FINISHED, call=1)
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
    (folder / "0-unreadable.json").mkdir()
    assert spool.collect(sample.store)
    assert sample.sql("SELECT score FROM games") == [(100,)]
    assert sorted(path.stem for path in folder.glob("*.damaged")) == ["0-cut", "0-odd"]


def test_a_refused_write_is_logged_with_its_reason_and_cleared_away(sample, caplog):
    leave(sample, games.write, 99, 1, FINISHED)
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
