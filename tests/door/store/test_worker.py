import json
import queue
import threading
from contextlib import contextmanager

import pytest

from door.store import games, players, spool, worker
from door.store.database import Store, StoreBusy, StoreError, StoreUnusable
from door.store.job import Job, JobKind
from door.store.players import Options
from door.store.worker import StoreWorker
from tests.door.store.sample import ANN, BOB, TODAY, noon, snapshot

FINISHED = snapshot(score=100, finished=noon(TODAY))


def scores(db):
    return [score for (score,) in db.execute("SELECT score FROM games ORDER BY id")]


class Desk:
    """A clerk on a connection of its own, and the replies that it has made."""

    def __init__(self, sample):
        self.store, self.replies = Store(sample.store.path), queue.SimpleQueue()
        self.store.check()
        self.statements, self.published = [], 0
        self.store._db.execute("PRAGMA synchronous = OFF")
        self.store._db.set_trace_callback(self.statements.append)
        self.worker = StoreWorker(self.store, self.after_writes, lambda reply: reply())

    def after_writes(self):
        self.published += 1

    def submit(self, kind, work, *arguments, **traits):
        job = Job(kind, work, *arguments)
        vars(job).update({"patience": 0.02, **traits})
        self.worker.submit(job, lambda *reply: self.replies.put(reply))
        return job

    def write(self, game, **traits):
        return self.submit(JobKind.KEEP, games.write, ANN, 1, game, subject=game.token, **traits)

    def reply(self):
        return self.replies.get(timeout=10)

    def result(self, kind, work, *arguments):
        job = self.submit(kind, work, *arguments)
        replied_to, value, fault = self.reply()
        assert (replied_to, fault) == (job, None)
        return value

    @contextmanager
    def one_batch(self):
        with self.worker._change:
            yield

    def await_tries(self, tries):
        begun = threading.Semaphore(0)
        self.store._db.set_trace_callback(lambda sql: "IMMEDIATE" in sql and begun.release())
        for _ in range(tries):
            assert begun.acquire(timeout=10)


@pytest.fixture
def desk(sample, monkeypatch):
    for name in ("BUSY_SECONDS", "_RETRY_SECONDS", "_SLOW_RETRY_SECONDS"):
        monkeypatch.setattr(worker, name, 0.002)
    monkeypatch.setattr(worker, "GATHER_SECONDS", 60)
    desk = Desk(sample)
    yield desk
    desk.worker.close(1)


@contextmanager
def full(desk):
    def limit(pages):
        desk.store._db.execute(f"PRAGMA max_page_count = {pages}").fetchall()

    limit(1)  # which SQLite takes as its present size
    yield
    limit(1_000_000)


def test_a_score_is_committed_and_published_before_the_reply(desk, sample):
    job = desk.write(FINISHED)
    assert desk.reply() == (job, True, None)
    assert (sample.table(), desk.published) == ([("Ann", 100)], 1)


def test_a_short_lock_goes_unreported(desk, sample, caplog):
    with sample.locked():
        job = desk.write(FINISHED, patience=60)
        desk.await_tries(2)
    assert desk.reply() == (job, True, None)
    assert not caplog.records


@pytest.mark.parametrize("trouble", ["locked", "full"])
def test_writes_in_trouble_are_reported_once_and_later_stored_in_order(
    desk, sample, caplog, trouble
):
    with sample.locked() if trouble == "locked" else full(desk):
        game = desk.write(FINISHED._replace(record="x" * 50_000))
        job, _, fault = desk.reply()
        assert job is game and isinstance(fault, StoreError) and trouble in str(fault)
        initials = desk.submit(JobKind.KEEP, games.set_initials, "t", "ABC", patience=60)
        assert desk.reply()[0] is initials  # at once, since the trouble is known
        desk.await_tries(3)
        assert desk.result(JobKind.READ, scores) == []
    assert [desk.reply(), desk.reply()] == [(game, True, None), (initials, None, None)]
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]
    assert len(caplog.records) == 1


def test_a_write_that_is_given_up_never_happens(desk, sample):
    with sample.locked():
        desk.submit(JobKind.WRITE, games.begin_daily, ANN, 1, snapshot(daily=True))
        assert isinstance(desk.reply()[2], StoreBusy)
    assert desk.result(JobKind.WRITE, scores) == []


def test_a_read_fails_too_when_nobody_may_read(desk, sample):
    with sample.locked("EXCLUSIVE"):
        desk.submit(JobKind.READ, scores)
        assert isinstance(desk.reply()[2], StoreBusy)
    assert desk.result(JobKind.READ, scores) == []


def test_an_unusable_store_is_reported_without_waiting(desk, sample):
    sample.sql("PRAGMA user_version = 99")
    desk.submit(JobKind.WRITE, scores, patience=60)
    assert isinstance(desk.reply()[2], StoreUnusable)


def test_checkpoints_share_a_transaction_and_only_the_newest_is_written(desk):
    for score in (1, 2, 3):
        for token in "ab":
            desk.write(snapshot(token, score), background=True)
    assert desk.result(JobKind.READ, scores) == [3, 3]
    assert desk.statements.count("COMMIT") == 1
    assert sum(sql.startswith("UPDATE games") for sql in desk.statements) == 2
    assert desk.published == 0


