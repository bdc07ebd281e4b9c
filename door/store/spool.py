"""Games that a process had to leave unstored, kept in files until the store takes them."""

import json
import os
from pathlib import Path

from door.log import log
from door.names import Identity
from door.store import games
from door.store.database import Store, StoreError, create_private

Parcel = tuple[Identity, int, games.Entry]  # the arguments of games.write


def _folder(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, parcel: Parcel) -> None:
    who, call, entry = parcel
    path = _folder(store) / f"{call}-{entry.token}.json"
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(exist_ok=True)
        create_private(draft)  # its seed gives the deal away
        draft.write_text(json.dumps(parcel))
        os.replace(draft, path)
        log.warning("The store did not take a game in time; it waits in %s", path)
    except OSError as fault:
        log.error(
            "%s's game of %s with %d points could not be stored: %s",
            who.name,
            entry.game,
            entry.score,
            fault,
        )


def collect(store: Store) -> bool:
    """Whether any game was waiting. Only the store's faults are raised, never one file's."""
    try:
        names = sorted(name for name in os.listdir(_folder(store)) if name.endswith(".json"))
    except OSError:
        return False
    for name in names:
        try:
            _collect(store, _folder(store) / name)
        except OSError:
            continue  # another node has collected it, or it is left for a user who may
    return bool(names)


def _collect(store: Store, path: Path) -> None:
    content = path.read_bytes()
    try:
        who, call, entry = json.loads(content)
        with store.transaction(write=True) as db:
            games.write(db, Identity(*who), call, games.Entry(*entry))
    except StoreError:
        raise
    except Exception as fault:
        path.replace(path.with_suffix(".damaged"))
        log.error("Set %s aside, as it is damaged: %s", path, fault)
    else:
        path.unlink()
