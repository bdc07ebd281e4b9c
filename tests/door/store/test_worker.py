import threading
from contextlib import contextmanager

import pytest

from door.board.options import Options
from door.store import games, players, saves, spool
from door.store.database import Reason, Store, StoreBusy, StoreError, StoreUnusable
from door.store.games import Written
from door.store.job import Job, JobKind, JobOptions
from door.store.worker import GATHER_SECONDS, StoreWorker
from tests.door.store.sample import ANN, BOB, TODAY, noon, snapshot
from tests.door.virtual_loop import VirtualLoop, never_wait_for_locks

FINISHED = snapshot(score=100, finished=noon(TODAY))


def scores(db):
    return [score for (score,) in db.execute("SELECT score FROM games ORDER BY id")]


class Node:
    """A store worker on a connection of its own, and the replies that it has made."""

    def __init__(self, sample):
        self.store, self.loop = Store(sample.store.path), VirtualLoop()
        self.store.check()
        self.replies, self.statements, self.published = [], [], 0
        self.store._db.execute("PRAGMA synchronous = OFF")
        self.store._db.set_trace_callback(self.statements.append)
        self.loop.run(self._start)

    def _start(self):
        self.worker = self.loop.store_worker = StoreWorker(
            self.store, lambda: self.after_writes(), lambda: noon(TODAY)
        )
        never_wait_for_locks(self.store)

    def after_writes(self):
        self.published += 1

    def submit(self, kind, function, *args, **options):
        job = Job(kind, function, args, options=JobOptions(**options))
        self.worker.submit(job, lambda *reply: self.replies.append(reply))
        return job

    def write(self, game, **options):
        return self.submit(JobKind.KEEP, games.write, ANN, 1, game, key=game.token, **options)

    def wait(self, seconds=0):
        """Return the replies that come within this time."""
        self.loop.run(until=self.loop.now + seconds)
        replies, self.replies = self.replies, []
        return replies

    def result(self, kind, function, *args):
        job = self.submit(kind, function, *args)
        ((value, error),) = [reply[1:] for reply in self.wait() if reply[0] is job]
        assert error is None
        return value

    def close(self, seconds=1):
        if not self.loop.is_closed():
            self.loop.finish(self.worker.close(seconds))
            self.worker._thread.join(10)
            self.loop.close()


@pytest.fixture
def node(sample):
    sample.turn_to()
    node = Node(sample)
    yield node
    node.close()


@contextmanager
def disk_full(node):
    def limit(pages):
        node.store._db.execute(f"PRAGMA max_page_count = {pages}").fetchall()

    limit(1)  # SQLite takes this to mean the store's present size.
    yield
    limit(1_000_000)


def test_a_score_is_committed_and_published_before_the_reply(node, sample):
    seen = []
    job = Job(JobKind.KEEP, games.write, (ANN, 1, FINISHED))
    node.worker.submit(job, lambda *_: seen.append((sample.table(), node.published)))
    node.wait()
    assert seen == [([("Ann", 100)], 1)]


def test_a_short_lock_goes_unreported(node, sample, caplog):
    with sample.locked():
        job = node.write(FINISHED)
        assert node.wait(2.9) == []
    assert node.wait(0.03) == [(job, Written(), None)]
    assert not caplog.records


@pytest.mark.parametrize("trouble", ["locked", "full"])
def test_writes_in_trouble_are_reported_once_and_later_stored_in_order(
    node, sample, caplog, trouble
):
    with sample.locked() if trouble == "locked" else disk_full(node):
        game = node.write(FINISHED._replace(record="x" * 50_000), timeout=0.1)
        ((job, _, error),) = node.wait(0.2)
        assert job is game and isinstance(error, StoreError) and trouble in str(error)
        initials = node.submit(JobKind.KEEP, games.set_initials, "t", "ABC", timeout=60)
        assert [reply[0] for reply in node.wait()] == [initials]  # The trouble is known already.
        assert node.wait(5) == []
        assert node.result(JobKind.READ, scores) == []
    assert node.wait(1) == [(game, Written(), None), (initials, None, None)]
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]
    assert len(caplog.records) == 1


def test_a_failing_store_that_nobody_waits_for_is_tried_once_a_second(node, sample):
    with sample.locked():
        node.write(FINISHED, timeout=0)
        node.wait(10.5)
    assert node.statements.count("BEGIN IMMEDIATE") == 11
    # A writer that waits keeps readers out, so 24 such nodes must leave most of each second free.
    first, *retries = node.store.waits_asked_for
    assert first == 0.25 and 24 * max(retries) < 0.3


def test_a_write_that_is_given_up_never_happens(node, sample):
    with sample.locked():
        node.submit(JobKind.WRITE, games.write, ANN, 1, snapshot(daily=True))
        ((_, _, error),) = node.wait(3.1)
        assert isinstance(error, StoreBusy)
    assert node.wait(5) == [] and node.result(JobKind.WRITE, scores) == []


def test_a_read_fails_too_when_nobody_may_read(node, sample):
    with sample.locked("EXCLUSIVE"):
        node.submit(JobKind.READ, scores, timeout=0)
        assert isinstance(node.wait()[0][2], StoreBusy)
    assert node.result(JobKind.READ, scores) == []


