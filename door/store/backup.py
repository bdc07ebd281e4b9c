"""Copies the store as it is at one moment, while callers go on writing to it.

The tables are copied a slice at a time. Then the rows that have changed meanwhile are copied
again, until one short transaction finds nothing more to do. The copy is of that moment.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from door.store import damage
from door.store.change_log import Change, ChangeReader, FellBehind
from door.store.database import Database, Store, StoreBusy
from door.store.flushing import flushing
from door.store.schema import TABLE_KEYS
from door.store.slices import TRANSACTION_SECONDS, Progress, Slice, read_in_slices

_TRIES = 3


def back_up(store: Store, destination: Path, progress: Progress) -> None:
    """Fill the empty file at `destination`. An OSError means that the fault is that file's."""
    damage.check(store, progress)
    for _ in range(_TRIES):
        try:
            with (
                suppress(FellBehind),
                destination.open("r+b") as file,
                flushing(file),
                closing(sqlite3.connect(destination)) as copy,
            ):
                _copy(store, copy, progress)
                return
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error)) from None
        os.truncate(destination, 0)
    raise StoreBusy(f"the store {store.path} is changing too fast to be copied; try again")


def _copy(store: Store, copy: Database, progress: Progress) -> None:
    with store.transaction(write=False) as db:
        changes = ChangeReader(db)
        schema = db.execute(
            "SELECT type, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
        ).fetchall()
        marks = {
            name: db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        }
    # The copy is a draft that is thrown away if anything fails, so it needs no journal.
    copy.execute("PRAGMA journal_mode = OFF")
    copy.execute("BEGIN")
    for sql in (sql for kind, sql in schema if kind == "table"):
        copy.execute(sql)
    for table in TABLE_KEYS:
        read, report = partial(_read_slice, table, changes), partial(progress, f"Copying {table}")
        for rows in read_in_slices(store, table, read, report):
            _insert(copy, table, rows)
    _catch_up(store, copy, changes)
    the_rest = [sql for kind, sql in schema if kind != "table"]
    for done, sql in enumerate(the_rest):
        progress("Indexing the copy", done / len(the_rest))
        copy.execute(sql)
    for name, value in marks.items():
        copy.execute(f"PRAGMA {name} = {value}")
    copy.commit()


def _read_slice(table: str, changes: ChangeReader, part: Slice) -> list[Any]:
    changes.read(part.db)
    return part.select(f"SELECT * FROM {table} t WHERE {{slice}}")


def _catch_up(store: Store, copy: Database, changes: ChangeReader) -> None:
    while True:
        fresh: dict[Change, list[Any]] = {}
        with store.transaction(write=False) as db:
            changes.read(db)
            deadline = time.monotonic() + TRANSACTION_SECONDS
            while changes.pending and not (fresh and time.monotonic() > deadline):
                table, key = change = changes.pending.pop()
                query = f"SELECT * FROM {table} WHERE {TABLE_KEYS[table]} = ?"
                fresh[change] = db.execute(query, (key,)).fetchall()
            # This holds the highest ids ever given out, which must never be given out again.
            sequences = db.execute("SELECT * FROM sqlite_sequence").fetchall()
        for (table, key), rows in fresh.items():
            copy.execute(f"DELETE FROM {table} WHERE {TABLE_KEYS[table]} = ?", (key,))
            _insert(copy, table, rows)
        if not changes.pending:
            copy.execute("DELETE FROM sqlite_sequence")
            _insert(copy, "sqlite_sequence", sequences)
            return


def _insert(copy: Database, table: str, rows: list[Any]) -> None:
    if rows:
        places = ", ".join("?" * len(rows[0]))
        copy.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", rows)
