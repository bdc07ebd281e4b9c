"""What the commands do first: find the data folder, the settings and the caller."""

import os
from argparse import Namespace
from contextlib import suppress

from door.errors import Refusal
from door.home import Home, data_folder
from door.log import start_log
from door.session.origin import Origin
from door.settings import Settings
from door.store.database import StoreError, StoreUnusable
from dropfiles import Caller, read_caller

_LAUNCH_LOCK_SECONDS = 0.05


def open_home(arguments: Namespace) -> Home:
    home = Home(data_folder(arguments.data))
    home.make_folder()
    start_log(home.log_path, home.settings.log_kilobytes)
    return home


def check_store(home: Home, *, thorough: bool = False) -> None:
    """Refuse a damaged or newer store. One that is only locked or full is tried again in play."""
    home.store.wait_for_locks(_LAUNCH_LOCK_SECONDS)
    with suppress(StoreError):
        try:
            home.store.check(thorough=thorough)
        except StoreUnusable as fault:
            raise Refusal(str(fault)) from None


def origin_of(line: str, arguments: Namespace, settings: Settings) -> Origin:
    return Origin(
        line,
        baud=settings.baud if arguments.baud is None else arguments.baud,
        encoding=arguments.encoding or settings.encoding,
        game=arguments.game,
        daily=arguments.daily,
    )


def caller_of(arguments: Namespace) -> Caller:
    path = arguments.dropfile or os.environ.get("BBSDEV_DRP")
    if not path:
        raise Refusal("no drop file: name one, or set BBSDEV_DRP. To play here, use rampdoor play")
    return read_caller(path)
