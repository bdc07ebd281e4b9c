"""The backups in the data folder's backups/."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from door.features.backups.backup import FOLDER_NAME
from door.store.data_folder import DataFolder


class Backup(NamedTuple):
    path: Path
    time: float


def last_backup(folder: DataFolder) -> Backup | None:
    """The newest that Rampdoor named there, at night or for `rampdoor backup`."""
    found = []
    for pattern in ("nightly-????-??-??.zip", "rampdoor-????-??-??.*"):
        with suppress(OSError):
            paths = (folder.path / FOLDER_NAME).glob(pattern)
            found += [Backup(path, path.stat().st_mtime) for path in paths]
    return max(found, key=lambda backup: backup.time, default=None)
