"""A real event loop whose clock moves only when a test says so."""

import asyncio
import selectors


class VirtualLoop(asyncio.SelectorEventLoop):
    """Time stands still while a thread is working, and otherwise jumps to the next timer."""

    def __init__(self):
        self.now = 0.0
        self.store_worker = None
        self._stop_at = 0.0
        self._executor_jobs = set()
        self._errors = []
        super().__init__(_Selector(self))
        self.set_exception_handler(lambda _, context: self._errors.append(context))

    def time(self):
        return self.now

    def run_in_executor(self, executor, func, *args):
        future = super().run_in_executor(executor, func, *args)
        self._executor_jobs.add(future)
        future.add_done_callback(self._executor_jobs.discard)
        return future

    def run(self, action=None, *, until=None):
        """Call `action` on the loop, then do all that is due by the time `until`."""
        self._stop_at = self.now if until is None else until
        if action:
            self.call_soon(action)
        self.run_forever()
        if self._errors:
            context = self._errors.pop(0)
            raise context.get("exception") or AssertionError(context)

    def finish(self, coroutine):
        """Run a coroutine to its end, however much time it takes."""
        self._stop_at = float("inf")
        return self.run_until_complete(coroutine)

    @property
    def waits_for_a_thread(self):
        return bool(self._executor_jobs or (self.store_worker and self.store_worker.busy))

    def pass_time(self, seconds):
        if seconds is not None and self.now + seconds <= self._stop_at:
            self.now += seconds
        else:
            assert self._stop_at < float("inf"), "the coroutine would wait for ever"
            self.now = self._stop_at
            self.stop()


def never_wait_for_locks(store):
    """SQLite would wait in real time. The waits that are asked for are kept in a list."""
    store.wait_for_locks(0)
    store.waits_asked_for = []
    store.wait_for_locks = store.waits_asked_for.append


class _Selector(selectors.DefaultSelector):
    def __init__(self, loop):
        super().__init__()
        self._loop = loop

    def select(self, timeout=None):
        if timeout == 0:
            return super().select(0)
        if self._loop.waits_for_a_thread:
            events = super().select(20)
            assert events, "a thread never answered"
            return events
        self._loop.pass_time(timeout)
        return []
