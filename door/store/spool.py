"""Writes that a process had to leave undone, kept in files until the store takes them.

Each file is a JSON list of the write's name and then its arguments. Later releases must read these
files, so a write may gain arguments only at the end, with defaults.
"""

import inspect
import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from door.board.files import Access, create_folder, read_small_file, replacing
from door.board.log import log
from door.board.names import Identity
from door.board.options import Options
from door.store import games, players, races, saves
from door.store.damage import LATEST_TIME
from door.store.database import Database, QueryFailed, Store, StoreError, WriteRefused
from door.store.games import Snapshot
from door.store.job import Job, JobKind
from door.store.players import PlayerId, PlayerRef
from games.protocol import Start
from games.record import DamagedRecord, Record, is_loaded
from games.spec import NAME_PATTERN
from games.words import counted

_MAX_FILE_BYTES = 32 * 1024 * 1024


def folder_of(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, jobs: list[Job[Any]]) -> None:
    """The files' names keep the writes in order, since initials must follow their game."""
    stamp = f"{time.time_ns()}-{os.getpid()}"
    for place, job in enumerate(jobs):
        path, what = folder_of(store) / f"{stamp}-{place:06}.json", describe(job)
        try:
            # If the data folder has been moved, it is made again, so that nothing is lost.
            create_folder(path.parent)
            # The file is not public, because a game's seed gives its deal away.
            with replacing(path, Access.SHARED) as draft:
                draft.write_text(encode(job))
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


_WRITES: dict[str, Callable[..., object]] = {
    "game": games.write,
    "save": saves.set_save,
    "initials": games.set_initials,
    "options": players.set_options,
    "arrival": players.arrive,
    "race": races.write,
    "sign-out": players.forget_browser,
}
_NAMES = {function: name for name, function in _WRITES.items()}


def can_hold(function: Callable[..., object]) -> bool:
    return function in _NAMES


def _named_arguments(function: Callable[..., object], *args: Any, **kwargs: Any) -> dict[str, Any]:
    _, *arguments = inspect.signature(function).bind("db", *args, **kwargs).arguments.items()
    return dict(arguments)


def encode(job: Job[Any]) -> str:
    arguments = _named_arguments(job.function, *job.args, **job.kwargs)
    return json.dumps([_NAMES[job.function], *arguments.values()])


def describe(job: Job[Any]) -> str:
    """Say enough that a lost score is at least on record in the log."""
    arguments = _named_arguments(job.function, *job.args, **job.kwargs)
    if snapshot := arguments.get("snapshot"):
        points = counted(snapshot.score, "point")
        return f"{arguments['player'].name}'s game of {snapshot.game} with {points}"
    return _NAMES[job.function]


def decode(content: bytes) -> tuple[Callable[..., object], tuple[object, ...]]:
    """Raise, if the file holds anything that would damage the store."""
    name, *values = json.loads(content)
    arguments = _named_arguments(_WRITES[name], *values)
    return _WRITES[name], tuple(_DECODERS[key](value) for key, value in arguments.items())


def _of_type(wanted: Any, value: Any) -> Any:
    # SQLite hands booleans back as numbers, and release 1.0 spooled some of those.
    if not isinstance(value, int if wanted is bool else wanted):
        raise ValueError(f"{value!r:.40} is the wrong kind of value")
    return value


def _named_tuple(kind: Any, values: list[Any]) -> Any:
    return kind(*map(_of_type, kind.__annotations__.values(), values))


def _time(value: Any) -> Any:
    if not 0 < _of_type(int | float, value) < LATEST_TIME:
        raise ValueError(f"{value} is an impossible time")
    return value


def _game_name(value: Any) -> Any:
    if not re.fullmatch(NAME_PATTERN, _of_type(str, value)):
        raise ValueError(f"{value!r:.40} is not the name of a game")
    return value


def _player(values: list[Any]) -> PlayerRef:
    player: PlayerRef = _named_tuple(PlayerId if isinstance(values[0], int) else Identity, values)
    return player


def _snapshot(values: list[Any]) -> Snapshot:
    snapshot: Snapshot = _named_tuple(Snapshot, values)
    if len(values) <= Snapshot._fields.index("relaxed"):
        # Release 1.0 did not say whether a game was relaxed, but its record says if it was loaded.
        with suppress(DamagedRecord):
            snapshot = snapshot._replace(relaxed=is_loaded(Record.from_text(snapshot.record).start))
    return snapshot._replace(
        game=_game_name(snapshot.game),
        day=date.fromisoformat(snapshot.day).isoformat(),
        finished=None if snapshot.finished is None else _time(snapshot.finished),
    )


def _start(value: Any) -> Start | None:
    return None if value is None else {name: _of_type(int, n) for name, n in value.items()}


# Each argument is checked and rebuilt by the name of its parameter.
_DECODERS: dict[str, Callable[[Any], object]] = {
    "player": _player,
    "call_number": lambda value: _of_type(int, value),
    "snapshot": _snapshot,
    "game": _game_name,
    "start": _start,
    "token": lambda value: _of_type(str, value),
    "fingerprint": lambda value: _of_type(str, value),
    "initials": lambda value: _of_type(str, value),
    "options": lambda values: _named_tuple(Options, values),
    "now": _time,
    "record": lambda value: _of_type(str, value),
    "race_id": lambda value: _of_type(int, value),
    "ghost_id": lambda value: _of_type(int, value),
    "score": lambda value: _of_type(int, value),
}
