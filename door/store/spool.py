"""Writes that a process had to leave undone, kept in files until the store takes them."""

import os
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from door.board.files import Access, create_folder, read_small_file, replacing
from door.board.log import log
from door.store.database import Database, QueryFailed, Store, StoreError, WriteRefused
from door.store.job import Job, JobKind

_MAX_FILE_BYTES = 32 * 1024 * 1024


def folder_of(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, jobs: list[Job[Any]]) -> None:
    """The files' names keep the writes in order, since initials must follow their game."""
    from door.store import spool_format  # A door does not need this for its first screen.

    stamp = f"{time.time_ns()}-{os.getpid()}"
    for place, job in enumerate(jobs):
        path, what = folder_of(store) / f"{stamp}-{place:06}.json", spool_format.describe(job)
        try:
            # If the data folder has been moved, it is made again, so that nothing is lost.
            create_folder(path.parent)
            # The file is not public, because a game's seed gives its deal away.
            with replacing(path, Access.SHARED) as draft:
                draft.write_text(spool_format.encode(job))
            log.warning("The store did not take a write (%s) in time; it waits in %s", what, path)
        except OSError as error:
            log.critical("A write could not be stored (%s): %s", what, error)


def waiting_files(store: Store) -> list[Path]:
    try:
        names = sorted(os.listdir(folder_of(store)))
    except OSError:
        return []
    return [folder_of(store) / name for name in names if name.endswith(".json")]


def collect(store: Store) -> bool:
    """Apply the waiting writes, and return whether there were any.

    It raises the store's errors, but never an error that is only one file's.
    """
    applied = False
    for path in waiting_files(store):
        try:
            applied |= _collect(store, path)
        except FileNotFoundError:
            pass  # Another node has just collected it.
        except OSError as error:
            _warn_once(f"This user cannot clear {path} away: {error.strerror}")
    return applied


@lru_cache(maxsize=256)
def _warn_once(message: str) -> None:
    log.warning("%s", message)


def _collect(store: Store, path: Path) -> bool:
    # Late for a door's first screen, and outside the `try` so that failing is not damage.
    from door.store.spool_format import decode, describe

    try:
        content = read_small_file(path, _MAX_FILE_BYTES)
        job = Job(JobKind.KEEP, *decode(content))
        applied = _apply(store, path, content, job, describe(job))
    except (FileNotFoundError, PermissionError):
        raise
    except Exception as error:
        if isinstance(error, StoreError) and not isinstance(error, QueryFailed):
            raise
        path.replace(path.with_suffix(".damaged"))
        log.error("Set %s aside, as it is damaged: %s", path, error)
        return False
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        _warn_once(f"{path} has been applied, but this user cannot delete it: {error.strerror}")
    return applied


def _apply(store: Store, path: Path, content: bytes, job: Job[object], what: str) -> bool:
    """A file must be applied only once. A second time would overwrite newer data.

    So the store notes each file in the transaction that applies it, and keeps the note until the
    file has gone.
    """
    from hashlib import sha256  # A door does not need this for its first screen.

    note = path.name, sha256(content).hexdigest()
    with store.transaction(write=True) as db:
        is_noted = db.execute("SELECT 1 FROM collected WHERE (name, digest) = (?, ?)", note)
        if is_noted.fetchone() or not path.exists():
            return False
        _forget_deleted_files(db, path.parent)
        db.execute("INSERT OR REPLACE INTO collected VALUES (?, ?)", note)
        try:
            job.run(db)
        except WriteRefused as refusal:
            log.warning("The write in %s (%s) was refused: %s", path, what, refusal)
    return True


def _forget_deleted_files(db: Database, folder: Path) -> None:
    for (name,) in db.execute("SELECT name FROM collected").fetchall():
        if not os.path.lexists(folder / name):
            db.execute("DELETE FROM collected WHERE name = ?", (name,))
