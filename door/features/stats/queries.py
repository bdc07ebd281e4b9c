"""Each day's figures. Games and players come from the games, so they go back to the first."""

from typing import NamedTuple

from door.store.database import Store
from door.store.listings import Listing
from door.store.slices import select_in_slices


class Day(NamedTuple):
    date: str
    calls: int | None  # This and `minutes` are None for a day before calls were counted.
    players: int
    games: int
    minutes: int | None


_DAYS = """
    SELECT day, CASE WHEN day >= first THEN sum(calls) END, sum(players), sum(games),
        CASE WHEN day >= first THEN (sum(seconds) + 59) / 60 END
    FROM days, (SELECT min(day) AS first FROM calls) GROUP BY day ORDER BY day"""


def every_day(store: Store) -> Listing[Day]:
    """The oldest comes first. A day on which nothing happened is left out."""
    listing = Listing(store, _DAYS, Day._make)
    query = "SELECT coalesce(date, day), player, date IS NOT NULL FROM games t WHERE {slice}"
    listing.add_table("games", ("day", "player", "ended"), select_in_slices(store, "games", query))
    calls = select_in_slices(store, "calls_by_day", "SELECT * FROM calls_by_day t WHERE {slice}")
    listing.add_table("calls", ("day", "calls", "seconds"), calls)
    listing.prepare(
        """CREATE TABLE days (day, calls, seconds, players, games);
           INSERT INTO days SELECT *, 0, 0 FROM calls;
           INSERT INTO days
           SELECT day, 0, 0, count(DISTINCT player), sum(ended) FROM games GROUP BY day"""
    )
    return listing