def test_an_unusable_store_is_reported_without_waiting(node, sample):
    sample.sql("PRAGMA user_version = 99")
    node.submit(JobKind.WRITE, scores, timeout=60)
    assert isinstance(node.wait()[0][2], StoreUnusable)


def test_checkpoints_share_a_transaction_and_only_the_newest_is_written(node, sample):
    for score in (1, 2, 3):
        for token, game in ("a", "dice"), ("b", "rampcube"):
            node.write(snapshot(token, score, game=game), background=True)
        assert node.wait(GATHER_SECONDS / 4) == []
    assert len(node.wait(GATHER_SECONDS / 3)) == 2 and sample.do(scores) == [3, 3]
    assert node.statements.count("COMMIT") == 1
    updates = {sql for sql in node.statements if sql.startswith("UPDATE games")}
    assert len({sql for sql in updates if " score = " in sql}) == 2
    assert node.published == 0


def test_a_job_that_replaces_one_in_mid_batch_is_not_lost(node, sample):
    began, may_finish = threading.Event(), threading.Event()

    def slow_write(db):
        began.set()
        may_finish.wait(10)
        games.write(db, ANN, 1, snapshot(score=1))

    def replace_it():
        began.wait(10)
        node.write(snapshot(score=2))
        may_finish.set()

    node.submit(JobKind.KEEP, slow_write, key="t")
    node.loop.call_soon(node.loop.call_soon, replace_it)
    assert len(node.wait(1)) == 2 and sample.do(scores) == [2]


def test_a_refused_write_says_why_and_is_not_tried_again(node, sample, caplog):
    sample.do(games.write, ANN, 2, snapshot())
    node.write(snapshot(score=5))
    ((_, _, refusal),) = node.wait(10)
    assert refusal.reason is Reason.NEWER_CALL and not caplog.records


def test_a_game_saved_again_and_again_hears_of_a_failure_and_of_its_end(node, sample, caplog):
    with sample.locked():
        for score in (1, 2, 3):
            last = node.write(snapshot(score=score))
            replies = node.wait(1.1)
        assert [job for job, _, _ in replies] == [last]
        last = node.write(snapshot(score=4), background=True)
        assert [job for job, _, _ in node.wait(GATHER_SECONDS)] == [last]
    assert node.wait(1) == [(last, Written(), None)]
    assert sample.do(scores) == [4] and len(caplog.records) == 1


@pytest.mark.parametrize("mistake", ["SELECT nothing_here", "INSERT INTO meta VALUES ('a', NULL)"])
def test_a_crashing_job_is_undone_and_costs_no_other(node, sample, caplog, mistake):
    def crash(db):
        games.write(db, BOB, 1, snapshot("half done", 7))
        db.execute(mistake)

    game = node.write(FINISHED)
    culprit = node.submit(JobKind.KEEP, crash)
    initials = node.submit(JobKind.KEEP, games.set_initials, "t", "ABC")
    failed = {job: bool(error) for job, _, error in node.wait(10)}
    assert failed == {game: False, culprit: True, initials: False}
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]
    assert caplog.text.count("A store job crashed") == 1


def test_a_crash_in_a_reply_or_after_a_write_stops_nothing(node):
    node.after_writes = lambda: 1 / 0
    node.worker.submit(Job(JobKind.READ, scores), lambda *_: 1 / 0)
    job = node.write(FINISHED)
    assert node.wait() == [(job, Written(), None)]


def test_closing_stores_what_is_waiting(node, sample):
    node.write(snapshot(score=5), background=True)
    node.close(0.01)
    assert sample.do(scores) == [5]
    assert not (sample.folder / "unsaved").exists()


def test_closing_on_a_locked_store_spools_the_game_for_the_next_node(node, sample):
    with sample.locked():
        node.write(snapshot(score=5)), node.write(FINISHED)
        node.close()
    (file,) = (sample.folder / "unsaved").iterdir()
    assert file.stat().st_mode & 0o007 == 0 and sample.table() == []
    successor = Node(sample)
    assert successor.result(JobKind.WRITE, scores) == [100]
    successor.close()
    assert not file.exists() and successor.published == 1


def test_everything_that_is_kept_outlasts_a_locked_store_in_its_order(node, sample):
    start = {"level": 2, "total": 750, "rounds": 0}
    ann = sample.do(players.arrive, ANN, 0, 1.0).ref
    with sample.locked():
        node.submit(JobKind.KEEP, players.arrive, ANN, 1, 123.0)
        node.submit(JobKind.KEEP, players.set_options, ANN, Options(marks=True))
        node.submit(JobKind.KEEP, saves.set_save, ANN, "rampcube", None)
        node.submit(JobKind.KEEP, saves.set_save, ann, "rampcube", start)
        node.write(FINISHED)
        node.submit(JobKind.KEEP, games.set_initials, "t", "ABC")
        node.submit(JobKind.WRITE, games.write, ANN, 1, snapshot("unseen", daily=True))
        node.close()
    assert spool.collect(sample.store) and not spool.collect(sample.store)
    assert sample.do(players.look_up, ANN)[2:] == (Options(marks=True), 123)
    assert sample.do(saves.get_save, ANN, "rampcube").start == start
    assert sample.sql("SELECT score, initials FROM games") == [(100, "ABC")]
