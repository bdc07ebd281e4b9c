"""The monthly standing: points for each daily played, and more for a high place in it.

Reading it costs the same however many have played. Only the top of each day's table is read, and
`daily_counts` says how many dailies each player has scored in.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from door.features.tables.queries import MARK, MAX_WINNERS, ranked
from door.store import players
from door.store.database import Database
from door.store.players import PlayerRef

PLACE_POINTS = (10, 7, 5, 4, 3)  # For the first five places in one daily.
PLAYING_POINTS = 2  # For any other place.


class Contender(NamedTuple):
    rank: int  # Equal points share a rank. It is 0 for a player's own entry, below the table.
    name: str
    points: int
    dailies: int
    wins: int


class Standing(NamedTuple):
    month: str
    entries: list[Contender]
    own: Contender | None = None


def read_standing(
    db: Database, month: str, length: int, player: PlayerRef | None = None
) -> Standing:
    extra_points: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for day in (f"{month}-{n:02}" for n in range(1, 32)):  # A day that does not exist is empty.
        for game in _games_played(db, day):
            for player_id, rank in _high_places(db, day, game):
                extra_points[player_id] += PLACE_POINTS[rank - 1] - PLAYING_POINTS
                wins[player_id] += rank == 1

    # Anybody else who could be in the table has got there on the number of their dailies alone.
    regulars = db.execute(
        """SELECT player FROM daily_counts c CROSS JOIN players p ON p.id = c.player
           WHERE month = ? AND NOT p.banned ORDER BY dailies DESC, player LIMIT ?""",
        (month, length),
    )
    candidates = {*extra_points, *(player_id for (player_id,) in regulars)}
    own_id = players.find(db, player) if player else None
    entries = {}
    for player_id in sorted(candidates | {own_id} if own_id else candidates):
        for name, dailies in db.execute(_NAME_AND_DAILIES, (player_id, month)):
            points = dailies * PLAYING_POINTS + extra_points[player_id]
            entries[player_id] = Contender(0, name, points, dailies, wins[player_id])

    leaders = sorted(entries, key=lambda each: -entries[each].points)[:length]
    for rank, player_id in ranked(leaders, lambda each: entries[each].points):
        entries[player_id] = entries[player_id]._replace(rank=rank)
    top = [entries[player_id] for player_id in leaders]
    return Standing(month, top, entries.get(own_id) if own_id else None)


_NAME_AND_DAILIES = f"""
    SELECT {MARK} || p.name, dailies FROM daily_counts c CROSS JOIN players p ON p.id = c.player
    WHERE c.player = ? AND month = ? AND NOT p.banned"""


def _games_played(db: Database, day: str) -> Iterator[str]:
    """Not those on offer, since removing a game must not change who won a month."""
    game, following = "", "SELECT min(game) FROM bests WHERE period = ? AND game > ?"
    while game := db.execute(following, (day, game)).fetchone()[0]:
        yield game


def _high_places(db: Database, day: str, game: str) -> Iterator[tuple[int, int]]:
    """Each player whose rank in this daily earns extra points, with that rank."""
    rows = db.execute(
        """SELECT b.player, b.score FROM bests b CROSS JOIN players p ON p.id = b.player
           WHERE b.period = ? AND b.game = ? AND NOT p.banned
           ORDER BY b.score DESC, b.finished LIMIT ?""",
        (day, game, MAX_WINNERS),
    )
    for rank, (player_id, _) in ranked(rows, lambda row: row[1]):
        if rank > len(PLACE_POINTS):
            break
        yield player_id, rank
    rows.close()


def standing_winners(db: Database, month: str) -> list[Contender]:
    return [entry for entry in read_standing(db, month, MAX_WINNERS).entries if entry.rank == 1]
