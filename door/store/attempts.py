"""Attempts at the daily challenge, and the streaks that they make."""

import time

from door.store import calendar
from door.store.database import Database


def day_before(day: str) -> str:
    return calendar.days_after(day, -1)


def begin(db: Database, player_id: int, game: str, day: str) -> None:
    db.execute("INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, 0)", (player_id, day, game))


def is_spent(db: Database, player_id: int | None, game: str, day: str) -> bool:
    return _completed(db, player_id, game, day) is not None


def is_completed(db: Database, player_id: int | None, game: str, day: str) -> bool:
    return bool(_completed(db, player_id, game, day))


def _completed(db: Database, player_id: int | None, game: str, day: str) -> int | None:
    row = db.execute(
        "SELECT completed FROM attempts WHERE player = ? AND day = ? AND game = ?",
        (player_id, day, game),
    ).fetchone()
    return row[0] if row else None


def set_completed(db: Database, player_id: int, game: str, day: str, completed: bool) -> None:
    db.execute(
        "UPDATE attempts SET completed = ? WHERE player = ? AND day = ? AND game = ?",
        (completed, player_id, day, game),
    )


def merge(db: Database, source_id: int, target_id: int) -> None:
    db.execute(
        """INSERT INTO attempts SELECT ?, day, game, completed FROM attempts WHERE player = ?
           ON CONFLICT (player, day, game)
           DO UPDATE SET completed = max(completed, excluded.completed)""",
        (target_id, source_id),
    )


def update_streak(db: Database, player_id: int) -> None:
    """A streak is the run of days that ends with the player's latest completed daily.

    Days after today are passed over, since they can only come from a clock that was wrong.
    """
    days = db.execute(
        """SELECT DISTINCT day FROM attempts WHERE player = ? AND day <= ? AND completed
           ORDER BY day DESC""",
        (player_id, calendar.day_at(db, time.time())),
    )
    streak, latest, wanted = 0, "", ""
    for (day,) in days:
        if streak and day != wanted:
            break
        streak, latest, wanted = streak + 1, latest or day, day_before(day)
    db.execute(
        "UPDATE players SET streak = ?, streak_day = ? WHERE id = ?", (streak, latest, player_id)
    )
