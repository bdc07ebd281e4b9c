"""Putting a backup back, while any number of nodes have the store open.

The backup is written into the live file through SQLite, under its lock. Renaming a file over the
store would leave two files sharing one journal, and either could be damaged.
"""

import os
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from shutil import copyfile, copyfileobj, rmtree
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile, ZipInfo

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import Access, create_file, create_folder, replacing
from door.board.owner import reading_named
from door.features.backups.backup import (
    ZIP_ERRORS,
    access_for,
    add_to_zip,
    flush,
    is_zip,
    unused_name,
)
from door.features.backups.carrying import carry_over
from door.features.players import grants
from door.store import damage
from door.store.data_folder import HOST_KEY_FILES, SETTINGS_NAME, STORE_NAME
from door.store.database import (
    BACKUPS_NAME,
    LOCK_WAIT_SECONDS,
    Database,
    Store,
    StoreError,
    StoreUnusable,
    mark_bulletins_stale,
    share_journal,
)
from door.store.schema import APPLICATION_ID

_UNPACKING, _LEFT_OVER_SECONDS = ".restoring-", 24 * 3600


class Unpacked(NamedTuple):
    """A sound backup, unpacked into a temporary folder and brought up to this release's format."""

    store: Store
    files: list[Path]  # The settings, zone, art and host keys of a ZIP file.
    had_grants: bool  # Of the desk. They are not restored.
    players: int
    games: int
    last_game: str | None  # A date.


@contextmanager
def unpacked(path: Path, data: Path) -> Iterator[Unpacked]:
    """Refuse a file that is not a sound backup. Neither it nor the data folder is changed."""
    if os.path.realpath(path) == os.path.realpath(data / STORE_NAME):
        raise RampdoorError(f"cannot restore {path}: it is the store itself")
    clear_leftovers(data)
    # The system's temporary folder may be too small, or in memory.
    place = next(folder for folder in (data, *data.parents) if folder.is_dir())
    with (
        TemporaryDirectory(prefix=_UNPACKING, dir=place) as temporary,
        closing(Store(Path(temporary, STORE_NAME))) as store,
    ):
        try:
            with _open(path) as source:
                files = _unpack(source, Path(temporary))
            with store.transaction(write=True) as db:
                damage.check_copy(db)
                mark_bulletins_stale(db)
                # It may hold a grant, a password or a key that has been taken away since.
                had_grants = grants.revoke_all(db)
                counts = db.execute(
                    "SELECT (SELECT count(*) FROM players), count(finished), max(date) FROM games"
                ).fetchone()
        except StoreUnusable as error:
            raise RampdoorError(f"cannot restore {path}: it {error.reason}") from None
        except StoreError as error:
            raise RampdoorError(f"cannot restore {path}: {error}") from None
        except ZIP_ERRORS as error:
            raise RampdoorError(f"cannot restore {path}: it cannot be unpacked ({error})") from None
        except OSError as error:
            raise RampdoorError(f"cannot restore {path}: {error.strerror}") from None
        yield Unpacked(store, files, had_grants, *counts)


def clear_leftovers(data: Path) -> None:
    """A killed restore leaves its folder behind. A recent one may be waiting for its answer."""
    for folder in data.glob(f"{_UNPACKING}*"):
        with suppress(OSError):
            if time.time() - folder.lstat().st_mtime > _LEFT_OVER_SECONDS:
                rmtree(folder)


def _open(path: Path) -> BinaryIO:
    with reading_named(path):
        if path.exists() and not path.is_file():
            raise OSError(None, "it is not an ordinary file")
        if os.path.exists(journal := f"{path}-journal") and os.path.getsize(journal):
            raise OSError(None, f"it was left in mid-write, as {journal} shows")
        return path.open("rb")


def _unpack(source: BinaryIO, folder: Path) -> list[Path]:
    store = folder / STORE_NAME
    if is_zip(source):
        with ZipFile(source) as archive:
            for entry in filter(_is_ours, archive.infolist()):
                os.chmod(archive.extract(entry, folder), _mode(entry))
    else:
        with store.open("wb") as copy:
            copyfileobj(source, copy)
    # A file that is missing or empty would be opened as a new store.
    if not _has_our_mark(store):
        raise OSError(None, "it is not a backup of Rampdoor's")
    return sorted(set(folder.iterdir()) - {store})


def _has_our_mark(store: Path) -> bool:
    with suppress(FileNotFoundError), store.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)
    return False


def _is_ours(entry: ZipInfo) -> bool:
    name = entry.filename
    if name in (STORE_NAME, SETTINGS_NAME, time_zone.FILE_NAME, *HOST_KEY_FILES.values()):
        return True
    return name.lower().endswith(".ans") and Path(name).name == name


