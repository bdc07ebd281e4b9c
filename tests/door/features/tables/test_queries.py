from itertools import permutations
from unittest.mock import Mock

import pytest

from door.features.accounts import queries as accounts
from door.features.news.events import recent_events
from door.features.scores.sections import SECTIONS, read_sections
from door.features.tables import careers
from door.features.tables import queries as tables
from door.store import attempts, bests, games, players
from games.catalogue import DICE
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, member, noon, snapshot


def test_a_table_holds_each_players_best_at_one_game(sample):
    for identity, score in (ANN, 100), (BOB, 200), (ANN, 300), (ANN, 250), (CY, 50):
        sample.finish(identity, score)
    sample.finish(CY, 900, game="rampcube")
    sample.finish(CY, 800, finished=None)
    assert sample.table() == [("Ann", 300), ("Bob", 200), ("Cy", 50)]
    assert sample.table(length=1) == [("Ann", 300)]
    assert sample.table(game="rampcube") == [("Cy", 900)]


def test_each_month_has_its_own_bests(sample):
    sample.finish(ANN, 300, "2026-02-28")
    sample.finish(ANN, 100, "2026-03-01")
    assert sample.table("2026-02") == sample.table("all") == [("Ann", 300)]
    assert sample.table("2026-03") == [("Ann", 100)]


def test_of_equal_scores_the_earlier_is_listed_first_however_late_it_is_stored(sample):
    sample.finish(BOB, 100), sample.finish(ANN, 100), sample.finish(BOB, 100)
    assert sample.table() == [("Bob", 100), ("Ann", 100)]
    sample.finish(ANN, 100, YESTERDAY)
    assert sample.table() == [("Ann", 100), ("Bob", 100)]


def test_equal_scores_share_a_rank(sample):
    for player, score in (ANN, 300), (BOB, 300), (CY, 200), (member("Dee"), 200):
        sample.finish(player, score)
    found = sample.do(tables.table, DICE, tables.Period("all", ""), 10)
    assert [score.rank for score in found.scores] == [1, 1, 3, 3]
    place = sample.do(careers.own_place, member("Dee"), DICE, "all")
    assert place.best.rank == 3 and place.next_up[1] == 300
    assert sample.do(careers.own_place, BOB, DICE, "all").next_up is None


def test_a_day_has_as_many_winners_as_share_the_first_place(sample):
    for player, score in (ANN, 300), (BOB, 300), (CY, 200):
        sample.finish(player, score, YESTERDAY, daily=True)
    sample.publish()
    winners = sample.bulletin().decode().split("Yesterday's winner")[1]
    assert "1. Ann" in winners and "1. Bob" in winners and "Cy" not in winners.split("standing")[0]


def test_no_points_take_no_place(sample):
    sample.finish(ANN, 0), sample.finish(ANN, 0, daily=True), sample.finish(ANN, 0, relaxed=True)
    assert sample.sql("SELECT * FROM bests") == []


def test_a_relaxed_game_stands_in_its_own_table_and_no_other(sample):
    sample.finish(ANN, 100), sample.finish(ANN, 900, relaxed=True)
    sample.finish(BOB, 800, relaxed=True, daily=True)
    assert sample.table("all") == sample.table(TODAY[:7]) == [("Ann", 100)]
    assert sample.table(TODAY) == []
    assert sample.table(bests.RELAXED) == [("Ann", 900), ("Bob", 800)]


def test_a_daily_stands_only_under_the_day_it_began(sample):
    sample.finish(ANN, 100, YESTERDAY, daily=True, finished=noon(TODAY) - 12 * 3600 + 60)
    assert sample.table(YESTERDAY) == [("Ann", 100)]
    assert sample.table(TODAY) == sample.table("all") == sample.table("2026-03") == []


def test_a_streak_is_the_same_in_whatever_order_its_dailies_finish(sample):
    days = ["2026-02-26", "2026-02-28", "2026-03-01", "2026-03-02"]
    for number, order in enumerate(permutations(days)):
        identity = member("Ann", str(number))
        for day in order:
            sample.finish(identity, 1, day, daily=True)
        assert sample.do(careers.own_streak, identity, days[-1]) == 3, order
    sample.finish(identity, 1, "2026-02-27", daily=True)
    sample.finish(identity, 1, days[-1], daily=True, game="rampcube")
    assert sample.do(careers.own_streak, identity, days[-1]) == 5
    sample.do(attempts.update_streak, sample.do(players.find, identity))
    assert sample.do(careers.own_streak, identity, days[-1]) == 5


def test_a_streak_lives_until_a_whole_day_is_missed(sample):
    for identity, day in (ANN, "2026-03-12"), (ANN, YESTERDAY), (BOB, TODAY):
        sample.finish(identity, 1, day, daily=True)
    assert sample.do(tables.streaks, TODAY, 10) == [("Ann", 2), ("Bob", 1)]
    assert sample.do(tables.streaks, "2026-03-15", 10) == [("Bob", 1)]
    assert sample.do(careers.own_streak, ANN, "2026-03-15") == 0


