"""Writes that a process had to leave undone, kept in files until the store takes them."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from door.log import log
from door.names import Identity
from door.store import games, players
from door.store.database import Store, StoreError, create_private
from door.store.job import Job
from games.words import counted

# What may be left, by its name in the file, with the arguments that JSON turns into plain lists.
_WRITES: dict[str, tuple[Callable[..., object], dict[int, Callable[..., object]]]] = {
    "game": (games.write, {0: Identity, 2: games.Snapshot}),
    "save": (games.set_save, {0: Identity}),
    "initials": (games.set_initials, {}),
    "options": (players.set_options, {0: Identity, 1: players.Options}),
}
_NAMES = {work: name for name, (work, _) in _WRITES.items()}


def _folder(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, jobs: list[Job[Any]]) -> None:
    """The files' names keep the writes in order: initials must follow their game."""
    stamp = f"{time.time_ns()}-{os.getpid()}"
    for place, job in enumerate(jobs):
        if name := _NAMES.get(job.work):
            _leave(_folder(store) / f"{stamp}-{place:06}.json", name, job.arguments)


def _leave(path: Path, name: str, arguments: tuple[object, ...]) -> None:
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(exist_ok=True)
        create_private(draft)  # a game's seed gives the deal away
        draft.write_text(json.dumps([name, *arguments]))
        os.replace(draft, path)
        log.warning("The store did not take a write (%s) in time; it waits in %s", name, path)
    except OSError as error:
        match arguments:
            case Identity() as identity, _, games.Snapshot() as snapshot:
                points = counted(snapshot.score, "point")
                name = f"{identity.name}'s game of {snapshot.game} with {points}"
        log.error("A write could not be stored (%s): %s", name, error)


def collect(store: Store) -> bool:
    """Whether any write was waiting. Only the store's faults are raised, never one file's."""
    try:
        names = sorted(name for name in os.listdir(_folder(store)) if name.endswith(".json"))
    except OSError:
        return False
    for name in names:
        with suppress(OSError):  # another node has collected it, or it is left for a user who may
            _collect(store, _folder(store) / name)
    return bool(names)


def _collect(store: Store, path: Path) -> None:
    content = path.read_bytes()
    try:
        name, *values = json.loads(content)
        work, shapes = _WRITES[name]
        arguments = [shapes[n](*value) if n in shapes else value for n, value in enumerate(values)]
        with store.transaction(write=True) as db:
            if path.exists():  # or it would undo what its collector has written since
                work(db, *arguments)
    except StoreError:
        raise
    except Exception as error:
        path.replace(path.with_suffix(".damaged"))
        log.error("Set %s aside, as it is damaged: %s", path, error)
    else:
        path.unlink()
