"""A process of its own that gives the waiting events to the sysop's command, and then exits.

A door must exit within a second of its caller, so it cannot wait for the command itself.
"""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from door.board import time_zone
from door.board.detached import start_detached
from door.board.errors import RampdoorError
from door.board.log import log, start_log
from door.board.settings import Settings
from door.features.news import outbox
from door.features.news.events import Event
from door.store import calendar
from door.store.data_folder import DataFolder
from door.store.database import Database, StoreBusy
from games.words import counted

COMMAND = "send-news"
_RETRY_MINUTES = (1, 10, 60, 360)
TRIES = len(_RETRY_MINUTES) + 1
_COMPLAINT_BYTES = 300


class TimedOut(RampdoorError):
    """The program was stopped, perhaps after it had done its work."""


def start_sender(folder: DataFolder) -> None:
    try:
        start_detached(COMMAND, folder.path)
    except (OSError, RuntimeError) as error:
        log.error("The news command could not be started: %s", error)


def resume_sending(folder: DataFolder, now: float) -> None:
    """With no daemon, it is the next process to write that sees to a retry."""
    time_limit = folder.settings.news_command_seconds
    with suppress(StoreBusy):  # Whoever holds the store will come here too.
        with folder.store.transaction(write=False) as db:
            if not outbox.is_overdue(db, now, time_limit):
                return
        with folder.store.transaction(write=True) as db:
            needs_sender = outbox.lease_if_needed(db, calendar.day_at(db, now), now, time_limit)
        if needs_sender:
            start_sender(folder)


def send_news(arguments: Namespace) -> None:
    folder = DataFolder(Path(arguments.data))
    start_log(folder.log_path, folder.settings.log_kilobytes)
    # A service manager stops the command too. This process outlives it, to record how it ended.
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    try:
        send_waiting(folder, time.time, stopping)
    except RampdoorError as error:
        log.error("The news is waiting, because %s", error)
    except Exception:
        log.exception("Sending the news crashed")


def send_waiting(
    folder: DataFolder, unix_time: Callable[[], float], stopping: threading.Event
) -> None:
    while not stopping.is_set():
        if not (this := _begin_try(folder, unix_time())):
            return
        failure = _make_try(folder, this)
        with folder.store.transaction(write=True) as db:
            if not failure:
                outbox.end_try(db, this, retry_at=None)
            elif stopping.is_set():
                log.warning("The news command was stopped, so %s will go later", this.event.id)
                outbox.cancel_try(db, this)
            else:
                _record_failure(db, this, failure, unix_time())
    with folder.store.transaction(write=True) as db:
        outbox.expire_lease(db)


def _begin_try(folder: DataFolder, now: float) -> outbox.Try | None:
    settings = folder.settings
    with folder.store.transaction(write=True) as db:
        outbox.follow_setting(db, bool(settings.news_command), now)
        return outbox.begin_try(db, calendar.day_at(db, now), now, settings.news_command_seconds)


def _make_try(folder: DataFolder, this: outbox.Try) -> str | None:
    """Return the reason if it fails."""
    if this.number > TRIES:
        return "its sender was killed"  # Any other end to the last try would have given it up.
    if this.number > 1:
        log.info("Giving %s to the news command again: try %d", this.event.id, this.number)
    try:
        run_command(folder, this.event)
    except (RampdoorError, OSError) as error:
        return str(error)
    return None


def _record_failure(db: Database, this: outbox.Try, failure: str, now: float) -> None:
    if this.number < TRIES:
        minutes = _RETRY_MINUTES[this.number - 1]
        retry_at, outlook = now + 60 * minutes, f"It waits at least {counted(minutes, 'minute')}."
    else:
        retry_at, outlook = None, f"After {TRIES} tries, it is given up."
    outbox.end_try(db, this, retry_at)
    log.error("The news command failed for %s: %s. %s", this.event.id, failure.rstrip("."), outlook)


def command_words(folder: DataFolder, setting: str = "news_command") -> list[str]:
    """The program's full path and its arguments. Raise if it cannot be run."""
    lexer = shlex.shlex(getattr(folder.settings, setting), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path there.
    try:
        name, *arguments = list(lexer) or [""]
    except ValueError as error:
        raise RampdoorError(f"{setting} cannot be read: {str(error).lower()}") from None
    name = os.path.expanduser(name)
    path = str(folder.path / name) if os.path.dirname(name) else name
    if program := shutil.which(path):
        return [os.path.abspath(program), *arguments]
    if not os.path.dirname(name):
        reason = f"{name!r} is not on the PATH; give the program's full path"
    elif os.path.exists(path):
        reason = f"{path} is not a program that this user may run"
    else:
        reason = f"there is no {path}"
    raise RampdoorError(f"{setting} cannot be run: {reason}")


def as_json(event: Event, board_name: str) -> str:
    time = time_zone.local(event.time).isoformat(timespec="seconds")
    return json.dumps(event._asdict() | {"time": time, "text": event.text, "board": board_name})


def run_command(folder: DataFolder, event: Event) -> None:
    """Raise if it fails."""
    message = f"{as_json(event, folder.settings.board_name)}\n".encode()
    run_program(command_words(folder), message, folder.path, folder.settings)


def run_program(
    words: list[str], given: bytes, place: Path, settings: Settings, *, with_output: bool = False
) -> str:
    """Return its last words, or raise if it fails."""
    seconds = settings.news_command_seconds
    # Files, because a program that the command leaves running could hold a pipe open.
    with tempfile.TemporaryFile() as message, tempfile.TemporaryFile() as complaints:
        message.write(given)
        message.seek(0)
        process = subprocess.Popen(
            words,
            stdin=message,
            stdout=complaints if with_output else subprocess.DEVNULL,
            stderr=complaints,
            cwd=place,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            _kill(process)
            raise TimedOut(f"it was stopped at news_command_seconds ({seconds})") from None
        complaints.seek(max(0, complaints.seek(0, os.SEEK_END) - _COMPLAINT_BYTES))
        last_words = complaints.read(_COMPLAINT_BYTES).decode(errors="replace").strip()
    if status:
        raise RampdoorError(f"it ended with status {status}. {last_words}".strip())
    return last_words


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # With whatever it has started.
    process.kill()
    process.wait()
