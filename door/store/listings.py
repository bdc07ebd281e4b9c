"""The long lists that the sysop can ask for. None is ever held in memory, or read in one go."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from door.store import tables
from door.store.database import Store
from door.store.slices import select_in_slices
from door.store.tables import SCORE_COLUMNS, Score
from games.catalogue import was_removed

T = TypeVar("T")


class SortedRows(Generic[T]):
    """Rows that are kept and sorted in a temporary file. They can be gone through many times."""

    def __init__(
        self, fields: tuple[str, ...], rows: Iterable[Any], order: str, make: Callable[[Any], T]
    ) -> None:
        self._order, self._make = order, make
        # An empty name makes a private file, which SQLite deletes however the process ends.
        self._db = sqlite3.connect("")
        try:
            self._db.execute(f"CREATE TABLE rows ({', '.join(fields)})")
            self._db.executemany(f"INSERT INTO rows VALUES ({', '.join('?' * len(fields))})", rows)
        except sqlite3.OperationalError as error:
            raise _no_room(error) from None

    def __iter__(self) -> Iterator[T]:
        try:
            yield from map(
                self._make, self._db.execute(f"SELECT * FROM rows ORDER BY {self._order}")
            )
        except sqlite3.OperationalError as error:
            raise _no_room(error) from None

    def close(self) -> None:
        self._db.close()


def _no_room(error: sqlite3.OperationalError) -> OSError:
    return OSError(None, f"cannot sort the list in a temporary file ({error}); set TMPDIR")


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


def all_players(store: Store) -> SortedRows[PlayerListing]:
    rows = select_in_slices(
        store, "players", f"SELECT {PLAYER_COLUMNS} FROM players t WHERE {{slice}}"
    )
    return SortedRows(PlayerListing._fields, rows, "name COLLATE NOCASE, id", PlayerListing._make)


def all_scores(store: Store) -> SortedRows[Score]:
    """Every finished game, best first and unranked."""
    query = f"""SELECT 0, {SCORE_COLUMNS} FROM games t CROSS JOIN games g ON g.id = t.id
                CROSS JOIN players p ON p.id = g.player
                WHERE {{slice}} AND g.finished IS NOT NULL"""
    return _sorted_scores(select_in_slices(store, "games", query))


def current_scores(store: Store, today: str) -> SortedRows[Score]:
    """Each game that holds a place in one of the current tables, best first."""
    periods = ", ".join(f"'{period.key}'" for period in tables.periods(today))
    # A player's places are all in one slice, so a game that holds two is listed only once.
    query = f"""SELECT DISTINCT 0, {SCORE_COLUMNS} FROM bests t
                CROSS JOIN players p ON p.id = t.player CROSS JOIN games g ON g.id = t.game_id
                WHERE {{slice}} AND +t.period IN ({periods}) AND NOT p.banned"""
    return _sorted_scores(select_in_slices(store, "bests", query))


def _sorted_scores(rows: Iterable[Any]) -> SortedRows[Score]:
    scores = (score for score in map(Score._make, rows) if not was_removed(score.game))
    return SortedRows(Score._fields, scores, "score DESC, id", Score._make)
