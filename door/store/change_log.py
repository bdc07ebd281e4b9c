"""A short log of which rows have changed, which lets a backup copy the store without locking it.

Triggers write it, so no change can be missed. They are made afresh after every migration.
"""

import sqlite3

from door.store.schema import TABLE_KEYS

# A backup reads the log many times a second, so it needs to hold only a moment's changes.
_KEPT = 10_000

Change = tuple[str, object]  # This is a table, and the key of the rows in it that changed.


class FellBehind(Exception):
    """Changes left the log before they were read."""


def drop_triggers(db: sqlite3.Connection) -> None:
    for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
        if name.startswith("log_"):
            db.execute(f"DROP TRIGGER {name}")


def create_triggers(db: sqlite3.Connection) -> None:
    for table, key in TABLE_KEYS.items():
        note = f"INSERT INTO changes (table_name, key) SELECT '{table}',"
        actions = {
            "insert": f"{note} NEW.{key}",
            "delete": f"{note} OLD.{key}",
            "update": f"{note} NEW.{key}; {note} OLD.{key} WHERE OLD.{key} != NEW.{key}",
        }
        for event, action in actions.items():
            db.execute(
                f"CREATE TRIGGER log_{table}_{event} AFTER {event} ON {table} BEGIN {action}; END"
            )
    db.execute(
        f"""CREATE TRIGGER log_trim AFTER INSERT ON changes
            BEGIN DELETE FROM changes WHERE serial <= NEW.serial - {_KEPT}; END"""
    )


class ChangeReader:
    """Collects the changes that are made after it is."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.pending: set[Change] = set()
        (self._read_to,) = db.execute("SELECT coalesce(max(serial), 0) FROM changes").fetchone()

    def read(self, db: sqlite3.Connection) -> None:
        rows = db.execute(
            "SELECT * FROM changes WHERE serial > ? ORDER BY serial", (self._read_to,)
        )
        for serial, table, key in rows:
            if serial != self._read_to + 1:
                raise FellBehind
            self._read_to = serial
            self.pending.add((table, key))
