"""How fast a caller may send."""

_BURST_SECONDS = 4


class InputLimit:
    """Each byte uses up a share of a second, and a caller may run only a few seconds ahead."""

    def __init__(self, bytes_per_second: int) -> None:
        self._bytes_per_second = bytes_per_second
        self._allowed_at = 0.0

    def is_exceeded(self, byte_count: int, now: float) -> bool:
        self._allowed_at = max(now, self._allowed_at) + byte_count / self._bytes_per_second
        return self._allowed_at > now + _BURST_SECONDS
