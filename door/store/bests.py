"""Keeps each player's best scores in step with their finished games."""

from datetime import date

from door.store import seasons
from door.store.database import Database

# The other periods are months, such as "2026-03", seasons, and the days of the daily challenge.
ALL_TIME, RELAXED = "all", "relaxed"


def enter_game(db: Database, game_id: int) -> None:
    """Enter one finished game. A relaxed game or a daily stands only in its own table."""
    player, game, relaxed, daily, day, finished, finished_on, score = db.execute(
        "SELECT player, game, relaxed, daily, day, finished, date, score FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if relaxed:
        periods = [RELAXED]
    elif daily:
        periods = [date.fromisoformat(day).isoformat()]
    else:
        periods = [ALL_TIME, finished_on[:7]]
        if season := seasons.running_at(db, finished):
            periods.append(season.period_key)
    # The comparison is crossed so that a higher score wins, and of equal scores the earlier.
    for period in periods if score > 0 else ():
        db.execute(
            """INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, period, game)
               DO UPDATE SET score = excluded.score, finished = excluded.finished,
                   game_id = excluded.game_id
               WHERE (excluded.score, finished) > (score, excluded.finished)""",
            (period, game, player, score, finished, game_id),
        )
    if daily:
        _count_dailies(db, player, day[:7])


def _count_dailies(db: Database, player_id: int, month: str) -> None:
    values = {"player": player_id, "month": month}
    db.execute("DELETE FROM daily_counts WHERE player = :player AND month = :month", values)
    db.execute(
        """INSERT INTO daily_counts SELECT player, :month, count(*) FROM bests
           WHERE player = :player AND period BETWEEN :month || '-01' AND :month || '-31'
           GROUP BY player""",
        values,
    )


def is_month(period: str) -> bool:
    return period.count("-") == 1


def replace_deleted(db: Database, player_id: int, game_id: int) -> None:
    """Give each place that a deleted game held to the player's next best game."""
    held = {"player": player_id, "id": game_id}
    where = "WHERE player = :player AND game_id = :id"
    places = db.execute(f"SELECT period, game FROM bests {where}", held).fetchall()
    db.execute(f"DELETE FROM bests {where}", held)
    for period, game in places:
        values = {"player": player_id, "game": game, "period": period}
        if period == RELAXED:
            belongs = "relaxed = 1"
        elif period == ALL_TIME:
            belongs = "relaxed = 0 AND daily = 0"
        elif is_month(period):
            belongs = "relaxed = 0 AND daily = 0 AND substr(date, 1, 7) = :period"
        elif season := seasons.with_period_key(db, period):
            values |= {"opened": season.opened, "closed": season.closed}
            belongs = """relaxed = 0 AND daily = 0
                         AND finished >= :opened AND (:closed IS NULL OR finished < :closed)"""
        else:
            belongs = "relaxed = 0 AND daily = 1 AND day = :period"
            _count_dailies(db, player_id, period[:7])
        for (next_best,) in db.execute(
            f"""SELECT id FROM games WHERE player = :player AND game = :game AND {belongs}
                AND finished IS NOT NULL ORDER BY score DESC, finished LIMIT 1""",
            values,
        ).fetchall():
            enter_game(db, next_best)
