"""The size-capped log that every node appends to."""

import logging
import os
import threading
from contextlib import suppress
from pathlib import Path

from door.names import printable

log = logging.getLogger("rampdoor")


class _SharedFile(logging.Handler):
    """It opens the file for each line, since the standard handlers cannot share a file."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        super().__init__()
        self._path, self._max_bytes = path, max_bytes

    def emit(self, record: logging.LogRecord) -> None:
        record.msg, record.args = printable(record.getMessage()), None
        # A traceback may quote a name too. Indented, its lines cannot pass for entries.
        text = "\n    ".join(map(printable, self.format(record).split("\n")))
        entry = text.encode()[: self._max_bytes - 1].decode(errors="ignore").encode() + b"\n"
        # There is nowhere left to report a failure: standard error may be the caller's screen.
        with suppress(OSError):
            if self._path.stat().st_size + len(entry) > self._max_bytes:
                os.replace(self._path, f"{self._path}.1")
        with suppress(OSError), self._path.open("ab") as file:
            file.write(entry)


def start_log(path: Path, kilobytes: int) -> None:
    handler = _SharedFile(path, kilobytes * 1024)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.root.handlers[:] = [handler]
    log.setLevel(logging.INFO)
    logging.getLogger("telnetlib3").setLevel(logging.ERROR)
    logging.captureWarnings(True)
    threading.excepthook = lambda crash: log.error("A thread crashed", exc_info=crash.exc_value)
