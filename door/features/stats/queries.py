"""Each day's figures. Games and players come from the games, so they go back to the first."""

from typing import NamedTuple

from door.store.copies import Rows
from door.store.database import Store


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
