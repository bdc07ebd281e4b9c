"""Writes a game's record to its feed file as it grows.

The file's first line is a random mark, which tells a reader if the file has been begun again. The
second is the record's heading. Each later line is the game's clock, a space and the new moves.
"""

import os

from door.features.presence.folder import PresenceFolder
from door.session.activity import LiveGame

MARK_LENGTH = 16
END = b"end"  # The last line, once the game is over or its player has left it.
POLL_SECONDS = 0.05  # A feed is written this often, and read this often.
_MAX_BYTES = 32 << 20


class Broadcast:
    def __init__(self, folder: PresenceFolder, feed: str, game: LiveGame) -> None:
        self.game, self.file_name, self.ended = game, f"{feed}.feed", False
        self._path = folder.path / self.file_name
        self._moves_sent, self._clock_sent, self._size = 0, -1, 0
        heading = game.recorder.record().to_text().partition("\n")[0]
        folder.write(self.file_name, f"{os.urandom(MARK_LENGTH // 2).hex()}\n{heading}\n".encode())

    def send_moves(self) -> None:
        rest = self.game.recorder.record(moves_from=self._moves_sent)
        if rest.moves or rest.clock != self._clock_sent:
            line = f"{rest.clock} {rest.moves}\n".encode()
            self._append(line)
            self._moves_sent, self._clock_sent = self._moves_sent + len(rest.moves), rest.clock
            self._size += len(line)
            if self._size > _MAX_BYTES:
                self.end()

    def end(self) -> None:
        self.ended = True
        self._append(END + b"\n")

    def _append(self, line: bytes) -> None:
        """If the file has been deleted this raises, since a new one would lack its beginning."""
        with self._path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(line)
