"""The hub's points, on a league too large to play through calls."""

import random
from collections import Counter

import pytest

from door.features.league.hub import boards, tables

DAY = "2027-03-30"


def points(db):
    while tables.redo_stale_daily(db):
        pass
    queries = "league_points", "league_totals WHERE dailies", "league_dailies"
    return [sorted(db.execute(f"SELECT * FROM {query}")) for query in queries]


def worked_out_afresh(db):
    db.execute("SAVEPOINT afresh")
    db.execute("DELETE FROM league_points")
    db.execute("DELETE FROM league_totals")
    boards.mark_stale(db, "1")
    found = points(db)
    db.execute("ROLLBACK TO afresh")
    return found


@pytest.mark.parametrize("seed", range(5))
def test_games_entered_below_the_leaders_earn_what_the_whole_table_gives(sample, seed):
    chance, was_stale = random.Random(seed), Counter()
    with sample.store.transaction(write=True) as db:
        boards.become_hub(db, "HUB")
        for number in range(11):
            boards.invite(db, f"B{number}", new_secret=False)
        for number in range(100):
            player = db.execute(
                "INSERT INTO league_players (board, key, name, hidden) VALUES (?, ?, 'Ann', ?)",
                (chance.choice(boards.every_board(db)).id, number, chance.random() < 0.1),
            ).lastrowid
            game = db.execute(
                """INSERT INTO league_games (player, day, game, score, reach)
                   VALUES (?, ?, 'dice', ?, 0)""",
                (player, DAY, chance.randrange(20)),
            ).lastrowid
            tables.count_new_game(db, game)
            was_stale[db.execute("SELECT players IS NULL FROM league_dailies").fetchone()[0]] += 1
            if chance.random() < 0.8:  # Otherwise the next comes in the same request.
                assert points(db) == worked_out_afresh(db)
    assert was_stale[True] > 20 and was_stale[False] > 20
