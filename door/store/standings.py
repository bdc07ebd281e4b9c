"""Keeps each player's bests and streak in step with their finished games."""

from datetime import date, timedelta

from door.store.database import Database

ALL_TIME = "all"


def day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()


def count(db: Database, token: str) -> None:
    """Enter one finished game. A daily stands only in its own day's table."""
    game_id, player, game, daily, day, finished, finished_on, score = db.execute(
        "SELECT id, player, game, daily, day, finished, date, score FROM games WHERE token = ?",
        (token,),
    ).fetchone()
    for period in [day] if daily else [ALL_TIME, finished_on[:7]]:
        db.execute(
            """INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, period, game)
               DO UPDATE SET score = excluded.score, finished = excluded.finished,
                   game_id = excluded.game_id
               WHERE excluded.score > score""",
            (period, game, player, score, finished, game_id),
        )
    if daily:
        _count_streak(db, player)


def recount(db: Database, player: int) -> None:
    """After a sysop has deleted or moved games."""
    db.execute("DELETE FROM bests WHERE player = ?", (player,))
    _count_streak(db, player)
    tokens = db.execute(
        "SELECT token FROM games WHERE player = ? AND finished IS NOT NULL ORDER BY finished",
        (player,),
    )
    for (token,) in tokens.fetchall():
        count(db, token)


def _count_streak(db: Database, player: int) -> None:
    """The run of days that ends with the player's latest daily."""
    rows = db.execute(
        "SELECT period FROM bests WHERE player = ? AND length(period) = 10", (player,)
    )
    days = {day for (day,) in rows}
    latest = day = max(days, default="")
    streak = 0
    while day in days:
        streak, day = streak + 1, day_before(day)
    db.execute(
        "UPDATE players SET streak = ?, streak_day = ? WHERE id = ?", (streak, latest, player)
    )
