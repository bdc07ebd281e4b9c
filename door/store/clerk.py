"""The one thread that uses the store, so that no caller waits on another's disk write."""

import threading
import time
from collections.abc import Callable
from typing import Any

from door.log import log
from door.store import spool
from door.store.database import QueryFailed, Store, StoreError, StoreUnusable
from door.store.errand import Duty, Errand

BUSY_SECONDS = 0.25  # for one attempt; an errand's patience spans many
GATHER_SECONDS = 0.5
_RETRY_SECONDS, _SLOW_RETRY_SECONDS = 0.02, 1.0

Reply = Callable[[Errand[Any], Any, Exception | None], None]  # errand, value, fault


class _Job:
    def __init__(self, errand: Errand[Any], reply: Reply) -> None:
        self.errand, self.reply = errand, reply
        self.give_up_at = time.monotonic() + errand.patience
        self.overdue = False  # its failure, or that of a job it replaced, has been reported
        self.reported = False


_Outcome = tuple[_Job, Any, Exception | None]


class Clerk:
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

    def submit(self, errand: Errand[Any], reply: Reply) -> None:
        key = errand.subject or errand
        due = time.monotonic() + GATHER_SECONDS * errand.unhurried
        job = _Job(errand, reply)
        with self._change:
            if older := self._jobs.get(key):
                # Or a game that is saved often would never be told of a failure.
                job.give_up_at, job.overdue = older.give_up_at, older.overdue
            self._jobs[key] = job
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
        spool.leave(self._store, [job.errand for job in unfinished.values()])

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
            for key, job in batch.items():
                if job in done and self._jobs.get(key) is job:
                    del self._jobs[key]
            if left := [job for job in batch.values() if job not in done]:
                slowly = all(job.overdue for job in left) and not self._closing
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
        while sound := [job for job in jobs if job not in crashed]:
            try:
                culprit = self._transact(sound)
            except Exception as fault:
                return crashed | self._fail(sound, fault)
            if culprit is None:
                break
            crashed.add(culprit)  # one call's crash must not cost the others their writes
        return set(jobs)

    def _transact(self, jobs: list[_Job]) -> _Job | None:
        """Do all the jobs, or none of them and return the one that crashed."""
        writes = [job.errand for job in jobs if job.errand.duty is not Duty.READ]
        if writes:
            self._tables_changed |= spool.collect(self._store)
        values, at_work = [], None
        try:
            with self._store.transaction(write=bool(writes)) as db:
                for at_work in jobs:
                    values.append(at_work.errand.work(db, *at_work.errand.arguments))
                at_work = None
        except Exception as fault:
            stores_own = isinstance(fault, StoreError) and not isinstance(fault, QueryFailed)
            if stores_own or at_work is None:
                raise
            log.exception("A store errand crashed")
            self._outcomes.append((at_work, None, fault))
            return at_work
        self._tables_changed |= not all(errand.unhurried for errand in writes)
        self._outcomes += [(job, value, None) for job, value in zip(jobs, values, strict=True)]
        return None

    def _fail(self, jobs: list[_Job], fault: Exception) -> set[_Job]:
        writes = [job for job in jobs if job.errand.duty is not Duty.READ]
        given_up = self._report(writes or jobs, fault)
        # A store that cannot be written can often be read.
        reads = [job for job in jobs if job.errand.duty is Duty.READ]
        return given_up | self._attempt(reads) if writes else given_up

    def _report(self, jobs: list[_Job], fault: Exception) -> set[_Job]:
        known = any(job.overdue for job in jobs)
        at_once = known or isinstance(fault, StoreUnusable)  # then nobody need wait to be told
        now = time.monotonic()
        failed = [job for job in jobs if not job.reported and (at_once or now >= job.give_up_at)]
        if failed and not known:
            log.error("%s", fault)
        for job in failed:
            job.overdue = job.reported = True
            self._outcomes.append((job, None, fault))
        return {job for job in failed if job.errand.duty is not Duty.KEEP}


def _reply(outcomes: list[_Outcome]) -> None:
    for job, value, fault in outcomes:
        if job.overdue or not (job.errand.unhurried and value is True):
            try:
                job.reply(job.errand, value, fault)
            except Exception:  # the other calls in this batch are still waiting
                log.exception("The reply to a store errand crashed")
