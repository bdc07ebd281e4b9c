"""A process of its own that gives the waiting events to the sysop's command, and then exits.

A door must exit within a second of its caller, so it cannot wait for the command itself.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from door.data_folder import DataFolder
from door.detached import start_detached
from door.errors import RampdoorError
from door.log import log, start_log
from door.news import outbox
from door.news.command import run_command
from door.news.events import Event
from door.store import calendar


def start_sender(folder: DataFolder) -> None:
    try:
        start_detached("door.news.sender", folder.path)
    except (OSError, RuntimeError) as error:
        log.error("The news command could not be started: %s", error)


def send_waiting(folder: DataFolder, unix_time: Callable[[], float] = time.time) -> None:
    while event := _take_next(folder, unix_time()):
        try:
            run_command(folder, event)
        except (RampdoorError, OSError) as error:
            log.error("The news command failed for %s: %s", event.id, error)


def _take_next(folder: DataFolder, now: float) -> Event | None:
    settings = folder.settings
    with folder.store.transaction(write=True) as db:
        outbox.follow_setting(db, bool(settings.news_command), now)
        return outbox.take_next(db, calendar.day_at(db, now), now, settings.news_command_seconds)


def main(path: str) -> None:
    folder = DataFolder(Path(path))
    start_log(folder.log_path, folder.settings.log_kilobytes)
    try:
        send_waiting(folder)
    except RampdoorError as error:
        log.error("The news is waiting, because %s", error)
    except Exception:
        log.exception("Sending the news crashed")


if __name__ == "__main__":
    main(sys.argv[1])
