"""Keeps each player's bests and streak in step with their finished games."""

from datetime import date, timedelta

from door.store.database import Database

ALL_TIME = "all"


def day_before(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) - timedelta(days=days)).isoformat()


def count(db: Database, game_id: int) -> None:
    """Enter one finished game. A daily stands only in its own day's table."""
    player, game, daily, day, finished, finished_on, score = db.execute(
        "SELECT player, game, daily, day, finished, date, score FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    for period in [day] if daily else [ALL_TIME, finished_on[:7]]:
        db.execute(
            """INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, period, game)
               DO UPDATE SET score = excluded.score, finished = excluded.finished,
                   game_id = excluded.game_id
               WHERE (excluded.score, finished) > (score, excluded.finished)""",
            (period, game, player, score, finished, game_id),
        )
    if daily:
        _extend_streak(db, player, day)


def recount(db: Database, player: int) -> None:
    """Work a player's bests and streak out again, after the sysop has deleted or moved games."""
    db.execute("DELETE FROM bests WHERE player = ?", (player,))
    _set_streak(db, player, 0, "")
    finished = db.execute(
        "SELECT id FROM games WHERE player = ? AND finished IS NOT NULL ORDER BY day", (player,)
    )
    for (game_id,) in finished.fetchall():
        count(db, game_id)


def _extend_streak(db: Database, player: int, day: str) -> None:
    """A streak is the run of days that ends with the player's latest daily."""
    streak, latest = db.execute(
        "SELECT streak, streak_day FROM players WHERE id = ?", (player,)
    ).fetchone()
    if day > latest:
        streak = streak + 1 if day_before(day) == latest else 1
        latest = day
    # A daily that was resumed days later may close the gap before the run.
    while db.execute(
        "SELECT 1 FROM bests WHERE player = ? AND period = ?", (player, day_before(latest, streak))
    ).fetchone():
        streak += 1
    _set_streak(db, player, streak, latest)


def _set_streak(db: Database, player: int, streak: int, latest: str) -> None:
    db.execute(
        "UPDATE players SET streak = ?, streak_day = ? WHERE id = ?", (streak, latest, player)
    )
