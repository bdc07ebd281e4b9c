"""How the store worker and the spool behave as a lock comes and goes."""

from door.store import games, saves, spool
from door.store.games import Written
from door.store.job import Job, JobKind
from tests.door.store.sample import ANN, snapshot
from tests.door.store.test_worker import FINISHED, node, scores

__all__ = ["node"]


def test_once_the_store_has_recovered_a_short_lock_goes_unreported_again(node, sample):
    with sample.locked():
        node.write(snapshot("first"), timeout=0)
        node.wait()
    node.wait(2)
    with sample.locked():
        job = node.write(FINISHED)
        assert node.wait(1) == []
    assert node.wait(0.1) == [(job, Written(), None)]


def test_when_one_write_times_out_the_others_soon_hear_of_the_failure(node, sample):
    with sample.locked():
        patient = node.write(snapshot("patient"), timeout=60)
        hasty = node.write(snapshot("hasty"), timeout=0)
        assert {job for job, _, _ in node.wait(0.1)} == {patient, hasty}


def test_closing_stores_a_game_if_the_lock_is_freed_in_time(node, sample):
    with sample.locked() as other:
        node.write(FINISHED, timeout=0)
        node.wait()
        node.loop.call_later(0.1, other.rollback)
        node.close(0.35)
    assert sample.table() == [("Ann", 100)]


def test_a_spooled_write_does_not_keep_a_locked_store_from_being_read(node, sample):
    sample.finish(ANN, 5)
    spool.leave(sample.store, [Job(JobKind.KEEP, games.write, (ANN, 1, FINISHED))])
    with sample.locked():
        assert node.result(JobKind.READ, scores) == [5]


def test_more_than_ten_spooled_writes_keep_their_order(sample):
    jobs = [Job(JobKind.KEEP, saves.set_save, (ANN, "rampcube", {"level": n})) for n in range(12)]
    spool.leave(sample.store, jobs)
    spool.collect(sample.store)
    assert sample.do(saves.get_save, ANN, "rampcube").start == {"level": 11}
