"""However a sync goes wrong, the next is neither started without end nor put off for good."""

from contextlib import suppress

import pytest

from door.features.league import lease, outbox
from door.features.league.sync import sync
from door.store import damage
from door.store.database import StoreError, StoreUnusable
from tests.door.features.league.league import DAY
from tests.door.store.sample import ANN


@pytest.fixture
def abc(league):
    board = league.member("ABC")
    board.play(ANN)
    return board


def starts_in(seconds, board, monkeypatch, process=lambda: None):
    """How many syncs are started if a node writes every five seconds. Each runs `process`."""
    started = []
    monkeypatch.setattr(lease, "start_detached", lambda *_: started.append(process()))
    for _ in range(seconds // 5):
        with suppress(StoreError):
            lease.start_sync_if_due(board.data, board.league.now)
        board.league.now += 5
    return len(started)


def test_a_sync_that_always_crashes_is_tried_once_a_minute(league, abc, monkeypatch):
    def crash():
        with pytest.raises(ZeroDivisionError):
            sync(abc.store, lambda: league.now)

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "next_request", lambda db: 1 / 0)
        assert starts_in(180, abc, monkeypatch, crash) == 3
    assert abc.status["problem"] == "the sync crashed; see the log"
    assert "Sent 1 game" in abc.must("sync").out and abc.status["problem"] is None


def test_a_sync_that_is_always_killed_is_tried_once_a_lease(abc, monkeypatch):
    assert starts_in(4 * lease.LEASE_SECONDS, abc, monkeypatch) == 4
    assert "the last sync did not finish" in abc.status["problem"]
    assert "Sent 1 game" in abc.must("sync").out and abc.status["problem"] is None


def test_no_sync_is_started_while_the_store_cannot_be_written(abc, monkeypatch):
    abc.store.wait_for_locks(0)
    with abc.locked():
        assert starts_in(60, abc, monkeypatch) == 0
    assert starts_in(5, abc, monkeypatch) == 1


@pytest.mark.parametrize("days", [-400, 400])
def test_a_lease_does_not_outlast_a_jump_of_the_clock(league, abc, monkeypatch, days):
    assert starts_in(10, abc, monkeypatch) == 1
    league.now += days * DAY
    assert starts_in(10, abc, monkeypatch) == 1


@pytest.mark.parametrize(
    "change", ["calendar SET league_day = '2026-13-14'", "league SET last_tried = 1e300"]
)
def test_a_date_that_would_crash_every_call_is_found_as_damage(abc, change):
    damage.check(abc.store)
    abc.sql(f"UPDATE {change}")
    with pytest.raises(StoreUnusable, match="holds an impossible value"):
        damage.check(abc.store)
