"""How the sysop's commands open the store and change it."""

import os
import sys
from argparse import Namespace
from contextlib import redirect_stdout, suppress
from pathlib import Path
from time import time

from door.board.errors import RampdoorError
from door.board.log import quietly, start_log
from door.console.output import confirm, say, warn
from door.console.startup import open_data_folder
from door.console.sysop import Change, Sysop
from door.store import calendar, closing, spool
from door.store.data_folder import STORE_NAME, DataFolder, find_data_folder
from door.store.database import LOCK_WAIT_SECONDS, BlankStore, Database, StoreError

_SPOOL_LOCK_WAIT_SECONDS = 1


def now() -> float:
    return time()


def today(db: Database) -> str:
    return calendar.day_at(db, now())


def open_store(arguments: Namespace, *, may_be_damaged: bool = False) -> DataFolder:
    """Makes nothing, since a mistyped folder must not be left with a store in it.

    A command that looks for damage, or mends it, closes no day first.
    """
    folder = DataFolder(find_data_folder(arguments.data))
    folder.after_change = arguments.after_change
    try:
        folder.store.path.stat()
    except FileNotFoundError:
        warn(no_store_in(folder.path))
        folder.store = BlankStore(folder.store.path)
        return folder
    start_log(folder.log_path, folder.settings.log_kilobytes)
    _catch_up(folder, close_days=not may_be_damaged)
    return folder


def no_store_in(path: Path) -> str:
    """A warning, or nothing if the folder has one."""
    if os.path.exists(path / STORE_NAME):
        return ""
    return f"there is no store in {path}; if callers have played, check --data"


def make_store(arguments: Namespace, *, is_expected: bool = True) -> DataFolder:
    folder = open_data_folder(arguments)
    if is_expected and (warning := no_store_in(folder.path)):
        warn(warning)
    _catch_up(folder, close_days=True)
    return folder


def _catch_up(folder: DataFolder, *, close_days: bool) -> None:
    """A store that cannot be written can often still be read, so the command goes on anyway."""
    folder.store.wait_for_locks(_SPOOL_LOCK_WAIT_SECONDS)
    with suppress(StoreError):
        collected = spool.collect(folder.store)
        if (close_days and _close_days(folder)) or collected:
            publish_quietly(folder)
    folder.store.wait_for_locks(LOCK_WAIT_SECONDS)


def _close_days(folder: DataFolder) -> bool:
    with folder.store.transaction(write=False) as db:
        if not calendar.is_closing_due(db, now()):
            return False
    with folder.store.transaction(write=True) as db:
        return closing.close_days(db, now())


def carry_out(
    arguments: Namespace, folder: DataFolder, change: Change, *, prints_data: bool = False
) -> None:
    """Ask if need be, make the change, rewrite the bulletins and say what was done.

    With `prints_data`, standard output gets nothing but what the change says.
    """
    with redirect_stdout(sys.stderr if prints_data else sys.stdout):
        if change.question:
            confirm(arguments, change.question)
        done = change.make(Sysop(folder, now))
        publish_change(folder)
    for line in done.said:
        say(line)
    for line in done.notes:
        warn(line)


def publish_change(folder: DataFolder) -> None:
    try:
        folder.after_change(folder, now())
    except RampdoorError as error:
        say(f"The change is made, but {error}")


def publish_quietly(folder: DataFolder) -> None:
    quietly(folder.after_change, folder, now())
