"""Which games and players count toward a table, a rank or a streak."""

from door.features.players import queries as admin
from door.features.tables import careers, stored_games
from door.features.tables import queries as tables
from door.store import dailies
from games.catalogue import GAMES
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, noon


def test_a_game_counts_in_the_month_in_which_it_was_finished(sample):
    sample.finish(ANN, 100, "2026-02-28", finished=noon("2026-03-01"))
    assert (sample.table("2026-02"), sample.table("2026-03")) == ([], [("Ann", 100)])


def test_deleting_a_daily_shortens_the_streak(sample):
    sample.finish(ANN, 1, YESTERDAY, daily=True)
    latest = sample.finish(ANN, 1, daily=True)
    sample.do(stored_games.delete_game, sample.do(stored_games.stored_game, latest))
    assert sample.do(careers.own_streak, ANN, TODAY) == 1


def test_a_banned_player_lowers_nobodys_rank_and_has_no_streak_listed(sample):
    for player, score in (ANN, 100), (BOB, 200):
        sample.finish(player, score)
        sample.finish(player, score, daily=True)
    sample.do(admin.set_banned, admin.choose_player(sample.store, "Bob"), True)
    assert sample.do(careers.read_career, ANN, GAMES["dice"], TODAY).best.rank == 1
    assert sample.do(tables.streaks, TODAY, 10) == [("Ann", 1)]


def test_a_suspended_ordinary_game_does_not_hide_that_days_daily(sample):
    daily = sample.finish(ANN, 100, YESTERDAY, daily=True, record="moves")
    sample.finish(BOB, 5, YESTERDAY, finished=None)
    assert sample.do(dailies.record_to_watch, None, daily, TODAY) == "moves"
