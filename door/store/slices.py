"""Long work on the store, cut into transactions so short that no caller notices them.

While anybody reads the store, nobody can commit to it. So nothing may read a whole table, or
change all of a player's games, in one transaction.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from door.store.database import Database, Store
from door.store.schema import TABLE_KEYS

T = TypeVar("T")
Progress = Callable[[str, float], None]  # It is told what is being done, and how much of it is.

SLICE_ROWS = 250
TRANSACTION_SECONDS = 0.025
# A node that finds the store locked looks again within 25 ms, so it cannot miss a gap this long.
_GAP_SECONDS = 0.03


def no_progress(what: str, share: float) -> None:
    pass


class Slice(NamedTuple):
    db: Database  # It is in a read transaction.
    condition: str
    bounds: dict[str, object]

    def select(self, query: str, **values: object) -> list[Any]:
        """In the query, the table must be called `t`, and `{slice}` stands for the condition."""
        return self.db.execute(query.format(slice=self.condition), self.bounds | values).fetchall()


def read_in_slices(
    store: Store,
    table: str,
    read: Callable[[Slice], T],
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[T]:
    """Give each slice of a table to `read` in turn. The lock is let go before each result."""
    key = f"t.{TABLE_KEYS[table]}"
    after, boundaries = None, set()
    while True:
        with store.transaction(write=False) as db:
            lower = "1" if after is None else f"{key} > :after"
            last, highest = db.execute(
                f"""SELECT (SELECT {key} FROM {table} t WHERE {lower} ORDER BY 1
                            LIMIT 1 OFFSET {SLICE_ROWS - 1}), (SELECT max({key}) FROM {table} t)""",
                {"after": after},
            ).fetchone()
            if last in boundaries:
                raise sqlite3.DatabaseError(f"its {table} are out of order")
            boundaries.add(last)
            upper = "1" if last is None else f"{key} <= :last"
            result = read(Slice(db, f"{lower} AND {upper}", {"after": after, "last": last}))
        yield result
        if last is None:
            return
        if on_progress and isinstance(last, int) and isinstance(highest, int):
            on_progress(last / max(1, highest))
        after = last


def select_in_slices(store: Store, table: str, query: str, **values: object) -> Iterator[Any]:
    for rows in read_in_slices(store, table, lambda part: part.select(query, **values)):
        yield from rows


def write_in_steps(store: Store, step: Callable[[Database], bool]) -> None:
    """Call `step` until it returns True. Each step must leave the store sound."""
    while True:
        with store.transaction(write=True) as db:
            deadline = time.monotonic() + TRANSACTION_SECONDS
            while not (finished := step(db)) and time.monotonic() < deadline:
                pass
        if finished:
            return
        time.sleep(_GAP_SECONDS)
