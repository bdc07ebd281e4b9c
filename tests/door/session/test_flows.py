"""Mistakes that the author of a flow can make, and what the session does about them."""

import asyncio

import pytest

from door.session.endings import LEFT
from door.store import players


def outcome(board, body):
    """What a flow made of this coroutine returns or raises."""
    outcomes = []

    async def flow(call):
        try:
            outcomes.append(await body(call))
        except TypeError as error:
            outcomes.append(error)
        return LEFT

    assert board.call(make_flow=flow).ending is LEFT
    return outcomes[0]


@pytest.mark.parametrize("kind", ["read", "write", "compute"])
def test_keyword_arguments_reach_the_function(board, kind):
    def function(*args, function=None, timeout=None):
        return args[-1], function, timeout

    def body(call):
        return getattr(call.jobs, kind)(function, 1, function=2, timeout=3)

    assert outcome(board, body) == (1, 2, 3)


def test_a_kept_write_takes_keyword_arguments(board):
    def body(call):
        return call.jobs.keep(players.arrive, call.player, now=77.0, call_number=call.number)

    assert outcome(board, body).ref.name == "Tester"
    assert board.sql("SELECT last_call FROM players") == [(77,)]


def test_a_write_that_the_spool_could_not_hold_cannot_be_kept(board):
    assert "spool.py" in str(outcome(board, lambda call: call.jobs.keep(players.look_up, 1)))


@pytest.mark.parametrize("seconds", [0, 5])
def test_awaiting_asyncio_raises_where_it_was_awaited(board, seconds):
    assert "a flow can await only" in str(outcome(board, lambda call: asyncio.sleep(seconds)))


def test_a_job_that_has_finished_can_be_awaited_later(board):
    async def body(call):
        early = call.jobs.read(lambda db: "early")
        await call.jobs.read(lambda db: "late")
        return await early

    assert outcome(board, body) == "early"
