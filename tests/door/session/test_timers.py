import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from door.session.timers import Timers


@pytest.fixture
async def timers():
    return Timers(asyncio.get_running_loop())


def now():
    return asyncio.get_running_loop().time()


async def until(timers, when):
    rung = asyncio.Event()
    timers.replace(None, when, rung.set)
    await asyncio.wait_for(rung.wait(), 5)


async def test_timers_ring_in_order_and_never_early(timers):
    began, rung = now(), []
    for delay in (0.03, 0.01, 0.02):
        timers.replace(None, began + delay, lambda delay=delay: rung.append((delay, now())))
    await until(timers, began + 0.04)
    assert [delay for delay, _ in rung] == [0.01, 0.02, 0.03]
    assert all(at >= began + delay for delay, at in rung)


async def test_an_early_timer_is_not_kept_waiting_by_a_late_one(timers):
    rung = []
    timers.replace(None, now() + 60, partial(rung.append, "late"))
    await until(timers, now())
    assert rung == []


async def test_replaced_and_cancelled_timers_stay_silent(timers):
    rung = []
    old = timers.replace(None, now(), partial(rung.append, "old"))
    timers.replace(old, now() + 0.005, partial(rung.append, "new"))
    timers.cancel(timers.replace(None, now(), partial(rung.append, "cancelled")))
    await until(timers, now() + 0.01)
    assert rung == ["new"]


async def test_other_work_gets_a_turn_among_many_timers(timers):
    rung = []
    timers.replace(None, now(), lambda: asyncio.get_running_loop().call_soon(rung.append, "key"))
    for _ in range(50):
        timers.replace(None, now(), partial(rung.append, "frame"))
    await until(timers, now())
    assert len(rung) == 51 and rung.index("key") < 10


async def test_one_that_crashes_does_not_silence_the_rest(timers, caplog):
    timers.replace(None, now(), lambda: 1 / 0)
    await until(timers, now())
    assert "ZeroDivisionError" in caplog.text


async def test_replaced_timers_do_not_pile_up(timers):
    timer = None
    for _ in range(20_000):
        timer = timers.replace(timer, now() + 300, print)
    assert len(timers._heap) < 5000 and timer in timers._callbacks


class Machine:
    """An event loop whose clock moves only when it is given work or has none."""

    def __init__(self, callers, work_seconds):
        self.now, self.work_seconds, self.timers = 0.0, work_seconds, Timers(self)
        for caller in range(callers):
            self.timers.replace(None, 0.3 * caller / callers, self._frame)

    def time(self):
        return self.now

    def call_at(self, when, callback):
        self._next = when, callback
        return SimpleNamespace(cancel=lambda: None)

    def _frame(self):
        self.now += self.work_seconds
        self.timers.replace(None, self.now + 0.3, self._frame)

    def overloaded_within(self, seconds):
        until, seen = self.now + seconds, False
        while self.now < until:
            when, callback = self._next
            self.now = max(self.now, when)
            callback()
            seen |= self.timers.overloaded
        return seen


def test_one_long_pause_in_a_crowd_is_no_overload():
    machine = Machine(1000, 0.0002)
    machine.now += 0.25
    assert not machine.overloaded_within(5)


def test_too_much_work_is_an_overload_until_some_time_after_it_ends():
    machine = Machine(1000, 0.0005)
    assert machine.overloaded_within(3)
    machine.work_seconds = 0.0001
    machine.overloaded_within(10)
    assert machine.timers.overloaded
    machine.overloaded_within(15)
    assert not machine.timers.overloaded


def test_a_few_callers_are_never_an_overload():
    assert not Machine(5, 0.2).overloaded_within(5)
