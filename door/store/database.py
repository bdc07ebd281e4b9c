"""Opening the store, bringing its format up to date, and transactions."""

import os
import sqlite3
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import Access, create_file
from door.board.log import log
from door.store.schema import APPLICATION_ID, MIGRATIONS

Database = sqlite3.Connection
BACKUPS_NAME = "backups"  # The folder beside the store.

# SQLite checks every page of a store of this size in a few milliseconds. A door's launch cannot
# wait longer, and nor can the other nodes, which are locked out meanwhile.
_SMALL_STORE_BYTES = 2 * 1024 * 1024
_SMALLEST_PAGE_BYTES = 512
_COMMIT_SECONDS = 0.5  # Ample for a node to finish a write that it has begun.
LOCK_WAIT_SECONDS = 10.0  # For the sysop's commands. A call waits far less.


class StoreError(RampdoorError):
    """The store cannot be used just now: it is locked, or the disk is full or failing."""


class StoreBusy(StoreError):
    """Another process holds the lock."""


class StoreUnusable(StoreError):
    """It is damaged, or not ours to write. Trying again will not help."""

    def __init__(self, path: Path, reason: str, cure: str) -> None:
        super().__init__(f"the store {path} {reason} and was left untouched; {cure}")
        self.reason = reason


class QueryFailed(StoreError):
    """One statement, or a value that it read, is at fault. The rest of the store may be sound."""


class Store:
    """One connection, used by one thread at a time. It opens on first use."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._busy_seconds = LOCK_WAIT_SECONDS
        self._db: Database | None = None
        self._file: os.stat_result | None = None  # As it was when last used.
        self._damage: StoreUnusable | None = None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Database]:
        with self.translating_errors():
            db = self._connection()
            with _transaction(db, write):
                # A newer release may have migrated the store since it was opened.
                self._version(db)
                if write:
                    self._share_journal()
                yield db

    def wait_for_locks(self, seconds: float) -> None:
        if self._db and seconds != self._busy_seconds:
            self._db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")
        self._busy_seconds = seconds

    def check(self) -> None:
        """Open it, and raise if that shows it to be unusable. `damage.check` looks further."""
        with self.transaction(write=False):
            pass

    def why_it_seems_lost(self) -> str | None:
        """Ask only while it is missing or empty, as a new board's is too."""
        backups = self.path.with_name(BACKUPS_NAME)
        if not any(backups.glob("*.*")):
            return None
        return (
            f"the store is missing or empty, although {backups} has backups; "
            "rampdoor restore puts one back"
        )

    def vacuum_into(self, empty_file: Path) -> None:
        """Copy it without its free pages. An OSError means that the fault is that file's."""
        self.check()
        with (
            self.translating_errors(),
            closing(sqlite3.connect(self.path, LOCK_WAIT_SECONDS)) as db,
        ):
            db.execute("PRAGMA synchronous = OFF")  # Writers must not wait for the copy's disk.
            try:
                db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(empty_file.absolute()),))
            except sqlite3.IntegrityError as error:
                raise sqlite3.DatabaseError(error) from None
            except sqlite3.OperationalError as error:
                if is_out_of_room(error):
                    raise OSError(None, str(error)) from None
                raise

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn SQLite's errors into StoreErrors. Damage is remembered until the file changes."""
        try:
            yield
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            kind = {sqlite3.SQLITE_BUSY: StoreBusy, sqlite3.SQLITE_ERROR: QueryFailed}.get(
                code, StoreError
            )
            raise kind(f"the store {self.path} cannot be used: {error}") from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            self._damage = StoreUnusable(
                self.path, f"is damaged ({error})", "restore a backup with rampdoor restore"
            )
            raise self._damage from None

    def _share_journal(self) -> None:
        share_journal(self.path)

    def _connection(self) -> Database:
        try:
            file = self._find_file()
        except OSError as error:
            raise StoreError(f"the store {self.path} cannot be used: {error.strerror}") from None
        if self._file and not os.path.samestat(file, self._file):
            # The two files share one journal's name, so even a read of ours could damage either.
            raise StoreError(
                f"another file has taken the place of the store {self.path}; restart, and another "
                "time use rampdoor restore"
            )
        if self._damage and self._file and file.st_mtime_ns != self._file.st_mtime_ns:
            self.close()  # A backup may have been restored into it.
            self._damage = None
        self._file = file
        if self._damage:
            raise self._damage.with_traceback(None)
        return self._db or self._open(file)

    def _find_file(self) -> os.stat_result:
        try:
            return self.path.stat()
        except FileNotFoundError:
            if self._file:
                # Starting an empty store here would split the scores between two.
                raise StoreError(
                    f"the store {self.path} has been moved or deleted; put it back, or restart"
                ) from None
        # It is not public, because it holds password hashes and the daily secret.
        if create_file(Path(os.path.realpath(self.path)), Access.SHARED):
            log.info("Made a new, empty store at %s", self.path)
        return self.path.stat()

    def _open(self, file: os.stat_result) -> Database:
        if not stat.S_ISREG(file.st_mode):
            raise StoreUnusable(self.path, "is not an ordinary file", "move it away")
        if 0 < file.st_size < _SMALLEST_PAGE_BYTES:  # SQLite might take it for an empty store.
            raise sqlite3.DatabaseError("it is too short")
        journal = f"{self.path}-journal"
        if _is_other_than_a_file(journal):
            # SQLite would wait for ever to open a named pipe.
            raise StoreUnusable(
                self.path, f"has something other than a file at {journal}", "move that away"
            )
        if file.st_ctime_ns > file.st_mtime_ns:
            # It may just have been renamed over the store. SQLite would take the journal of a node
            # that is still writing to the old file, and roll it back into this one.
            _wait_until_gone(journal)
        db = sqlite3.connect(
            self.path, timeout=self._busy_seconds, isolation_level=None, check_same_thread=False
        )
        try:
            db.execute("PRAGMA foreign_keys = ON")
            with _transaction(db, write=False):
                outdated = self._version(db) < len(MIGRATIONS)
                if outdated or file.st_size <= _SMALL_STORE_BYTES:
                    check_pages(db, "quick_check")
            if outdated:
                self._migrate(db)
        except UnicodeDecodeError:  # SQLite's complaint quoted the damaged bytes.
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
                raise StoreUnusable(self.path, "is not Rampdoor's", "move it away")
        if version > len(MIGRATIONS):
            raise StoreUnusable(
                self.path, f"is from a newer release (format {version})", "upgrade Rampdoor"
            )
        return version

    def _migrate(self, db: Database) -> None:
        with _transaction(db, write=True):
            self._share_journal()
            # The version is read again under the lock, because another node may have just migrated.
            steps = MIGRATIONS[self._version(db) :]
            if steps == MIGRATIONS and (loss := self.why_it_seems_lost()):
                log.warning("A new store has been begun, since %s", loss)
            for step in steps:
                for statement in step.split(";\n"):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


