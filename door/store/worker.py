"""The one thread that uses the store, so that no caller waits on another's disk write."""

import threading
import time
from collections.abc import Callable
from typing import Any

from door.log import log
from door.store import spool
from door.store.database import QueryFailed, Store, StoreError, StoreUnusable
from door.store.job import Job, JobKind

BUSY_SECONDS = 0.25  # for one attempt; an errand's patience spans many
GATHER_SECONDS = 0.5
_RETRY_SECONDS, _SLOW_RETRY_SECONDS = 0.02, 1.0

Reply = Callable[[Job[Any], Any, Exception | None], None]  # errand, value, fault


class _Job:
    def __init__(self, job: Job[Any], reply: Reply) -> None:
        self.job, self.reply = job, reply
        self.give_up_at = time.monotonic() + job.patience
        self.overdue = False  # its failure, or that of a job it replaced, has been reported
        self.reported = False


_Outcome = tuple[_Job, Any, Exception | None]


class StoreWorker:
    def __init__(
        self,
        store: Store,
        after_writes: Callable[[], None],
        hand_over: Callable[[Callable[[], None]], object],
    ) -> None:
        """`hand_over` runs a function on the callers' thread."""
        self._store, self._after_writes, self._hand_over = store, after_writes, hand_over
        store.wait_for_locks(BUSY_SECONDS)
        self._jobs: dict[object, _Job] = {}
        self._due: float | None = None
        self._closing = False
        self._change = threading.Condition()
        # The rest is for the clerk's own thread.
        self._outcomes: list[_Outcome] = []
        self._tables_changed = False
        self._thread = threading.Thread(target=self._run, name="clerk", daemon=True)
        self._thread.start()

    def submit(self, job: Job[Any], reply: Reply) -> None:
        key = job.subject or job
        due = time.monotonic() + GATHER_SECONDS * job.background
        queued = _Job(job, reply)
        with self._change:
            if older := self._jobs.get(key):
                # Or a game that is saved often would never be told of a failure.
                queued.give_up_at, queued.overdue = older.give_up_at, older.overdue
            self._jobs[key] = queued
            if self._due is None or due < self._due:
                self._due = due
                self._change.notify()

    def close(self, seconds: float) -> None:
        """Finish what can be finished in time, and leave the rest in the spool."""
        with self._change:
            self._closing, self._due = True, 0
            self._change.notify()
        self._thread.join(seconds)
        with self._change:
            unfinished, self._jobs = self._jobs, {}
        spool.leave(self._store, [queued.job for queued in unfinished.values()])

    def _run(self) -> None:
        while batch := self._next_batch():
            done = self._attempt(list(batch.values()))
            self._strike_off(batch, done)
            if self._tables_changed:
                self._tables_changed = False
                try:
                    self._after_writes()
                except Exception:
                    log.exception("The work after a write crashed")
            outcomes, self._outcomes = self._outcomes, []
            with self._change:
                if outcomes and not self._closing:
                    self._hand_over(lambda outcomes=outcomes: _reply(outcomes))  # type: ignore[misc]
        self._store.close()

    def _strike_off(self, batch: dict[object, _Job], done: set[_Job]) -> None:
        with self._change:
            for key, queued in batch.items():
                if queued in done and self._jobs.get(key) is queued:
                    del self._jobs[key]
            if left := [queued for queued in batch.values() if queued not in done]:
                slowly = all(queued.overdue for queued in left) and not self._closing
                retry = time.monotonic() + (_SLOW_RETRY_SECONDS if slowly else _RETRY_SECONDS)
                self._due = retry if self._due is None else min(self._due, retry)

    def _next_batch(self) -> dict[object, _Job]:
        with self._change:
            while self._jobs or not self._closing:
                wait = (
                    self._due - time.monotonic() if self._jobs and self._due is not None else None
                )
                if wait is not None and wait <= 0:
                    self._due = None
                    return dict(self._jobs)
                self._change.wait(wait)
        return {}

    def _attempt(self, jobs: list[_Job]) -> set[_Job]:
        """Returns the jobs that are done with. Writes land together, so they keep their order."""
        crashed: set[_Job] = set()
        while sound := [queued for queued in jobs if queued not in crashed]:
            try:
                culprit = self._transact(sound)
            except Exception as error:
                return crashed | self._fail(sound, error)
            if culprit is None:
                break
            crashed.add(culprit)  # one call's crash must not cost the others their writes
        return set(jobs)

    def _transact(self, jobs: list[_Job]) -> _Job | None:
        """Do all the jobs, or none of them and return the one that crashed."""
        writes = [queued.job for queued in jobs if queued.job.kind is not JobKind.READ]
        if writes:
            self._tables_changed |= spool.collect(self._store)
        values, at_work = [], None
        try:
            with self._store.transaction(write=bool(writes)) as db:
                for at_work in jobs:
                    values.append(at_work.job.work(db, *at_work.job.arguments))
                at_work = None
        except Exception as error:
            stores_own = isinstance(error, StoreError) and not isinstance(error, QueryFailed)
            if stores_own or at_work is None:
                raise
            log.exception("A store job crashed")
            self._outcomes.append((at_work, None, error))
            return at_work
        self._tables_changed |= not all(job.background for job in writes)
        self._outcomes += [
            (queued, value, None) for queued, value in zip(jobs, values, strict=True)
        ]
        return None

    def _fail(self, jobs: list[_Job], error: Exception) -> set[_Job]:
        writes = [queued for queued in jobs if queued.job.kind is not JobKind.READ]
        given_up = self._report(writes or jobs, error)
        # A store that cannot be written can often be read.
        reads = [queued for queued in jobs if queued.job.kind is JobKind.READ]
        return given_up | self._attempt(reads) if writes else given_up

    def _report(self, jobs: list[_Job], error: Exception) -> set[_Job]:
        known = any(queued.overdue for queued in jobs)
        at_once = known or isinstance(error, StoreUnusable)  # then nobody need wait to be told
        now = time.monotonic()
        failed = [
            queued
            for queued in jobs
            if not queued.reported and (at_once or now >= queued.give_up_at)
        ]
        if failed and not known:
            log.error("%s", error)
        for queued in failed:
            queued.overdue = queued.reported = True
            self._outcomes.append((queued, None, error))
        return {queued for queued in failed if queued.job.kind is not JobKind.KEEP}


def _reply(outcomes: list[_Outcome]) -> None:
    for queued, value, error in outcomes:
        if queued.overdue or not (queued.job.background and value is True):
            try:
                queued.reply(queued.job, value, error)
            except Exception:  # the other calls in this batch are still waiting
                log.exception("The reply to a store.job crashed")
