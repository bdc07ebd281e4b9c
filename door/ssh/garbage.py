"""Frees the connections of past calls.

An asyncssh connection refers to itself, so only a full garbage collection frees its 26 KiB. The
server seldom makes one by itself, because it pauses every caller for a moment.
"""

import gc

_CALLS_A_COLLECTION = 200


class Collector:
    def __init__(self) -> None:
        self._calls = 0

    def note_ended_call(self) -> None:
        self._calls += 1
        if self._calls % _CALLS_A_COLLECTION == 0:
            gc.collect()
