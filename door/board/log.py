"""The size-capped log that every node appends to."""

import logging
import os
import stat
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, ParamSpec

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.files import append
from door.board.names import printable

P = ParamSpec("P")

log = logging.getLogger("rampdoor")
FAULT = "fault: "  # It begins each warning and error, so that the desk can find them.


class LogEvent(NamedTuple):
    """Something in a call that gets a line in the log, through `Call.log_event`."""

    label: str
    is_failure: bool = False  # Any stranger can cause it, so few such lines are taken.


CALL_BEGAN = LogEvent("begin")
SIGN_IN = LogEvent("sign-in")
KEY_SIGN_IN = LogEvent("key sign-in")
KEY_REMEMBERED = LogEvent("key remembered")
KEY_FORGOTTEN = LogEvent("key forgotten")
SIGN_UP = LogEvent("sign-up")
NEW_PASSWORD = LogEvent("new password")
WRONG_PASSWORD = LogEvent("wrong password", is_failure=True)
LOCKED_OUT = LogEvent("locked out", is_failure=True)
SLOWED = LogEvent("sign-in slowed", is_failure=True)
BANNED_SIGN_IN = LogEvent("banned sign-in", is_failure=True)
UNKNOWN_HANDLE = LogEvent("unknown handle", is_failure=True)
FORBIDDEN_HANDLE = LogEvent("forbidden handle", is_failure=True)


class _SharedFile(logging.Handler):
    """Opens the file for each line, since the standard handlers cannot share a file."""

    def __init__(self, path: Path, max_bytes: int, fallback_level: int) -> None:
        super().__init__()
        self._path, self.max_bytes, self._fallback_level = path, max_bytes, fallback_level

    def emit(self, record: logging.LogRecord) -> None:
        label = FAULT if record.levelno >= logging.WARNING else ""
        record.msg, record.args = label + printable(record.getMessage()), None
        # A traceback may quote a name too. Indented, its lines cannot pass for entries.
        text = "\n    ".join(map(printable, self.format(record).split("\n")))
        entry = text.encode()[: self.max_bytes - 1].decode(errors="ignore").encode() + b"\n"
        with suppress(OSError):
            if self._needs_a_new_file(len(entry)):
                os.replace(self._path, f"{self._path}.1")
        try:
            append(self._path, entry)
        except OSError:
            if record.levelno >= self._fallback_level and sys.stderr:
                with suppress(OSError, ValueError):
                    print(f"rampdoor: {text}", file=sys.stderr, flush=True)

    def _needs_a_new_file(self, entry_length: int) -> bool:
        """A log that only another user may write to is put aside, just as a full one is."""
        status = self._path.stat()
        is_full = status.st_size + entry_length > self.max_bytes
        return stat.S_ISREG(status.st_mode) and (is_full or not os.access(self._path, os.W_OK))


def start_log(path: Path, kilobytes: int, *, stderr_is_sysops: bool = False) -> None:
    """What the log cannot take goes to standard error.

    Under a BBS that may be the caller's screen, so then only the loss of a write is put there.
    """
    fallback_level = logging.WARNING if stderr_is_sysops else logging.CRITICAL
    handler = _SharedFile(path, kilobytes * 1024, fallback_level)
    formatter = logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")
    formatter.converter = lambda moment: time_zone.local(moment or 0).timetuple()
    handler.setFormatter(formatter)
    logging.root.handlers[:] = [handler]
    log.setLevel(logging.INFO)
    for library in ("asyncssh", "telnetlib3"):
        logging.getLogger(library).setLevel(logging.ERROR)
    logging.captureWarnings(True)
    threading.excepthook = lambda crash: log.error("A thread crashed", exc_info=crash.exc_value)


def limit_log(kilobytes: int) -> None:
    for handler in logging.root.handlers:
        if isinstance(handler, _SharedFile):
            handler.max_bytes = kilobytes * 1024


_last_errors: dict[object, str] = {}


def quietly(chore: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Do a chore that must not cost anybody a game, and only log its failure.

    An error is logged once until it changes. At every move, it would push the calls out of the log.
    """
    last_error = _last_errors.pop(chore, None)
    try:
        chore(*args, **kwargs)
    except RampdoorError as error:
        _last_errors[chore] = str(error)
        if str(error) != last_error:
            log.error("%s", error)
    except Exception:
        log.exception("%s crashed", chore.__name__)
