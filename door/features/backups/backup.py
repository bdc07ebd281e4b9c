"""Writing a backup: the store alone, or a ZIP file with the settings, zone, art and host keys."""

import os
import sqlite3
import stat
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import Access, create_file, replacing
from door.store import damage
from door.store.damage import Progress, no_progress
from door.store.data_folder import HOST_KEY_FILES, LOG_NAME, STORE_NAME, DataFolder
from door.store.database import Store

# zipfile raises the last two for a password and for a compression that it lacks.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)
_SECRET = "SELECT value FROM meta WHERE key = 'secret'"


def is_zip_name(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_zip(file: BinaryIO) -> bool:
    """Judged by its content, since release 2.0 could write a plain backup under a .zip name."""
    start = file.read(2)
    file.seek(0)
    return start == b"PK"


def unused_name(folder: Path, occasion: str, now: float) -> Path:
    stem = f"{occasion}-{time_zone.local(now):%Y-%m-%d-%H%M%S}"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(folder / f"{each}.db" for each in stems if not any(folder.glob(f"{each}.*")))


def is_backup_of(store: Store, path: Path) -> bool:
    """Whether the file is an older backup of this very store, which a new one may replace.

    A store that was begun afresh, perhaps by accident, has another secret.
    """
    if path.name == STORE_NAME and path.with_name(LOG_NAME).exists():
        return False  # It is in use in another data folder.
    with store.transaction(write=False) as db:
        secret: object = db.execute(_SECRET).fetchone()
    try:
        with path.open("rb") as file:
            if not is_zip(file):
                return _secret_in(path) == secret
            with ZipFile(file) as archive, TemporaryDirectory(dir=path.parent) as folder:
                return _secret_in(Path(archive.extract(STORE_NAME, folder))) == secret
    except (OSError, KeyError, ValueError, sqlite3.Error, *ZIP_ERRORS):
        return False


def access_for(store: Path) -> Access:
    """Those in backups/ are for everybody who shares the store, since any may have to restore."""
    with suppress(OSError):
        if store.stat().st_mode & stat.S_IWGRP:
            return Access.SHARED
    return Access.OWNER


def _secret_in(path: Path) -> object:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(_SECRET).fetchone()


def files_beside_store(folder: DataFolder, warn: Callable[[str], object]) -> list[Path]:
    """What a ZIP file holds besides the store. `warn` is told of each file that is left out."""
    names = (folder.settings_path.name, time_zone.FILE_NAME, *sorted(folder.art_file_names()))
    host_keys, files = HOST_KEY_FILES.values(), []
    for path in (folder.path / name for name in (*names, *host_keys)):
        if path.name in host_keys and path.is_file() and not os.access(path, os.R_OK):
            # Several users may share the folder, but only the server's user can read its keys.
            warn(f"leaving out {path}, which this user may not read")
        elif path.is_file():
            files.append(path)
        elif os.path.lexists(path):
            warn(f"leaving out {path}, which is not an ordinary file")
    return files


def back_up(
    store: Store,
    target: Path,
    others: Sequence[Path] = (),
    progress: Progress = no_progress,
    access: Access = Access.OWNER,
) -> None:
    """Check the store, and replace `target` once the copy is whole. A .zip name makes a ZIP."""
    try:
        with replacing(target, access) as draft:
            if is_zip_name(target):
                _write_zip(store, others, draft, progress)
            else:
                _write_store(store, draft, progress)
            flush(draft)
    except OSError as error:
        raise RampdoorError(f"cannot write {target}: {error.strerror}") from None


def _write_store(store: Store, draft: Path, progress: Progress) -> None:
    progress("Copying the store", 0)
    store.vacuum_into(draft)
    with store.translating_errors():
        damage.check_file(draft, progress)


def _write_zip(store: Store, others: Sequence[Path], draft: Path, progress: Progress) -> None:
    # The name is always the same, so a copy that a killed process left is cleared away.
    plain = draft.with_name(f"{draft.name}.db")
    plain.unlink(missing_ok=True)
    try:
        create_file(plain, Access.OWNER)
        with ZipFile(draft, "w") as archive:
            # An unreadable file is found before the long work.
            for path in others:
                add_to_zip(archive, path, path)
            _write_store(store, plain, progress)
            add_to_zip(archive, store.path, plain)
    finally:
        plain.unlink(missing_ok=True)


def add_to_zip(archive: ZipFile, original: Path, content: Path) -> None:
    """The entry has the original's permissions, so that a restored file is as private as it was."""
    entry = ZipInfo.from_file(original, original.name, strict_timestamps=False)
    entry.compress_type = ZIP_DEFLATED
    with _open_source(content) as source, archive.open(entry, "w") as packed:
        copyfileobj(source, packed)


def _open_source(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise RampdoorError(f"cannot read {path}: {error.strerror}") from None


def flush(path: Path) -> None:
    """Make sure that a file is on the disk before what it stands in for is given up."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
