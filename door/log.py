"""The size-capped log that every node appends to."""

import logging
import os
import threading
from pathlib import Path

from door.names import printable

log = logging.getLogger("rampdoor")


class _SharedFile(logging.Handler):
    """Opens the file for each line: the standard rotating handler is not safe between processes."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        super().__init__()
        self._path, self._max_bytes = path, max_bytes

    def emit(self, record: logging.LogRecord) -> None:
        record.msg, record.args = printable(record.getMessage()), None
        line = (self.format(record) + "\n").encode(errors="replace")
        try:
            if self._path.exists() and self._path.stat().st_size + len(line) > self._max_bytes:
                os.replace(self._path, f"{self._path}.1")
            with self._path.open("ab") as file:
                file.write(line)
        except OSError:
            pass  # there is nowhere left to say so: standard error may be the caller's screen


def start_log(path: Path, kilobytes: int) -> None:
    handler = _SharedFile(path, kilobytes * 1024)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.root.handlers[:] = [handler]
    log.setLevel(logging.INFO)
    logging.getLogger("telnetlib3").setLevel(logging.ERROR)
    logging.captureWarnings(True)
    threading.excepthook = lambda crash: log.error("A thread crashed", exc_info=crash.exc_value)