class BlankStore(Store):
    """Stands in for a store that does not exist yet, so that looking at it makes nothing."""

    def _connection(self) -> Database:
        if self._db is None:
            db = sqlite3.connect(":memory:", isolation_level=None)
            self._migrate(db)
            self._db = db
        return self._db

    def _share_journal(self) -> None:
        pass

    def why_it_seems_lost(self) -> None:
        """Nothing is begun in its place."""


def share_journal(store: Path) -> None:
    """Make the journal in the store's group. Call it with the write lock held.

    SQLite would give it this user's own group. If this process were then killed in mid-write, the
    store's other users could not roll the write back, and so could not open the store.
    """
    if sys.platform != "win32" and os.geteuid():  # For root, SQLite copies the store's owners.
        with suppress(OSError):  # SQLite reports whatever matters.
            status, journal = store.stat(), Path(f"{os.path.realpath(store)}-journal")
            if status.st_gid == os.getegid() or not status.st_mode & stat.S_IWGRP:
                return
            # An empty one is no journal to SQLite. Its maker wrote nothing, or was killed here.
            if journal.exists() and not journal.stat().st_size:
                journal.unlink()
            descriptor = os.open(journal, os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o660)
            try:
                os.fchown(descriptor, -1, status.st_gid)
                os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
            finally:
                os.close(descriptor)


def _wait_until_gone(journal: str) -> None:
    deadline = time.monotonic() + _COMMIT_SECONDS
    with suppress(OSError):
        while os.path.getsize(journal) and time.monotonic() < deadline:
            time.sleep(0.005)


def _is_other_than_a_file(path: str) -> bool:
    # Look only once, because another node's journal comes and goes with every write.
    try:
        return not stat.S_ISREG(os.stat(path).st_mode)
    except OSError:
        return False


@contextmanager
def _transaction(db: Database, write: bool) -> Iterator[None]:
    # IMMEDIATE takes the write lock now. Upgrading a read lock later could deadlock two nodes.
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def is_out_of_room(error: sqlite3.OperationalError) -> bool:
    """Whether a file could not be made or written, which in a read means one besides the store."""
    codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR_WRITE)
    return getattr(error, "sqlite_errorcode", None) in codes


def check_pages(db: Database, pragma: str) -> None:
    verdict: str = db.execute(f"PRAGMA {pragma}(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def get_meta(db: Database, key: str) -> str:
    """A fact about the whole store. One that has not been set is empty."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else ""


def set_meta(db: Database, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def delete_meta(db: Database, key: str) -> None:
    db.execute("DELETE FROM meta WHERE key = ?", (key,))


def mark_bulletins_stale(db: Database) -> None:
    """Commits with the change, so a crash cannot leave old bulletins looking current."""
    db.execute("UPDATE meta SET value = '' WHERE key = 'published'")


class Reason(Enum):
    NEWER_CALL = "a newer call has taken the game over"
    BANNED = "the player is banned"
    DELETED = "the player has been deleted"


class WriteRefused(Exception):
    """The write is not allowed, so trying it again will not help."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason
