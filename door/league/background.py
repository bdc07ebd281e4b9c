"""Syncs in a process of its own, so no caller waits for the hub and a door can exit at once."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from door.data_folder import DataFolder
from door.detached import start_detached
from door.errors import RampdoorError
from door.league import lease
from door.log import log, start_log


def start_sync_if_due(folder: DataFolder, now: float) -> None:
    with folder.store.transaction(write=False) as db:
        if not lease.is_due(db, now):
            return
    with folder.store.transaction(write=True) as db:
        if not lease.is_due(db, now):
            return  # Another node has just taken the lease.
        lease.take(db, now)
    try:
        start_detached("door.league.background", folder.path)
    except (OSError, RuntimeError) as error:
        log.error("league: a sync could not be started: %s", error)


def main(path: str) -> None:
    # A door loads this module, but only the process that it starts needs these.
    from door.bulletins.publish import publish_quietly
    from door.league.client import SyncFailed
    from door.league.sync import sync

    folder = DataFolder(Path(path))
    start_log(folder.log_path, folder.settings.log_kilobytes)
    try:
        with suppress(SyncFailed):  # It has been noted for `rampdoor league status`.
            sync(folder.store, time.time)
    except RampdoorError as error:
        log.error("league: the sync is waiting, because %s", error)
    except Exception:
        log.exception("league: the sync crashed")
    publish_quietly(folder, time.time())


if __name__ == "__main__":
    main(sys.argv[1])