def _mode(entry: ZipInfo) -> int:
    """As the file was, but never open to everybody's writing, as Windows marks every file."""
    if entry.filename in HOST_KEY_FILES.values():
        return 0o600
    return entry.external_attr >> 16 & 0o664 | 0o600


def put_back(backup: Unpacked, data: Path, now: float) -> tuple[Path | None, list[str]]:
    """Return the file that keeps what was replaced, if anything was, and what was carried over.

    Afterwards, open the data folder afresh, collect the spool and rewrite the bulletins.
    """
    replaced = [data / file.name for file in backup.files if (data / file.name).is_file()]
    live = Path(os.path.realpath(data / STORE_NAME))
    create_folder(data / BACKUPS_NAME)
    kept = unused_name(data / BACKUPS_NAME, "before-restore", now)
    with ExitStack() as drafts:
        # All that might fail is tried before the store is touched. The drafts are put in last.
        for file in backup.files:
            place = Path(os.path.realpath(data / file.name))
            if place.exists() and not place.is_file():
                raise RampdoorError(f"cannot replace {place}: it is not an ordinary file")
            draft = drafts.enter_context(replacing(place, Access.OWNER))
            copyfile(file, draft)
            with suppress(OSError):  # Some file systems have no modes.
                draft.chmod(file.stat().st_mode)
        if not replaced:
            carried = _replace_store(backup.store, live, kept, now)
            return kept if kept.exists() else None, carried
        draft = drafts.enter_context(replacing(kept.with_suffix(".zip"), access_for(live)))
        with ZipFile(draft, "w") as archive:
            for path in replaced:
                add_to_zip(archive, path, path)
            carried = _replace_store(backup.store, live, kept, now)
            if kept.exists():
                add_to_zip(archive, data / STORE_NAME, kept)
        flush(draft)
    kept.unlink(missing_ok=True)
    return kept.with_suffix(".zip"), carried


def _replace_store(source: Store, live: Path, kept: Path, now: float) -> list[str]:
    if live.exists() and not live.is_file():
        raise RampdoorError(f"cannot replace {live}: it is not an ordinary file")
    create_file(live, Access.SHARED)
    with Store(live).translating_errors():
        try:
            db = _locked(live)
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError):
                raise
            db = _emptied(live, kept)
        with closing(db):
            if db.execute("PRAGMA page_count").fetchone()[0] > 1:
                _keep(db, kept, access_for(live))
            else:
                # In an empty file this count begins again. A node that met the one that it knew
                # would look for each table where it was before.
                db.execute(f"PRAGMA schema_version = {random.randrange(1 << 30)}")
            _carry_ids_over(db, source)
            carried = carry_over(kept, source, now) if kept.exists() else []
            with source.transaction(write=False) as backup:
                backup.backup(db)
    if kept.exists():
        flush(kept)
    return carried


def _locked(live: Path) -> Database:
    """It holds the lock until it is closed, so no write falls between keeping and replacing."""
    db = sqlite3.connect(live, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    try:
        db.execute("BEGIN EXCLUSIVE")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        share_journal(live)
        db.execute("SELECT * FROM sqlite_master").fetchall()
        db.commit()
    except BaseException as error:
        db.close()
        if isinstance(error, UnicodeDecodeError):  # SQLite's complaint quoted the damaged bytes.
            raise sqlite3.DatabaseError from None
        raise
    return db


def _emptied(live: Path, kept: Path) -> Database:
    """SQLite will not write into a file that it cannot open, so no node is writing to it either."""
    with replacing(kept, access_for(live)) as draft:
        copyfile(live, draft)
        flush(draft)
    os.truncate(live, 0)
    return _locked(live)


def _keep(db: Database, kept: Path, access: Access) -> None:
    """Page for page and unchecked, since a damaged store may still hold what the backup lacks."""
    with replacing(kept, access) as draft, closing(sqlite3.connect(draft)) as copy:
        try:
            copy.execute("PRAGMA synchronous = OFF")  # It is flushed once the lock is given up.
            db.backup(copy)
        except sqlite3.OperationalError as error:
            raise RampdoorError(f"cannot keep the store as {kept}: {error}") from None


def _carry_ids_over(live: Database, source: Store) -> None:
    """Links, live calls and a league's hub know games and players by IDs, so none is used twice."""
    try:
        highest = live.execute(
            "SELECT name, seq FROM sqlite_sequence WHERE seq BETWEEN 1 AND 1e12"
        ).fetchall()
    except sqlite3.DatabaseError:  # The store is empty or damaged.
        return
    with source.transaction(write=True) as db:
        own = dict(db.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, last in highest:
            if last > own.get(name, 0):
                db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
                db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))