@pytest.mark.parametrize("then", ["plays", "only calls"])
def test_a_daily_under_a_clock_that_was_years_ahead_does_not_spoil_a_streak(
    sample, monkeypatch, then
):
    sample.finish(ANN, 1, "2026-03-12", daily=True), sample.finish(ANN, 1, YESTERDAY, daily=True)
    with monkeypatch.context() as patch:
        patch.setattr(attempts, "time", Mock(time=lambda: noon("2137-01-01")))
        sample.finish(ANN, 1, "2137-01-01", daily=True)
    assert sample.sql("SELECT streak, streak_day FROM players") == [(1, "2137-01-01")]
    if then == "plays":
        sample.finish(ANN, 1, daily=True)
    else:
        sample.do(players.arrive, ANN, 1, noon(TODAY))
    assert sample.do(tables.streaks, TODAY, 10) == [("Ann", 3 if then == "plays" else 2)]


def test_a_player_who_was_away_for_years_hears_of_near_and_recent_rivals_for_a_fixed_cost(
    sample, monkeypatch
):
    monkeypatch.setattr(careers, "_RIVALS_CONSIDERED", 3)
    sample.finish(ANN, 100, "2020-01-01"), sample.finish(BOB, 101, "2021-01-01")
    steps = []
    for newcomers in (range(10), range(10, 100)):
        for n in newcomers:
            sample.finish(member(f"P{n}"), 500 + n)
        steps.append(Mock(return_value=0))
        sample.store._db.set_progress_handler(steps[-1], 1)
        names = [name for name, _ in sample.do(careers.overtakers, ANN, noon("2020-01-02"))]
        sample.store._db.set_progress_handler(None, 0)
    assert names == ["P99", "P98", "P97", "P1", "P0", "Bob"]
    assert steps[1].call_count <= 1.1 * steps[0].call_count


def test_overtakers_are_those_who_were_not_ahead_at_the_last_call(sample):
    sample.finish(CY, 500, YESTERDAY), sample.finish(ANN, 200, YESTERDAY)
    sample.finish(CY, 600), sample.finish(BOB, 300), sample.finish(member("Level"), 200)
    sample.finish(member("Daily"), 900, daily=True)
    assert sample.do(careers.overtakers, ANN, noon(TODAY)) == [("Bob", "dice")]
    assert sample.do(careers.overtakers, ANN, noon(TODAY) + 60) == []


def test_a_career_sums_up_finished_games(sample):
    sample.finish(ANN, 300, "2026-02-01", reach=2), sample.finish(ANN, 100, reach=1)
    sample.finish(ANN, 999, reach=5, finished=None)
    career = sample.do(careers.read_career, ANN, DICE, TODAY)
    # The highest reach counts the unfinished game, since practice may start from there.
    assert career._replace(best=career.best.score) == (2, 300, 100, 3, 5)


def test_telnet_accounts_are_marked_once_the_board_has_members(sample):
    sample.finish(sample.account("Ann"), 200)
    assert sample.table() == [("Ann", 200)]
    sample.finish(ANN, 100)
    assert sample.table() == [("~Ann", 200), ("Ann", 100)]


def _launch(db):
    players.arrive(db, ANN, 1, noon(TODAY))
    careers.overtakers(db, ANN, noon(TODAY))
    games.claim_unfinished(db, ANN, 1, noon(TODAY))
    games.play_status(db, ANN, "dice", TODAY)
    accounts.is_taken(db, ANN)
    players.arrive(db, member("Newcomer", "999"), 1, noon(TODAY))


def _finish(db):
    for daily in (False, True):
        games.write(db, ANN, 1, snapshot(f"last {daily}", 5, daily=daily, finished=noon(TODAY)))


@pytest.mark.parametrize(
    "work",
    [
        _launch,
        _finish,
        lambda db: read_sections(db, SECTIONS, TODAY, 10),
        lambda db: recent_events(db, TODAY),
    ],
)
def test_the_work_does_not_grow_with_the_store(sample, work):
    def steps_after_adding(db, numbers):
        for n in numbers:
            day = f"{2025 - n}-01-01"
            for identity, daily in (member(f"P{n}"), False), (ANN, True):
                game = snapshot(f"{n} {daily}", 10 + n, day=day, daily=daily, finished=1e9 + n)
                games.write(db, identity, 1, game)
        steps = []
        db.execute("SAVEPOINT before")
        db.set_progress_handler(lambda: steps.append(1), 1)
        work(db)
        db.set_progress_handler(None, 0)
        db.execute("ROLLBACK TO before")
        return len(steps)

    sample.finish(ANN, 1, "2001-01-01")
    few = sample.do(steps_after_adding, range(20))
    assert sample.do(steps_after_adding, range(20, 200)) <= 1.1 * few
