"""Writing a backup: the store alone, or a ZIP file with the settings, zone, art and host keys."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from shutil import copyfileobj
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import Access, create_file, replacing
from door.store import damage
from door.store.copies import copy_of
from door.store.damage import Progress, no_progress
from door.store.data_folder import HOST_KEY_FILES, DataFolder
from door.store.database import Store


def is_zip_name(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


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
    store: Store, target: Path, others: Sequence[Path] = (), progress: Progress = no_progress
) -> None:
    """Check the store, and replace `target` once the copy is whole. A .zip name makes a ZIP."""
    try:
        with replacing(target, Access.OWNER) as draft:
            if is_zip_name(target):
                _write_zip(store, others, draft, progress)
            else:
                _write_store(store, draft, progress)
            flush(draft)
    except OSError as error:
        raise RampdoorError(f"cannot write {target}: {error.strerror}") from None


def _write_store(store: Store, draft: Path, progress: Progress) -> None:
    with copy_of(store) as copy:
        damage.check_copy(copy, progress)
        progress("Writing the backup", 0)
        try:
            # VACUUM leaves out the free pages, where deleted players may linger.
            copy.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft.absolute()),))
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error)) from None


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