def test_a_checkpoint_is_written_unprompted_and_tells_a_call_that_it_was_disowned(
    desk, sample, monkeypatch
):
    monkeypatch.setattr(worker, "GATHER_SECONDS", 0.01)
    sample.do(games.write, ANN, 2, snapshot())
    job = desk.write(snapshot(score=5), background=True)
    assert desk.reply() == (job, False, None)


def test_a_game_saved_again_and_again_hears_of_a_failure_and_of_its_end(desk, sample, caplog):
    with sample.locked():
        with desk.one_batch():
            desk.write(snapshot(score=1))
            second = desk.write(snapshot(score=2), patience=60)
        assert desk.reply()[0] is second
        third = desk.write(snapshot(score=3), patience=60, background=True)
        assert desk.reply()[0] is third
    assert desk.reply() == (third, True, None)
    assert sample.do(scores) == [3] and len(caplog.records) == 1


@pytest.mark.parametrize("mistake", ["SELECT nothing_here", "INSERT INTO meta VALUES ('a', NULL)"])
def test_a_crashing_errand_is_undone_and_costs_no_other(desk, sample, caplog, mistake):
    def crash(db):
        games.write(db, BOB, 1, snapshot("half done", 7))
        db.execute(mistake)

    with desk.one_batch():
        game = desk.write(FINISHED)
        culprit = desk.submit(JobKind.KEEP, crash)
        initials = desk.submit(JobKind.KEEP, games.set_initials, "t", "ABC")
    failed = {job: bool(fault) for job, _, fault in [desk.reply() for _ in range(3)]}
    assert failed == {game: False, culprit: True, initials: False}
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]
    assert desk.result(JobKind.WRITE, scores) == [100]
    assert caplog.text.count("A store job crashed") == 1


def test_a_crash_in_a_reply_or_after_a_write_stops_nothing(desk):
    desk.worker._after_writes = lambda: 1 / 0
    with desk.one_batch():
        desk.worker.submit(Job(JobKind.READ, scores), lambda *_: 1 / 0)
        job = desk.write(FINISHED)
    assert desk.reply() == (job, True, None)


def test_closing_stores_what_is_waiting(desk, sample):
    desk.write(snapshot(score=5), background=True)
    desk.worker.close(10)
    assert sample.do(scores) == [5]
    assert not (sample.folder / "unsaved").exists()


def test_closing_on_a_locked_store_spools_the_game_for_the_next_clerk(desk, sample):
    with sample.locked():
        desk.write(snapshot(score=5)), desk.write(FINISHED)
        desk.worker.close(0.01)
        desk.worker._thread.join(10)
    (parcel,) = (sample.folder / "unsaved").iterdir()
    assert parcel.stat().st_mode & 0o007 == 0 and sample.table() == []
    successor = Desk(sample)
    assert successor.result(JobKind.WRITE, scores) == [100]
    successor.worker.close(1)
    assert not parcel.exists()


def test_saves_initials_and_options_outlast_a_locked_store_in_their_order(desk, sample):
    start = {"level": 2, "total": 750, "rounds": 0}
    with sample.locked():
        desk.submit(JobKind.KEEP, players.set_options, ANN, Options(marks=True))
        desk.submit(JobKind.KEEP, games.set_save, ANN, "rampcube", None)
        desk.submit(JobKind.KEEP, games.set_save, ANN, "rampcube", start)
        desk.write(FINISHED)
        desk.submit(JobKind.KEEP, games.set_initials, "t", "ABC")
        desk.submit(
            JobKind.WRITE, games.begin_daily, ANN, 1, snapshot("unseen", daily=True), patience=60
        )
        desk.worker.close(0.01)
        desk.worker._thread.join(10)
    assert spool.collect(sample.store) and not spool.collect(sample.store)
    assert sample.do(players.look_up, ANN).options == Options(marks=True)
    assert sample.do(games.play_status, ANN, "rampcube", TODAY).saved == start
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]


def test_a_score_that_not_even_the_spool_can_take_is_logged(sample, caplog):
    (sample.folder / "unsaved").write_text("in the way")
    spool.leave(sample.store, [Job(JobKind.KEEP, games.write, ANN, 1, FINISHED)])
    assert "Ann's game of dice with 100 points" in caplog.text


def test_bad_files_in_the_spool_cost_no_game(desk, sample):
    spool.leave(sample.store, [Job(JobKind.KEEP, games.write, BOB, 1, snapshot("good", 7))])
    folder = sample.folder / "unsaved"
    (folder / "0-cut.json").write_text('[["bbs", ')
    (folder / "0-odd.json").write_text(
        json.dumps(["game", ANN, 1, snapshot("odd", record=["list"])])
    )
    (folder / "0-unreadable.json").mkdir()
    job = desk.write(FINISHED)
    assert desk.reply() == (job, True, None)
    assert sample.do(scores) == [7, 100]
    assert sorted(path.stem for path in folder.glob("*.damaged")) == ["0-cut", "0-odd"]
