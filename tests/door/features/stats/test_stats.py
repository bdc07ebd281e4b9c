import json

from door.features.stats import queries
from door.features.stats.queries import record_call
from tests.door.calls import DAY
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, noon


def test_calls_count_once_they_are_past_the_title(board):
    board.call("Lurker").wait(5000).hang_up()
    board.call(None).hang_up(), board.call(None, game="dice").hang_up()
    assert board.sql("SELECT * FROM calls_by_day") == []
    board.at_menu("Ann").wait(90_000).type("q\r")
    board.playing("dice", None).wait(30_000).hang_up()
    assert board.sql("SELECT * FROM calls_by_day") == [(TODAY, 2, 120)]


def test_a_locked_store_does_not_hold_up_the_exit(board):
    caller = board.at_menu("Ann")
    board.lock_store()
    before = caller.loop.now
    caller.hang_up()
    assert caller.loop.now - before < 0.15
    assert not list(board.data.path.glob("unsaved/*"))


def test_only_the_latest_days_are_kept(sample, monkeypatch):
    monkeypatch.setattr(queries, "DAYS_KEPT", 2)
    for days_ago in (3, 2, 1, 0, 0):
        sample.do(record_call, noon(TODAY) - days_ago * DAY, 10)
    assert sample.sql("SELECT * FROM calls_by_day") == [(YESTERDAY, 1, 10), (TODAY, 2, 20)]


def test_days_before_calls_were_counted_still_show_games_and_players(rampdoor, sample):
    assert rampdoor("stats").out == "Nobody has called yet.\n"
    assert json.loads(rampdoor("stats", "--json").out) == []
    sample.finish(ANN, 10, "2026-01-05"), sample.finish(ANN, 0, "2026-01-05", daily=True)
    sample.finish(BOB, 10), sample.finish(CY, 10, finished=None)
    sample.do(record_call, noon(YESTERDAY), 5)
    sample.do(record_call, noon(TODAY), 100), sample.do(record_call, noon(TODAY), 200)
    assert json.loads(rampdoor("stats", "--json").out) == [
        {"date": "2026-01-05", "calls": None, "players": 1, "games": 2, "minutes": None},
        {"date": YESTERDAY, "calls": 1, "players": 0, "games": 0, "minutes": 1},
        {"date": TODAY, "calls": 2, "players": 2, "games": 1, "minutes": 5},
    ]
    assert "2026-01-05 - 1 2 -" in rampdoor("stats").rows
