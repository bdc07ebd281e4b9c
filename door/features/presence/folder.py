"""The files in presence/. Each stays fresh only while its process keeps touching it.

PROCESS.calls          a line for each of the process's calls
FEED.ASKER.watch       how many callers in the process ASKER are watching that game
FEED.feed              that game's growing record, which is written only while it is asked for
CALL.REASON.end        the sysop's order to end that call

A call's name begins with its process's, and a feed's with its call's. Anybody may list the folder,
so no file's name says anything about a caller.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from door.board.files import Access, create_folder, read_small_file, replacing
from door.board.names import Identity
from door.store.players import PlayerId, PlayerRef

FRESH_SECONDS = 6  # A process that has been silent for this long is taken to be dead.
STALE_SECONDS = 60  # Its files are removed after this long.
_MAX_LIST_BYTES = 8 << 20


class Listing(NamedTuple):
    call: str  # Its process's name, a hyphen and a number.
    name: str  # Empty until the caller has signed in.
    player: PlayerRef | None
    node: int | None
    line: str
    began: float
    doing: str
    feed: str = ""  # Names the game in play, if it may be watched.
    game: str = ""  # The kind of game in play, as the store calls it.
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
            # Both become parts of file names.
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


class PresenceFolder:
    def __init__(self, data_folder: Path, unix_time: Callable[[], float]) -> None:
        self.path, self._unix_time = data_folder / "presence", unix_time
        self._decoded: dict[bytes, Listing | None] = {}

    def names(self) -> list[str]:
        try:
            return os.listdir(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return []

    def write(self, name: str, content: bytes) -> None:
        if self.path.parent.is_dir():
            create_folder(self.path)
        with replacing(self.path / name, Access.SHARED) as draft:
            draft.write_bytes(content)
        self.touch(name)

    def touch(self, name: str) -> bool:
        """Return False if the file has gone, and so must be written again."""
        now = self._unix_time()
        try:
            os.utime(self.path / name, (now, now))
        except OSError:
            return False
        return True

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self.path / name).unlink()

    def read_if_fresh(self, name: str, max_bytes: int) -> bytes:
        with suppress(FileNotFoundError, ValueError):
            if self._age(name) < FRESH_SECONDS:
                return read_small_file(self.path / name, max_bytes)
        return b""

    def _age(self, name: str) -> float:
        """A file from the future was written under a wrong clock, so it counts as old too."""
        return abs(self._unix_time() - (self.path / name).lstat().st_mtime)

    def clear_stale_files(self) -> None:
        for name in self.names():
            with suppress(OSError):
                if self._age(name) > STALE_SECONDS:
                    self.remove(name)

    def listings(self, *, except_process: str = "") -> list[Listing]:
        """It raises OSError if this user may not read them."""
        lines = [
            line
            for name in self.names()
            if name.endswith(".calls") and name != f"{except_process}.calls"
            for line in self.read_if_fresh(name, _MAX_LIST_BYTES).splitlines()
        ]
        # Most lines are as they were at the last reading, and a crowd's are slow to decode.
        self._decoded = {line: self._decoded.get(line) or decode(line) for line in lines}
        return [listing for listing in self._decoded.values() if listing]

    def order_end(self, listing: Listing, reason: str) -> None:
        self.write(f"{listing.call}.{reason}.end", b"")
