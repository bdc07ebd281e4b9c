"""Keeps each player's best scores in step with their finished games."""

from datetime import date

from door.store import calendar, seasons
from door.store.database import Database

# The other periods are months, such as "2026-03", seasons, and the days of the daily challenge.
ALL_TIME, RELAXED = "all", "relaxed"


def _periods_of(db: Database, game_id: int) -> list[str]:
    """A relaxed game or a daily stands only in its own table."""
    relaxed, daily, day, finished, finished_on = db.execute(
        "SELECT relaxed, daily, day, finished, date FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if relaxed:
        periods = [RELAXED]
    elif daily:
        periods = [date.fromisoformat(day).isoformat()]
    else:
        periods = [ALL_TIME, finished_on[:7]]
        if season := seasons.running_at(db, finished):
            periods.append(season.period_key)
    excluded = db.execute("SELECT period FROM exclusions WHERE game_id = ?", (game_id,)).fetchall()
    return [period for period in periods if (period,) not in excluded]


def _exclude(db: Database, game_id: int, period: str) -> None:
    db.execute("INSERT OR IGNORE INTO exclusions VALUES (?, ?)", (game_id, period))


def exclude_if_begun_earlier(db: Database, game_id: int) -> None:
    """Keep an ordinary game that has just ended out of a month or season that began after it.

    The answer is stored, since the games that earlier releases ended keep their places.
    """
    day, began, finished, finished_on = db.execute(
        "SELECT day, began, finished, date FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if day[:7] != finished_on[:7]:
        _exclude(db, game_id, finished_on[:7])
    if season := seasons.running_at(db, finished):
        # Of a game that an earlier release began, only the day is known.
        began_before = began < season.opened if began else day < calendar.day_at(db, season.opened)
        if began_before:
            _exclude(db, game_id, season.period_key)


def withdraw_daily(db: Database, game_id: int) -> None:
    """Keep the game, finished or not, but give it no place here or in a league."""
    player_id, day = db.execute("SELECT player, day FROM games WHERE id = ?", (game_id,)).fetchone()
    for period in (day, RELAXED):
        _exclude(db, game_id, period)
    give_up_places(db, player_id, game_id)
    db.execute("DELETE FROM league_outbox WHERE game_id = ?", (game_id,))


def is_withdrawn(db: Database, game_id: int) -> bool:
    query = "SELECT 1 FROM exclusions WHERE game_id = ? AND period = ?"
    return bool(db.execute(query, (game_id, RELAXED)).fetchone())


def enter_game(db: Database, game_id: int) -> None:
    player, game, daily, day, finished, score = db.execute(
        "SELECT player, game, daily, day, finished, score FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    # The comparison is crossed so that a higher score wins, and of equal scores the earlier.
    for period in _periods_of(db, game_id) if score > 0 else ():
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


def give_up_places(db: Database, player_id: int, game_id: int) -> None:
    """Give each place that a deleted or withdrawn game held to the player's next best game."""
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
                AND finished IS NOT NULL AND NOT EXISTS
                    (SELECT 1 FROM exclusions WHERE game_id = games.id AND period = :period)
                ORDER BY score DESC, finished LIMIT 1""",
            values,
        ).fetchall():
            enter_game(db, next_best)
