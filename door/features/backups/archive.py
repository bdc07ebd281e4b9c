"""One ZIP file that holds the store, the settings, the time zone, the art and the SSH host keys."""

import os
from pathlib import Path
from shutil import copyfileobj
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import Access, create_file
from door.console.output import warn
from door.store.backup import back_up
from door.store.data_folder import HOST_KEY_FILES, DataFolder
from door.store.database import Store
from door.store.flushing import flushing
from door.store.slices import Progress


def files_beside_store(folder: DataFolder) -> list[Path]:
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


def write_archive(store: Store, others: list[Path], destination: Path, progress: Progress) -> None:
    """Fill the empty file at `destination`. An OSError means that the fault is that file's."""
    # The name is always the same, so a copy that a killed process left is cleared away.
    store_copy = destination.with_name(f"{destination.name}.db")
    store_copy.unlink(missing_ok=True)
    try:
        create_file(store_copy, Access.OWNER)
        with destination.open("r+b") as file:
            with ZipFile(file, "w") as archive:
                # These go first, so that an unreadable one is found before the long work.
                for path in others:
                    with _open_source(path) as source:
                        _add(archive, path, source)
                back_up(store, store_copy, progress)
                progress("Compressing the copy", 0)
                with store_copy.open("rb") as source, flushing(file):
                    _add(archive, store.path, source)
            file.flush()
            os.fsync(file.fileno())
    finally:
        store_copy.unlink(missing_ok=True)


def _open_source(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise RampdoorError(f"cannot read {path}: {error.strerror}") from None


def _add(archive: ZipFile, original: Path, content: BinaryIO) -> None:
    """The entry has the original's permissions, so that a restored file is as private as it was."""
    entry = ZipInfo.from_file(original, original.name, strict_timestamps=False)
    entry.compress_type = ZIP_DEFLATED
    with archive.open(entry, "w") as packed:
        copyfileobj(content, packed)
