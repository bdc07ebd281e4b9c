"""Games that a process had to leave unstored, kept in files until the store takes them."""

import json
import os
from pathlib import Path

from door.log import log
from door.names import Identity
from door.store import games
from door.store.database import Store

Parcel = tuple[Identity, int, games.Entry]  # the arguments of games.write


def _folder(store: Store) -> Path:
    return store.path.with_name("unsaved")


def leave(store: Store, parcel: Parcel) -> None:
    _, call, entry = parcel
    path = _folder(store) / f"{call}-{entry.token}.json"
    try:
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".part").write_text(json.dumps(parcel))
        os.replace(path.with_suffix(".part"), path)
        log.warning("The store did not take a game in time; it waits in %s", path)
    except OSError as fault:
        log.error(
            "A game of %s with %d points could not be stored: %s", entry.game, entry.score, fault
        )


def collect(store: Store) -> None:
    if not os.path.isdir(_folder(store)):
        return
    for path in sorted(_folder(store).glob("*.json")):
        try:
            who, call, entry = json.loads(path.read_text())
            with store.transaction(write=True) as db:
                games.write(db, Identity(*who), call, games.Entry(*entry))
            path.unlink()
        except FileNotFoundError:
            pass  # another node collected it
        except (ValueError, TypeError):
            log.error("Setting %s aside: it is damaged", path)
            path.replace(path.with_suffix(".damaged"))
