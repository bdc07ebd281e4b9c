"""Checks the whole store on a thread of its own, while a server takes calls."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from door.board.log import log
from door.store import damage
from door.store.database import Store, StoreBusy, StoreError, StoreUnusable

_RETRY_SECONDS = 1


class BackgroundCheck:
    def __init__(self, path: Path, on_damage: Callable[[], object]) -> None:
        """`on_damage` is called on the event loop."""
        self.damage: StoreUnusable | None = None
        self._path, self._on_damage = path, on_damage
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._run, name="check", daemon=True).start()

    def _run(self) -> None:
        try:
            with closing(Store(self._path)) as store:
                while not _check_unless_locked(store):
                    time.sleep(_RETRY_SECONDS)
            log.info("Checked the store, and found it sound")
        except StoreUnusable as error:
            log.error("%s", error)
            self.damage = error
            with suppress(RuntimeError):  # The server has stopped already.
                self._loop.call_soon_threadsafe(self._on_damage)
        except StoreError as error:
            log.error("The store could not be checked: %s", error)


def _check_unless_locked(store: Store) -> bool:
    try:
        damage.check(store)
    except StoreBusy:
        return False
    return True
