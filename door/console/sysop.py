"""What a sysop does, said once for the commands and for the desk. Nothing here prints or asks."""

import getpass
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from door.board.log import log
from door.store.data_folder import DataFolder
from door.store.database import Database


def system_user() -> str:
    """Who runs this process, as the log names them."""
    user = "?"
    with suppress(OSError, KeyError, ImportError):  # A container's user may have no name.
        user = getpass.getuser()
    return f"user={user!r}"


def log_change(what: str, who: str = "") -> None:
    """Every change is logged with this. Never give it a password or a secret."""
    log.info("sysop: %s did=%r", who or system_user(), what)


class Sysop(NamedTuple):
    folder: DataFolder
    clock: Callable[[], float]
    who: str = ""  # For the log. The default is the system's user.

    def reading(self) -> AbstractContextManager[Database]:
        return self.folder.store.transaction(write=False)

    def writing(self) -> AbstractContextManager[Database]:
        return self.folder.store.transaction(write=True)

    def log(self, what: str) -> None:
        log_change(what, self.who)


class Done(NamedTuple):
    said: Sequence[str]
    notes: Sequence[str] = ()  # A command puts these on standard error.


class Change(NamedTuple):
    """The store is not locked while the question is asked, so `make` checks its facts again."""

    question: str  # Empty if nothing is destroyed.
    make: Callable[[Sysop], Done]  # It logs the change, or raises RampdoorError.
