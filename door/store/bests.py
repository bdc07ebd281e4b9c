"""Keeps each player's best scores in step with their finished games."""

from datetime import date

from door.store.database import Database

ALL_TIME = "all"


def enter_game(db: Database, game_id: int) -> None:
    """Enter one finished game. A daily stands only in its own day's table."""
    player, game, daily, day, finished, finished_on, score = db.execute(
        "SELECT player, game, daily, day, finished, date, score FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    # The comparison is crossed so that a higher score wins, and of equal scores the earlier.
    for period in [date.fromisoformat(day).isoformat()] if daily else [ALL_TIME, finished_on[:7]]:
        db.execute(
            """INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, period, game)
               DO UPDATE SET score = excluded.score, finished = excluded.finished,
                   game_id = excluded.game_id
               WHERE (excluded.score, finished) > (score, excluded.finished)""",
            (period, game, player, score, finished, game_id),
        )


def replace_deleted(db: Database, player_id: int, game_id: int) -> None:
    """Give each place that a deleted game held to the player's next best game."""
    held = {"player": player_id, "id": game_id}
    where = "WHERE player = :player AND game_id = :id"
    places = db.execute(f"SELECT period, game FROM bests {where}", held).fetchall()
    db.execute(f"DELETE FROM bests {where}", held)
    for period, game in places:
        if period == ALL_TIME:
            belongs = "daily = 0"
        elif len(period) == len("2026-03"):
            belongs = "daily = 0 AND substr(date, 1, 7) = :period"
        else:
            belongs = "daily = 1 AND day = :period"
        for (next_best,) in db.execute(
            f"""SELECT id FROM games WHERE player = :player AND game = :game AND {belongs}
                AND finished IS NOT NULL ORDER BY score DESC, finished LIMIT 1""",
            {"player": player_id, "game": game, "period": period},
        ).fetchall():
            enter_game(db, next_best)
