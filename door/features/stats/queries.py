"""Each day's figures. Calls and their time have one row a day, with no names.

Games and players come from the games, so they go back to the first.
"""

from typing import NamedTuple

from door.board import time_zone
from door.store.copies import Rows
from door.store.database import Database, Store

DAYS_KEPT = 3660


class Day(NamedTuple):
    date: str
    calls: int | None  # None, like `minutes`, for a day before calls were counted.
    players: int
    games: int
    minutes: int | None


_DAYS = """
    WITH days (day, calls, seconds, players, games) AS (
        SELECT day, calls, seconds, 0, 0 FROM calls_by_day UNION ALL
        SELECT coalesce(date, day), 0, 0, count(DISTINCT player), count(date) FROM games GROUP BY 1
    )
    SELECT day, CASE WHEN day >= first THEN sum(calls) END, sum(players), sum(games),
        CASE WHEN day >= first THEN (sum(seconds) + 59) / 60 END
    FROM days, (SELECT min(day) AS first FROM calls_by_day) GROUP BY day ORDER BY day"""


def every_day(store: Store) -> Rows[Day]:
    """The oldest comes first. A day on which nothing happened is left out."""
    return Rows(store, _DAYS, Day._make)


def record_call(db: Database, began: float, seconds: int) -> None:
    """The whole call counts on the day on which it began."""
    day = time_zone.day_of(began).isoformat()
    update = "UPDATE calls_by_day SET calls = calls + 1, seconds = seconds + ? WHERE day = ?"
    if not db.execute(update, (seconds, day)).rowcount:
        db.execute("INSERT INTO calls_by_day VALUES (?, 1, ?)", (day, seconds))
        # Rows are counted rather than dated, so a clock that jumps ahead cannot wipe them out.
        db.execute(
            """DELETE FROM calls_by_day WHERE day <=
               (SELECT day FROM calls_by_day ORDER BY day DESC LIMIT 1 OFFSET ?)""",
            (DAYS_KEPT,),
        )
