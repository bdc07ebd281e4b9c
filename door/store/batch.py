"""Runs a batch of jobs in one transaction. All of this happens on the store's thread."""

from typing import Any, NamedTuple

from door.log import log
from door.store import spool
from door.store.database import Database, QueryFailed, Store, StoreError
from door.store.job import Job, JobKind
from door.store.refusals import WriteRefused


class Outcome(NamedTuple):
    value: object = None
    error: Exception | None = None
    store_failed: bool = False  # The job itself is sound, so it is worth trying again.


class BatchResult(NamedTuple):
    outcomes: dict[Job[Any], Outcome]
    tables_changed: bool  # The bulletins may need to be written again.


def run_batch(store: Store, jobs: list[Job[Any]]) -> BatchResult:
    """The writes are committed together or not at all, so they always keep their order."""
    reads = [job for job in jobs if job.kind is JobKind.READ]
    writes = [job for job in jobs if job.kind is not JobKind.READ]
    collected = False
    try:
        # Spooled writes are older than these, so they must be applied first.
        collected = bool(writes) and spool.collect(store)
        with store.transaction(write=bool(writes)) as db:
            outcomes = {job: _run_job(store, db, job) for job in jobs}
    except Exception as error:
        outcomes = dict.fromkeys(jobs, Outcome(error=error, store_failed=True))
        if writes and reads:
            # A store that cannot be written can often still be read.
            outcomes |= run_batch(store, reads).outcomes
        return BatchResult(outcomes, collected)
    return BatchResult(outcomes, collected or not all(job.options.background for job in writes))


def _run_job(store: Store, db: Database, job: Job[Any]) -> Outcome:
    """A job that is refused or crashes is undone alone, and the others keep their writes."""
    db.execute("SAVEPOINT job")
    try:
        with store.translating_errors():
            outcome = Outcome(job.run(db))
    except Exception as error:
        if isinstance(error, StoreError) and not isinstance(error, QueryFailed):
            raise
        if not isinstance(error, WriteRefused):
            log.exception("A store job crashed")
        db.execute("ROLLBACK TO job")
        outcome = Outcome(error=error)
    db.execute("RELEASE job")
    return outcome
