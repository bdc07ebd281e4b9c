"""The nightly backups in the data folder's backups/, and which of them are kept.

Each carries a label in its ZIP comment. A file without one is the sysop's, whatever its name.
"""

import hashlib
import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import create_folder
from door.board.log import log
from door.features.backups.backup import (
    ZIP_ERRORS,
    access_for,
    back_up,
    files_beside_store,
    flush,
)
from door.store.data_folder import DataFolder
from door.store.database import BACKUPS_NAME, Database, get_meta

_NAMES = "nightly-????-??-??*.zip"
_LABEL = "Rampdoor's nightly backup {} of {}, from store {}: {} players, {} games"
_LABEL_PATTERN = _LABEL.format(r"(\d+)", r"(\S+)", r"(\w+)", r"(\d+)", r"(\d+)")
_LONGEST_GAP_DAYS = 31


class Backup(NamedTuple):
    path: Path
    time: float


class _Label(NamedTuple):
    number: int  # It gives their order, which dates from a wrong clock would not.
    day: date
    store: str  # A store that was begun afresh, perhaps by accident, has another.
    players: int
    games: int


def last_backup(folder: DataFolder) -> Backup | None:
    """The newest that Rampdoor named there, at night or for `rampdoor backup`."""
    with folder.store.transaction(write=False) as db:
        store = _fingerprint(db)
    others = {path for path, label in _labelled(folder) if label.store != store}
    found = []
    for pattern in (_NAMES, "rampdoor-????-??-??.*"):
        for path in set(_files(folder, pattern)) - others:
            with suppress(OSError):
                found.append(Backup(path, path.stat().st_mtime))
    return max(found, key=lambda backup: backup.time, default=None)


def back_up_tonight(folder: DataFolder, now: float) -> str:
    """Make the day's backup and delete the oldest, and say so. One process at a time may do it."""
    if not (kept := folder.settings.backups_kept):
        return "Made no backup, since backups_kept is 0"
    label = _read_store(folder, time_zone.day_of(now))
    earlier = [(path, each) for path, each in _labelled(folder) if each.store == label.store]
    for path, each in earlier:
        if each.day == label.day:
            return f"Today's backup is already in {path}"
    previous = earlier[-1][1] if earlier else label
    try:
        made = _write(folder, label._replace(number=previous.number + 1))
    except OSError as error:
        raise RampdoorError(f"cannot write in {folder.path / BACKUPS_NAME}: {error}") from None
    # After a jump of the clock, nothing goes until a later night has borne the date out.
    if 0 < (label.day - previous.day).days <= _LONGEST_GAP_DAYS:
        for path, each in earlier[: max(0, len(earlier) + 1 - kept)]:
            _delete_unless_precious(path, each, label)
    return f"Backed up to {made}"


def _read_store(folder: DataFolder, day: date) -> _Label:
    with folder.store.transaction(write=False) as db:
        players, games = db.execute(
            "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM games)"
        ).fetchone()
        return _Label(0, day, _fingerprint(db), players, games)


def _fingerprint(db: Database) -> str:
    return hashlib.sha256(f"backup {get_meta(db, 'secret')}".encode()).hexdigest()[:12]


def _files(folder: DataFolder, pattern: str) -> list[Path]:
    with suppress(OSError):
        return [path for path in (folder.path / BACKUPS_NAME).glob(pattern) if path.is_file()]
    return []


def _labelled(folder: DataFolder) -> list[tuple[Path, _Label]]:
    """Oldest first. One that the sysop has copied or renamed is theirs."""
    found = []
    for path in _files(folder, _NAMES):
        with suppress(OSError, ValueError, *ZIP_ERRORS), ZipFile(path) as archive:
            if parts := re.fullmatch(_LABEL_PATTERN, archive.comment.decode()):
                number, day, store, players, games = parts.groups()
                label = _Label(
                    int(number), date.fromisoformat(day), store, int(players), int(games)
                )
                if re.fullmatch(rf"nightly-{day}(\+\d+)?", path.stem):
                    found.append((path, label))
    return sorted(found, key=lambda pair: pair[1])


def _write(folder: DataFolder, label: _Label) -> Path:
    place = folder.path / BACKUPS_NAME
    create_folder(place)
    # The name is always the same, so a draft that a killed process left is cleared away.
    draft = place / ".nightly.zip"
    try:
        others = files_beside_store(folder, lambda words: log.warning("nightly: %s", words))
        back_up(folder.store, draft, others, access=access_for(folder.store.path))
        with ZipFile(draft, "a") as archive:
            archive.comment = _LABEL.format(*label).encode()
        flush(draft)
        paths = (place / f"nightly-{label.day}{f'+{n}' if n else ''}.zip" for n in count())
        return draft.rename(next(path for path in paths if not os.path.lexists(path)))
    finally:
        draft.unlink(missing_ok=True)


def _delete_unless_precious(path: Path, old: _Label, new: _Label) -> None:
    if old.games > 2 * new.games or old.players > 2 * new.players:
        log.info("nightly: keeping %s, since the store has lost over half of what it holds", path)
        return
    try:
        path.unlink()
    except OSError as error:
        log.warning("nightly: cannot delete %s: %s", path, error.strerror)
