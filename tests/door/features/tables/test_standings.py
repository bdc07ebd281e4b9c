"""Which games and players count toward a table, a rank or a streak."""

from door.features.players import queries as admin
from door.features.tables import careers, stored_games
from door.features.tables import queries as tables
from games.catalogue import GAMES
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY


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
