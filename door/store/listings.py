"""The long lists that the sysop can ask for.

None is held in memory, or read in one go. Its rows are copied in slices to a temporary database,
and are sorted and ranked there.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from door.store.database import Store
from door.store.scratch import Scratch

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
