"""What the commands do first, which is to find the data folder, the settings and the caller."""

import os
from argparse import Namespace
from contextlib import suppress

from door.data_folder import DataFolder, find_data_folder
from door.errors import RampdoorError
from door.log import start_log
from door.session.call_info import CallInfo
from door.settings import Settings
from door.store.database import StoreError, StoreUnusable
from dropfiles import Caller, read_caller

_LAUNCH_LOCK_SECONDS = 0.05


def open_data_folder(arguments: Namespace) -> DataFolder:
    folder = DataFolder(find_data_folder(arguments.data))
    folder.make_folder()
    start_log(folder.log_path, folder.settings.log_kilobytes)
    return folder


def check_store(folder: DataFolder, *, thorough: bool = False) -> None:
    """Refuse a damaged or newer store. One that is only locked or full is tried again in play."""
    folder.store.wait_for_locks(_LAUNCH_LOCK_SECONDS)
    with suppress(StoreError):
        try:
            folder.store.check(thorough=thorough)
        except StoreUnusable as error:
            raise RampdoorError(str(error)) from None


def call_info_from(line: str, arguments: Namespace, settings: Settings) -> CallInfo:
    return CallInfo(
        line,
        baud=settings.baud if arguments.baud is None else arguments.baud,
        encoding=arguments.encoding or settings.encoding,
        game=arguments.game,
        daily=arguments.daily,
    )


def caller_of(arguments: Namespace) -> Caller:
    path = arguments.dropfile or os.environ.get("BBSDEV_DRP")
    if not path:
        raise RampdoorError(
            "no drop file: name one, or set BBSDEV_DRP. To play here, use rampdoor play"
        )
    return read_caller(path)
