"""Runs store jobs on one thread, so that no caller's screen waits for the disk.

The queue, the retries and the timeouts all live on the event loop, so they need no locks. The
thread only takes a batch of jobs, runs it and hands back the outcomes.
"""

import asyncio
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from math import inf
from queue import SimpleQueue
from typing import Any, NamedTuple

from door.board.log import log, quietly
from door.store import calendar
from door.store.database import (
    Database,
    QueryFailed,
    Store,
    StoreError,
    StoreUnusable,
    WriteRefused,
)
from door.store.job import Job, JobKind, Reply

LOCK_WAIT_SECONDS = 0.25  # For one attempt. A job's timeout spans many attempts.
# A writer that is waiting for the lock keeps readers out too. So once a failure has been reported,
# each attempt is brief. Otherwise a few dozen nodes that were retrying would shut everybody out.
_BRIEF_LOCK_WAIT_SECONDS = 0.01
GATHER_SECONDS = 0.5  # A background job waits this long for others to share its transaction.
_EXPENDABLE_EXIT_SECONDS = 0.1  # At exit, an expendable job waits no longer for a locked store.
_RETRY_SECONDS, _SLOW_RETRY_SECONDS = 0.02, 1.0


class Outcome(NamedTuple):
    value: object = None
    error: Exception | None = None
    store_failed: bool = False  # The job itself is sound, so it is worth trying again.


class BatchResult(NamedTuple):
    outcomes: dict[Job[Any], Outcome]
    tables_changed: bool  # The bulletins may need to be written again.


class _QueuedJob:
    def __init__(self, job: Job[Any], reply: Reply, deadline: float) -> None:
        self.job, self.reply, self.deadline = job, reply, deadline
        self.failure_reported = False
        # Nobody waits for such a job, and it may be lost, so it must not hold anybody up.
        self.is_expendable = job.kind is JobKind.WRITE and job.options.background


_Batch = dict[Hashable, _QueuedJob]


class StoreWorker:
    def __init__(
        self, store: Store, after_writes: Callable[[], None], unix_time: Callable[[], float]
    ) -> None:
        """`after_writes` runs on the store's thread, before the calls hear of their writes."""
        self._store, self._after_writes, self._unix_time = store, after_writes, unix_time
        self._loop = asyncio.get_running_loop()
        self._queue: _Batch = {}  # A job stays here until it is finished with.
        self._next_batch_at = inf
        self._timer: asyncio.TimerHandle | None = None
        self._failing = False  # A failure has been reported, and jobs are still waiting.
        self._emptied: asyncio.Event | None = None  # Set up by `close`.
        self.busy = False  # The thread is running a batch.
        self._batches: SimpleQueue[tuple[_Batch, float] | None] = SimpleQueue()
        # It is a daemon so that a disk which never answers cannot keep the process alive.
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def submit(self, job: Job[Any], reply: Reply) -> None:
        key = job.options.key or job
        deadline = self._loop.time() + job.options.timeout
        if replaced := self._queue.get(key):
            # Keep the replaced job's deadline. If each checkpoint reset it, a failure would never
            # be reported.
            deadline = min(deadline, replaced.deadline)
        self._queue[key] = _QueuedJob(job, reply, deadline)
        self._start_batch_within(GATHER_SECONDS if job.options.background else 0)

    async def close(self, seconds: float) -> None:
        """Finish the jobs that can be finished in time, and spool the KEEP jobs that cannot."""
        self._emptied = asyncio.Event()
        for queued in self._queue.values():
            if queued.is_expendable:
                queued.deadline = self._loop.time() + _EXPENDABLE_EXIT_SECONDS
        if self._queue:
            self._start_batch_within(0)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._emptied.wait()
        kept = [queued.job for queued in self._queue.values() if queued.job.kind is JobKind.KEEP]
        self._queue.clear()
        self._batches.put(None)
        if kept:
            from door.store import spool  # Whoever started such a job has loaded it.

            spool.leave(self._store, kept)

    def _start_batch_within(self, seconds: float) -> None:
        when = self._loop.time() + seconds
        if when < self._next_batch_at:
            self._next_batch_at = when
            self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self.busy and self._next_batch_at < inf:
            self._timer = self._loop.call_at(self._next_batch_at, self._start_batch)

    def _start_batch(self) -> None:
        self._next_batch_at = inf
        if self._queue:
            self.busy = True
            is_brief = self._failing or all(q.is_expendable for q in self._queue.values())
            lock_wait = _BRIEF_LOCK_WAIT_SECONDS if is_brief else LOCK_WAIT_SECONDS
            self._batches.put((dict(self._queue), lock_wait))

    def _work(self) -> None:
        """With `_run_batch`, all that runs on the store's thread."""
        while work := self._batches.get():
            self._run_batch(*work)
            del work  # Otherwise the last batch would keep its calls in memory until the next.
        self._store.close()

    def _run_batch(self, batch: _Batch, lock_wait: float) -> None:
        self._store.wait_for_locks(lock_wait)
        result = run_batch(
            self._store, [queued.job for queued in batch.values()], self._unix_time()
        )
        if result.tables_changed:
            quietly(self._after_writes)
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            self._loop.call_soon_threadsafe(self._finish_batch, batch, result.outcomes)

    def _finish_batch(self, batch: _Batch, outcomes: dict[Job[Any], Outcome]) -> None:
        self.busy, retrying = False, []
        for key, queued in batch.items():
            outcome = outcomes[queued.job]
            if outcome.store_failed:
                self._report_failure_if_due(queued, outcome)
            else:
                self._reply(queued, outcome)
            given_up = queued.failure_reported and queued.job.kind is not JobKind.KEEP
            if outcome.store_failed and not given_up:
                retrying.append(queued)
            elif self._queue.get(key) is queued:
                # If it is not this job, a newer one replaced it during the batch and must stay.
                del self._queue[key]
        self._failing = any(queued.failure_reported for queued in retrying)
        if retrying:
            nobody_waits = all(queued.failure_reported for queued in retrying)
            slowly = nobody_waits and not self._emptied
            self._start_batch_within(_SLOW_RETRY_SECONDS if slowly else _RETRY_SECONDS)
        self._set_timer()
        if self._emptied and not self._queue:
            self._emptied.set()

    def _report_failure_if_due(self, queued: _QueuedJob, outcome: Outcome) -> None:
        # When it is already clear that the store is failing, a call need not wait to be told.
        hopeless = self._failing or isinstance(outcome.error, StoreUnusable)
        if not queued.failure_reported and (hopeless or self._loop.time() >= queued.deadline):
            if not self._failing:
                log.error("%s", outcome.error)
            queued.failure_reported = self._failing = True
            self._reply(queued, outcome)

    def _reply(self, queued: _QueuedJob, outcome: Outcome) -> None:
        try:
            queued.reply(queued.job, outcome.value, outcome.error)
        except Exception:
            # The other calls in this batch still need their replies.
            log.exception("The reply to a store job crashed")


def run_batch(store: Store, jobs: list[Job[Any]], now: float) -> BatchResult:
    """The writes are committed together or not at all, so they always keep their order."""
    reads = [job for job in jobs if job.kind is JobKind.READ]
    writes = [job for job in jobs if job.kind is not JobKind.READ]
    if not writes and (outcomes := _read(store, reads, unless_due_at=now)):
        return BatchResult(outcomes, False)
    collected = False
    try:
        from door.store import closing, spool  # A door writes nothing before its title.

        # Spooled writes are older than these, so they must be applied first.
        collected = spool.collect(store)
        with store.transaction(write=True) as db:
            # A day closes after the moves that were made in time, and before anything is read.
            outcomes = {job: _run_job(store, db, job) for job in writes}
            closed = _run_job(store, db, Job(JobKind.WRITE, closing.close_days, (now,))).value
            outcomes |= {job: _run_job(store, db, job) for job in reads}
    except Exception as error:
        # A store that cannot be written can often still be read.
        return BatchResult(
            _failed(writes, error) | (_read(store, reads) if reads else {}), collected
        )
    is_changed = collected or bool(closed) or not all(job.options.background for job in writes)
    return BatchResult(outcomes, is_changed)


def _read(
    store: Store, jobs: list[Job[Any]], *, unless_due_at: float | None = None
) -> dict[Job[Any], Outcome]:
    """There are no outcomes if a day must be closed first."""
    try:
        with store.transaction(write=False) as db:
            if unless_due_at is not None and calendar.is_closing_due(db, unless_due_at):
                return {}
            return {job: _run_job(store, db, job) for job in jobs}
    except Exception as error:
        return _failed(jobs, error)


def _failed(jobs: list[Job[Any]], error: Exception) -> dict[Job[Any], Outcome]:
    return dict.fromkeys(jobs, Outcome(error=error, store_failed=True))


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
