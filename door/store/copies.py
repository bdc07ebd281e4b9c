"""Private copies of the store, for slow reading.

While anybody reads the store, nobody can commit to it. Copying its pages is far quicker than
checking or sorting what is in them.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, Generic, TypeVar

from door.store.database import Database, Store, StoreError, is_out_of_room

T = TypeVar("T")


@contextmanager
def copy_of(store: Store) -> Iterator[Database]:
    """The store as it is at one moment, page for page, so with any damage that it has."""
    # An empty name makes a temporary file that is gone however the process ends.
    with closing(sqlite3.connect("", isolation_level=None)) as copy, store.translating_errors():
        with store.transaction(write=False) as db, _blaming_temporary_file():
            db.backup(copy)
        with _blaming_temporary_file():
            yield copy


@contextmanager
def _blaming_temporary_file() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if not is_out_of_room(error):
            raise
        raise StoreError(
            f"cannot make a temporary copy of the store ({error}); set TMPDIR to a folder with room"
        ) from None


class Rows(Generic[T]):
    """A query's result, too long to hold in memory. It can be read repeatedly until closed."""

    def __init__(
        self, store: Store, query: str, make_item: Callable[[Any], T | None], **values: object
    ) -> None:
        """`make_item` may give None, to leave a row out."""
        self._store, self._make_item = store, make_item
        with ExitStack() as stack:
            self._copy = stack.enter_context(copy_of(store))
            self._copy.execute(f"CREATE TEMP TABLE result AS {query}", values)
            self.close = stack.pop_all().close

    def __iter__(self) -> Iterator[T]:
        with self._store.translating_errors():
            for row in self._copy.execute("SELECT * FROM result"):
                if (item := self._make_item(row)) is not None:
                    yield item
