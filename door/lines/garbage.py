"""When a server collects garbage, which pauses every caller."""

import gc

_CONNECTIONS_BETWEEN_SWEEPS, _MORE_FOR_EACH_CALL = 200, 20


def collect_seldom() -> None:
    """Skip what has been loaded so far, take new objects in small batches and old ones seldom."""
    gc.freeze()
    gc.set_threshold(2000, 3, 100)


class Sweeper:
    """asyncio and the libraries leave a cycle of objects behind each connection.

    Only a full collection frees those, and it takes longer the more calls there are. So a busy
    server lets more of them gather first.
    """

    def __init__(self) -> None:
        self._connections = 0

    def note_connection(self, calls: int) -> None:
        self._connections += 1
        if self._connections >= _CONNECTIONS_BETWEEN_SWEEPS + _MORE_FOR_EACH_CALL * calls:
            self._connections = 0
            gc.collect()
