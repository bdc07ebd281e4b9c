"""The one thread that uses the store, so that no caller waits on another's disk write."""

import threading
import time
from collections.abc import Callable
from typing import Any

from door.log import log
from door.store import spool
from door.store.database import Store, StoreError
from door.store.errand import Duty, Errand

BUSY_SECONDS = 0.25  # for one attempt; an errand's patience spans many
GATHER_SECONDS = 0.5
_RETRY_SECONDS, _SLOW_RETRY_SECONDS = 0.02, 1.0

Reply = Callable[[Errand[Any], Any, Exception | None], None]  # errand, value, fault


class _Job:
    def __init__(self, errand: Errand[Any], reply: Reply) -> None:
        self.errand, self.reply = errand, reply
        self.give_up_at = time.monotonic() + errand.patience
        self.overdue = False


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
        self._outcomes: list[tuple[_Job, Any, Exception | None]] = []
        self._thread = threading.Thread(target=self._run, name="clerk", daemon=True)
        self._thread.start()

    def submit(self, errand: Errand[Any], reply: Reply) -> None:
        # A newer state of a game replaces one that is still waiting.
        key = (errand.parcel[1], errand.parcel[2].token) if errand.parcel else errand
        due = time.monotonic() + GATHER_SECONDS * errand.unhurried
        with self._change:
            self._jobs[key] = _Job(errand, reply)
            if self._due is None or due < self._due:
                self._due = due
                self._change.notify()

    def close(self, seconds: float) -> None:
        """Finish what can be finished in time, and leave any games still unstored in the spool."""
        with self._change:
            self._closing, self._due = True, 0
            self._change.notify()
        self._thread.join(seconds)
        with self._change:
            unfinished, self._jobs = self._jobs, {}
        for job in unfinished.values():
            if job.errand.parcel:
                spool.leave(self._store, job.errand.parcel)

    def _run(self) -> None:
        while batch := self._next_batch():
            self._attempt(list(batch.values()))
            outcomes, self._outcomes = self._outcomes, []
            done = {job for job, _, fault in outcomes if not (fault and job.overdue)}
            with self._change:
                for key, job in batch.items():
                    if job in done and self._jobs.get(key) is job:
                        del self._jobs[key]
                if left := [job for job in batch.values() if job not in done]:
                    slowly = all(job.overdue for job in left) and not self._closing
                    retry = time.monotonic() + (_SLOW_RETRY_SECONDS if slowly else _RETRY_SECONDS)
                    self._due = retry if self._due is None else min(self._due, retry)
                if outcomes and not self._closing:
                    self._hand_over(lambda outcomes=outcomes: _reply(outcomes))  # type: ignore[misc]
        self._store.close()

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

    def _attempt(self, jobs: list[_Job]) -> None:
        writes = any(job.errand.duty is not Duty.READ for job in jobs)
        try:
            if writes:
                spool.collect(self._store)
            with self._store.transaction(write=writes) as db:
                values = [job.errand.work(db, *job.errand.arguments) for job in jobs]
        except StoreError as fault:
            reads = [job for job in jobs if job.errand.duty is Duty.READ and writes]
            self._report([job for job in jobs if job not in reads], fault)
            if reads:
                self._attempt(reads)  # a store that cannot be written can often be read
        except Exception as crash:
            if len(jobs) == 1:
                jobs[0].overdue = False
                self._outcomes.append((jobs[0], None, crash))
                log.exception("A store errand crashed")
            else:
                for job in jobs:  # one call's crash must not cost the others their writes
                    self._attempt([job])
        else:
            if not all(job.errand.unhurried or job.errand.duty is Duty.READ for job in jobs):
                self._after_writes()
            self._outcomes += [(job, value, None) for job, value in zip(jobs, values, strict=True)]

    def _report(self, jobs: list[_Job], fault: StoreError) -> None:
        known = any(job.overdue for job in jobs)  # then nobody need wait to be told
        now = time.monotonic()
        failed = [job for job in jobs if not job.overdue and (known or now >= job.give_up_at)]
        if failed and not known:
            log.error("%s", fault)
        for job in failed:
            job.overdue = job.errand.duty is Duty.KEEP
            self._outcomes.append((job, None, fault))


def _reply(outcomes: list[tuple[_Job, Any, Exception | None]]) -> None:
    for job, value, fault in outcomes:
        if not (job.errand.unhurried and value is True):
            job.reply(job.errand, value, fault)
