"""Sends a large file to the disk a little at a time, while it is being written.

Left alone, the system holds hundreds of megabytes and then writes them all at once. Any node's
commit to the store would have to wait behind them.
"""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import BinaryIO

_PERIOD_SECONDS = 0.05


@contextmanager
def flushing(file: BinaryIO) -> Iterator[None]:
    """This also covers what SQLite writes to the same file through its own descriptor."""
    finished = threading.Event()

    def flush_until_finished() -> None:
        while not finished.wait(_PERIOD_SECONDS):
            os.fsync(file.fileno())

    with ThreadPoolExecutor(1) as pool:
        flusher = pool.submit(flush_until_finished)
        try:
            yield
        finally:
            finished.set()
    # The system may report a failed write only once, so that report must not be dropped.
    flusher.result()
