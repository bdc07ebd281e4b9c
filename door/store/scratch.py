"""A temporary database to sort a long list in. Its file is gone however the process ends."""

import os
import sqlite3
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO

from door.store.database import Database
from door.store.flushing import flushing


class Scratch:
    def __init__(self, *, is_large: bool) -> None:
        self._file: BinaryIO | None = None
        with _blaming_temporary_file():
            # An empty name makes a private file, but not one that we can flush. Only on Linux can
            # SQLite go on using a file of ours that has been deleted.
            is_ours = is_large and sys.platform == "linux"
            self._db = self._open_own_file() if is_ours else sqlite3.connect("")

    def _open_own_file(self) -> Database:
        with tempfile.NamedTemporaryFile() as named:
            self._file = os.fdopen(os.dup(named.fileno()), "r+b")
            weakref.finalize(self, self._file.close)
            db = sqlite3.connect(named.name)
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")
        return db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with _blaming_temporary_file(), flushing(self._file) if self._file else nullcontext():
            yield self._db

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with _blaming_temporary_file():
            yield self._db

    def close(self) -> None:
        self._db.close()
        if self._file:
            self._file.close()


@contextmanager
def _blaming_temporary_file() -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise OSError(None, f"cannot sort in a temporary file ({error}); set TMPDIR") from None
