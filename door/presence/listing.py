"""One call as the other processes see it, which is a line of JSON in its process's file."""

import json
from typing import Any, NamedTuple

from door.names import Identity
from door.store.players import PlayerId, PlayerRef


class Listing(NamedTuple):
    call: str  # This is its process's name, a hyphen and a number.
    name: str  # This is empty until the caller has signed in.
    player: PlayerRef | None
    node: int | None
    line: str
    began: float
    doing: str
    feed: str = ""  # This names the game in play, if it may be watched.
    game: str = ""  # This is the kind of game in play, such as the store calls it.
    mode: str = ""
    day: str = ""

    def seconds(self, now: float) -> int:
        return max(0, int(now - self.began))


def encode(listing: Listing) -> bytes:
    return json.dumps(listing).encode() + b"\n"


def decode(line: bytes) -> Listing | None:
    """A damaged line gives None."""
    try:
        listing = Listing(*json.loads(line))
        listing = listing._replace(player=_player(listing.player))
        is_sound = (
            all(isinstance(text, str) for text in (*listing[:2], listing.line, *listing[6:]))
            and isinstance(listing.node, int | None)
            and 0 <= listing.began < 1e11
            # These two become parts of file names.
            and all(c.isalnum() or c == "-" for c in listing.call + listing.feed)
        )
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    return listing if is_sound else None


def _player(values: Any) -> PlayerRef | None:
    if values is None:
        return None
    kind: Any = PlayerId if isinstance(values[0], int) else Identity
    player: PlayerRef = kind(*values)
    if not all(map(isinstance, player, kind.__annotations__.values())):
        raise ValueError("that is not a player")
    return player
