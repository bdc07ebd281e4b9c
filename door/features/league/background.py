"""Syncs in a process of its own, so no caller waits for the hub and a door can exit at once."""

from contextlib import suppress

from door.board.detached import start_detached
from door.board.log import log
from door.features.league import lease
from door.store.data_folder import DataFolder
from door.store.database import StoreError

COMMAND = "sync-league"


def start_sync_if_due(folder: DataFolder, now: float) -> None:
    with suppress(StoreError):  # The next write tries again.
        _start_sync_if_due(folder, now)


def _start_sync_if_due(folder: DataFolder, now: float) -> None:
    with folder.store.transaction(write=False) as db:
        if not lease.is_due(db, now):
            return
    with folder.store.transaction(write=True) as db:
        if not lease.is_due(db, now):
            return  # Another node has just taken the lease.
        lease.take(db, now)
    try:
        start_detached(COMMAND, folder.path)
    except (OSError, RuntimeError) as error:
        log.error("league: a sync could not be started: %s", error)
