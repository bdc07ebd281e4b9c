"""What a command does first: find the data folder, read the settings and start the log."""

import os
from argparse import Namespace
from contextlib import suppress

from door.board import credits, time_zone
from door.board.errors import RampdoorError
from door.board.log import log, start_log
from door.board.owner import become_owner
from door.board.settings import Settings
from door.store.data_folder import (
    LOG_NAME,
    SETTINGS_NAME,
    DataFolder,
    find_data_folder,
    misnamed_settings,
)
from door.store.database import StoreError, StoreUnusable

_LAUNCH_LOCK_SECONDS = 0.05


def act_as_owner(arguments: Namespace) -> None:
    path = find_data_folder(arguments.data)
    if become_owner(path, path / SETTINGS_NAME):
        arguments.data = str(path)  # With the owner's HOME, it might be looked for elsewhere.


def open_data_folder(arguments: Namespace, *, stderr_is_sysops: bool = False) -> DataFolder:
    """Make the folder if need be, and start the log."""
    path = find_data_folder(arguments.data)
    # The log starts before the settings are read, so that a mistake in them is logged too.
    start_log(path / LOG_NAME, _largest_log_so_far(path / LOG_NAME))
    try:
        folder = DataFolder(path)
        folder.make_folder()
    except RampdoorError as error:
        log.error("Rampdoor did not start: %s", error)
        raise
    folder.keep_settings()
    credits.recall(path)
    folder.after_change = arguments.after_change
    start_log(folder.log_path, folder.settings.log_kilobytes, stderr_is_sysops=stderr_is_sysops)
    for name in misnamed_settings(path):
        log.warning("Ignoring %s: the settings must be in a file called %s", name, SETTINGS_NAME)
    return folder


def _largest_log_so_far(path: os.PathLike[str]) -> int:
    """The sysop's limit on the log is not known yet, and may be larger than the default."""
    default = Settings().log_kilobytes
    with suppress(OSError):
        kilobytes = os.path.getsize(path) // 1024
        return default if kilobytes <= default else 2 * kilobytes
    return default


def prepare_for_calls(folder: DataFolder) -> None:
    """Refuse a damaged or newer store. One that is only locked or full is tried again in play."""
    folder.store.wait_for_locks(_LAUNCH_LOCK_SECONDS)
    try:
        folder.store.check()
    except StoreUnusable:
        raise
    except StoreError:
        pass
    if folder.time_zone is None and (zone := time_zone.make_this_the_boards_zone(folder.path)):
        folder.time_zone = zone
        log.info("The board's day turns at midnight in %s, as %s says", zone, time_zone.FILE_NAME)
