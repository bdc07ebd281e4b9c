"""Writes that a process had to leave undone, kept in files until the store takes them."""

import inspect
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from door.files import PRIVATE, replacing
from door.log import log
from door.names import Identity
from door.options import Options
from door.store import games, players, saves
from door.store.database import Store, StoreError
from door.store.job import Job
from door.store.players import PlayerRef
from door.store.refusals import WriteRefused
from games.words import counted

# A file holds a JSON list: one of these names, and then the function's arguments. Later releases
# must read these files, so a function may gain arguments only at the end, with defaults.
_WRITES: dict[str, Callable[..., object]] = {
    "game": games.write,
    "save": saves.set_save,
    "initials": games.set_initials,
    "options": players.set_options,
    "arrival": players.arrive,
}
_NAMES = {function: name for name, function in _WRITES.items()}


def _player_ref(value: Any) -> PlayerRef:
    return value if isinstance(value, int) else Identity(*value)


# JSON turns a named tuple into a list. These turn it back, by the name of the parameter.
_DECODERS: dict[str, Callable[[Any], object]] = {
    "player": _player_ref,
    "snapshot": lambda fields: games.Snapshot(*fields),
    "options": lambda fields: Options(*fields),
}


def can_hold(function: Callable[..., object]) -> bool:
    return function in _NAMES


def _folder(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, jobs: list[Job[Any]]) -> None:
    """The files' names keep the writes in order, since initials must follow their game."""
    stamp = f"{time.time_ns()}-{os.getpid()}"
    for place, job in enumerate(jobs):
        _leave(_folder(store) / f"{stamp}-{place:06}.json", job)


def _leave(path: Path, job: Job[Any]) -> None:
    name = _NAMES[job.function]
    _, *arguments = inspect.signature(job.function).bind(None, *job.args, **job.kwargs).args
    try:
        path.parent.mkdir(exist_ok=True)
        # The file is private because a game's seed gives its deal away.
        with replacing(path, PRIVATE) as draft:
            draft.write_text(json.dumps([name, *arguments]))
        log.warning("The store did not take a write (%s) in time; it waits in %s", name, path)
    except OSError as error:
        log.error("A write could not be stored (%s): %s", _describe(name, arguments), error)


def _describe(name: str, arguments: list[object]) -> str:
    match arguments:
        case player, _, games.Snapshot() as snapshot:
            owner = player.name if isinstance(player, Identity) else f"player #{player}"
            return f"{owner}'s game of {snapshot.game} with {counted(snapshot.score, 'point')}"
    return name


def collect(store: Store) -> bool:
    """Apply the waiting writes, and return whether there were any.

    It raises the store's errors, but never an error that is only one file's.
    """
    try:
        names = sorted(name for name in os.listdir(_folder(store)) if name.endswith(".json"))
    except OSError:
        return False
    for name in names:
        # Another node may have just collected the file, or only another user may read it.
        with suppress(OSError):
            _collect(store, _folder(store) / name)
    return bool(names)


def _collect(store: Store, path: Path) -> None:
    content = path.read_bytes()
    try:
        function, arguments = _decode(content)
        with store.transaction(write=True) as db:
            # Another node may have applied this file already. A second time would overwrite
            # newer data.
            if path.exists():
                function(db, *arguments)
    except StoreError:
        raise
    except WriteRefused as refusal:
        log.warning("The write in %s was refused: %s", path, refusal)
    except Exception as error:
        path.replace(path.with_suffix(".damaged"))
        log.error("Set %s aside, as it is damaged: %s", path, error)
        return
    path.unlink()


def _decode(content: bytes) -> tuple[Callable[..., object], list[object]]:
    name, *values = json.loads(content)
    function = _WRITES[name]
    _, *named_values = inspect.signature(function).bind(None, *values).arguments.items()
    return function, [
        _DECODERS[parameter](value) if parameter in _DECODERS else value
        for parameter, value in named_values
    ]
