"""What the web port allows to a stranger. docs/web.md states each of these."""

from collections import Counter

from door.lines.addresses import Address, address_group
from door.lines.admission import WEB_REQUESTS

REQUEST_BYTES = 16_384  # This is for a request's line and headers together.
BODY_BYTES = 512 * 1024  # Only a league's members send a body.
REQUEST_SECONDS = 10
ANSWER_SECONDS = 60
OPEN_REQUESTS, OPEN_REQUESTS_PER_ADDRESS = WEB_REQUESTS, 20
MESSAGE_BYTES = 4096
PING_SECONDS = 30  # A socket that has not answered after half as long again is dropped.


class RequestCounts:
    """How many requests each address has made in this minute."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def take(self, address: Address, limit: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute = minute
            self._counts.clear()
        self._counts[group := address_group(address)] += 1
        return self._counts[group] <= limit
