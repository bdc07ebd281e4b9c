"""The long lists that the sysop can ask for.

None is held in memory, or read in one go. Its rows are copied in slices to a temporary database,
and are sorted and ranked there.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from door.store.bests import ALL_TIME
from door.store.database import Store
from door.store.scratch import Scratch
from door.store.slices import select_in_slices
from door.store.tables import SCORE_COLUMNS, Period, Score
from games.catalogue import was_removed

T = TypeVar("T")


class Listing(Generic[T]):
    """It can be gone through any number of times, until it is closed."""

    def __init__(self, store: Store, query: str, make_item: Callable[[Any], T]) -> None:
        self._query, self._make_item = query, make_item
        store.check()  # Its size is not known until it has been opened.
        self._scratch = Scratch(is_large=not store.is_small)

    def add_table(self, name: str, fields: tuple[str, ...], rows: Iterable[Any]) -> None:
        with self._scratch.writing() as db:
            db.execute(f"CREATE TABLE {name} ({', '.join(fields)})")
            places = ", ".join("?" * len(fields))
            db.executemany(f"INSERT INTO {name} VALUES ({places})", rows)

    def prepare(self, script: str) -> None:
        with self._scratch.writing() as db:
            db.executescript(script)

    def __iter__(self) -> Iterator[T]:
        with self._scratch.reading() as db:
            yield from map(self._make_item, db.execute(self._query))

    def close(self) -> None:
        self._scratch.close()


class PlayerListing(NamedTuple):
    id: int
    name: str
    kind: str
    games: int
    last_call: float
    banned: int
    board: str
    number: str


PLAYER_COLUMNS = """t.id, t.name, t.kind,
    (SELECT count(*) FROM games INDEXED BY games_finished
     WHERE player = t.id AND finished IS NOT NULL),
    t.last_call, t.banned,
    (SELECT coalesce(group_concat(DISTINCT nullif(board, '')), '') FROM identities
     WHERE player = t.id),
    (SELECT coalesce(group_concat(DISTINCT nullif(number, '')), '') FROM identities
     WHERE player = t.id)"""


def all_players(store: Store) -> Listing[PlayerListing]:
    by_name = "SELECT * FROM players ORDER BY name COLLATE NOCASE, id"
    listing = Listing(store, by_name, PlayerListing._make)
    query = f"SELECT {PLAYER_COLUMNS} FROM players t WHERE {{slice}}"
    listing.add_table("players", PlayerListing._fields, select_in_slices(store, "players", query))
    return listing


def all_scores(store: Store, month: str | None = None) -> Listing[Score]:
    """Every finished game, or every one of this month, best first."""
    query = f"""SELECT {SCORE_COLUMNS} FROM games t CROSS JOIN games g ON g.id = t.id
                CROSS JOIN players p ON p.id = g.player
                WHERE {{slice}} AND g.finished IS NOT NULL AND (:month IS NULL
                OR substr(CASE WHEN g.daily THEN g.day ELSE g.date END, 1, 7) = :month)"""
    scores = select_in_slices(store, "games", query, month=month)
    return _ranked(store, scores, f"+t.period != '{ALL_TIME}'" if month else "1")


def scores_in(store: Store, periods: Iterable[Period]) -> Listing[Score]:
    """Each game that holds a place in one of these periods' tables, best first."""
    # The + stops SQLite from searching by period, which would ignore the slice.
    wanted = "+t.period IN ({})".format(", ".join(f"'{period.key}'" for period in periods))
    # A player's places are all in one slice, so a game that holds two is listed only once.
    query = f"""SELECT DISTINCT {SCORE_COLUMNS} FROM bests t
                CROSS JOIN players p ON p.id = t.player CROSS JOIN games g ON g.id = t.game_id
                WHERE {{slice}} AND {wanted} AND NOT p.banned"""
    return _ranked(store, select_in_slices(store, "bests", query), wanted)


def _ranked(store: Store, scores: Iterable[Any], wanted_periods: str) -> Listing[Score]:
    """A game that stands in several tables has its all-time rank, or failing that its month's."""
    listing = Listing(
        store,
        """SELECT coalesce(rank, 0), scores.* FROM scores LEFT JOIN ranks ON game_id = id
           ORDER BY score DESC, id""",
        Score._make,
    )
    _, *fields = Score._fields
    game = fields.index("game")
    listing.add_table("scores", tuple(fields), (s for s in scores if not was_removed(s[game])))
    query = f"""SELECT period, game, score, game_id FROM bests t
                CROSS JOIN players p ON p.id = t.player
                WHERE {{slice}} AND {wanted_periods} AND NOT p.banned"""
    places = select_in_slices(store, "bests", query)
    listing.add_table("places", ("period", "game", "score", "game_id"), places)
    listing.prepare(
        """CREATE TABLE ranks (game_id INTEGER PRIMARY KEY, rank);
           INSERT OR IGNORE INTO ranks
           SELECT game_id, rank() OVER (PARTITION BY period, game ORDER BY score DESC) FROM places
           ORDER BY game_id, period != 'all', period"""
    )
    return listing
