"""Opening the store, bringing its format up to date, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from door.errors import RampdoorError
from door.files import PRIVATE, create_file
from door.store import damage
from door.store.schema import APPLICATION_ID, MIGRATIONS

Database = sqlite3.Connection

# Checking every page takes a few milliseconds up to this size. A door's launch cannot wait longer.
_ALWAYS_CHECKED_BYTES = 2 * 1024 * 1024
_SMALLEST_PAGE_BYTES = 512


class StoreError(RampdoorError):
    """The store cannot be used just now: it is locked, or the disk is full or failing."""


class StoreBusy(StoreError):
    """Another process holds the lock."""


class StoreUnusable(StoreError):
    """It is damaged, or not ours to write. Trying again will not help."""


class QueryFailed(StoreError):
    """One statement, or a value that it read, is at fault. The rest of the store may be sound."""


class Store:
    """One connection, used by one thread at a time. It opens on first use."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._busy_seconds = 10.0
        self._db: Database | None = None
        self._damage: StoreUnusable | None = None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Database]:
        with self.translating_errors():
            db = self._db or self._open()
            with _transaction(db, write):
                # A newer release may have migrated the store since it was opened.
                self._version(db)
                yield db

    def wait_for_locks(self, seconds: float) -> None:
        self._busy_seconds = seconds
        if self._db:
            self._db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def check(self, *, thorough: bool = False) -> None:
        with self.transaction(write=False) as db:
            if thorough:
                _refuse(damage.anywhere(db))

    def back_up(self, destination: Path) -> None:
        """Raises OSError if the fault is the destination's."""
        failure = None
        # The copy is made inside one read transaction, so that it is of one moment.
        with self.transaction(write=False) as db:
            try:
                copy = sqlite3.connect(destination)
                try:
                    db.backup(copy)
                    db.rollback()  # Callers need not wait while the copy is checked.
                    _refuse(damage.anywhere(copy))
                finally:
                    copy.close()
            except sqlite3.OperationalError as error:
                failure = OSError(None, str(error))
        if failure:
            raise failure

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn SQLite's errors into StoreErrors. Once damage is seen, every later use fails too."""
        if self._damage:
            raise self._damage.with_traceback(None)
        try:
            yield
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            kind = {sqlite3.SQLITE_BUSY: StoreBusy, sqlite3.SQLITE_ERROR: QueryFailed}.get(
                code, StoreError
            )
            raise kind(f"the store {self.path} cannot be used: {error}") from None
        except OSError as error:
            raise StoreError(f"the store {self.path} cannot be used: {error.strerror}") from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            self._damage = self._unusable(f"is damaged ({error})", "restore a backup")
            raise self._damage from None

    def _unusable(self, reason: str, cure: str) -> StoreUnusable:
        return StoreUnusable(f"the store {self.path} {reason} and was left untouched; {cure}")

    def _open(self) -> Database:
        if not self.path.exists():
            create_file(self.path, PRIVATE)  # It holds password hashes and the daily secret.
        if not self.path.is_file():
            raise self._unusable("is not an ordinary file", "move it away")
        if 0 < self.path.stat().st_size < _SMALLEST_PAGE_BYTES:  # SQLite may take it for empty
            raise sqlite3.DatabaseError("it is too short")
        db = sqlite3.connect(
            self.path, timeout=self._busy_seconds, isolation_level=None, check_same_thread=False
        )
        try:
            db.execute("PRAGMA foreign_keys = ON")
            with _transaction(db, write=False):
                outdated = self._version(db) < len(MIGRATIONS)
                if outdated or self.path.stat().st_size <= _ALWAYS_CHECKED_BYTES:
                    _refuse(damage.in_pages(db))
            if outdated:
                self._migrate(db)
        except UnicodeDecodeError:  # SQLite's complaint quoted the damaged bytes
            db.close()
            raise sqlite3.DatabaseError("its schema is unreadable") from None
        except BaseException:
            db.close()
            raise
        self._db = db
        return db

    def _version(self, db: Database) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if self._db is None:
            maker = db.execute("PRAGMA application_id").fetchone()[0]
            used = maker or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()
            if used and not (maker == APPLICATION_ID and version > 0):
                raise self._unusable("is not Rampdoor's", "move it away")
        if version > len(MIGRATIONS):
            raise self._unusable(f"is from a newer release (format {version})", "upgrade Rampdoor")
        return version

    def _migrate(self, db: Database) -> None:
        with _transaction(db, write=True):
            # The version is read again under the lock, because another node may have just migrated.
            for step in MIGRATIONS[self._version(db) :]:
                for statement in step.split(";\n"):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


class BlankStore(Store):
    """Stands in for a store that does not exist yet, so that looking at it makes nothing."""

    def _open(self) -> Database:
        db = sqlite3.connect(":memory:", isolation_level=None)
        self._migrate(db)
        self._db = db
        return db


@contextmanager
def _transaction(db: Database, write: bool) -> Iterator[None]:
    # IMMEDIATE takes the write lock now; upgrading a read lock later could deadlock two nodes.
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def _refuse(damage_found: str | None) -> None:
    if damage_found:
        raise sqlite3.DatabaseError(damage_found)


def mark_bulletins_stale(db: Database) -> None:
    """This commits with the change, so a crash cannot leave old bulletins looking current."""
    db.execute("UPDATE meta SET value = '' WHERE key = 'published'")
