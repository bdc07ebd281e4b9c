"""Attempts at the daily challenge, and the streaks that they make."""

import time
from math import inf

from door.store import calendar
from door.store.database import Database

_WHICH = "player = ? AND day = ? AND game = ?"


def begin(db: Database, player_id: int, game: str, day: str) -> None:
    db.execute(
        "INSERT OR IGNORE INTO attempts (player, day, game, completed) VALUES (?, ?, ?, 0)",
        (player_id, day, game),
    )


def is_spent(db: Database, player_id: int | None, game: str, day: str) -> bool:
    row = db.execute(f"SELECT 1 FROM attempts WHERE {_WHICH}", (player_id, day, game))
    return bool(row.fetchone())


def is_completed(db: Database, player_id: int | None, game: str, day: str) -> bool:
    row = db.execute(f"SELECT 1 FROM attempts WHERE {_WHICH} AND completed", (player_id, day, game))
    return bool(row.fetchone())


def complete(db: Database, player_id: int, game: str, day: str) -> None:
    db.execute(f"UPDATE attempts SET completed = 1 WHERE {_WHICH}", (player_id, day, game))
    update_streak(db, player_id)


def forget_game(db: Database, player_id: int, game: str, day: str, game_id: int) -> None:
    db.execute(
        f"UPDATE attempts SET completed = 0, deleted_game = ? WHERE {_WHICH}",
        (game_id, player_id, day, game),
    )
    update_streak(db, player_id)


def merge(db: Database, source_id: int, target_id: int) -> list[int]:
    """Where both made an attempt, keep the earlier. Return the games of the later ones."""
    shared = db.execute(
        """SELECT day, game FROM attempts WHERE player = ?
           INTERSECT SELECT day, game FROM attempts WHERE player = ?""",
        (source_id, target_id),
    )
    later_games: list[tuple[int]] = []
    for day, game in shared.fetchall():
        one, other = (source_id, day, game), (target_id, day, game)
        later = one if _order(db, one) >= _order(db, other) else other
        db.execute(f"DELETE FROM attempts WHERE {_WHICH}", later)
        later_games += db.execute(f"SELECT id FROM games WHERE daily AND {_WHICH}", later)
    db.execute("UPDATE attempts SET player = ? WHERE player = ?", (target_id, source_id))
    return [game_id for (game_id,) in later_games]


def _order(db: Database, attempt: tuple[int, str, str]) -> float:
    """Games are numbered as they begin. One that an earlier release deleted counts as the last."""
    ids = db.execute(
        f"""SELECT id FROM games WHERE daily AND {_WHICH}
            UNION SELECT deleted_game FROM attempts WHERE {_WHICH}""",
        attempt * 2,
    )
    return min((game_id for (game_id,) in ids if game_id), default=inf)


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
        streak, latest, wanted = streak + 1, latest or day, calendar.day_before(day)
    db.execute(
        "UPDATE players SET streak = ?, streak_day = ? WHERE id = ?", (streak, latest, player_id)
    )
