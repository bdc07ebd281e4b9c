"""The door's pictures by name: the sysop's own where there is a usable one, else ours."""

import logging
from pathlib import Path

from ansi_art.canvas import BLANK_ROW, HEIGHT, Canvas
from ansi_art.reader import MAX_BYTES, ArtError, read_ans

log = logging.getLogger("rampdoor")

BUILT_IN = Path(__file__).with_name("art")
# The rows that each picture may fill. The door writes its own text below them.
ROWS = {
    "title": 18,
    "menu": 13,
    "dice": 16,
    "rampcube": 16,
    "goodbye": 16,
    "bonus": 13,
    "cleared": 8,
    "banner": 7,
    "bulletin": 7,
    "gameover": 6,
    "lastchance": 6,
    **dict.fromkeys(("scoreboard", "help", "daily", "coach", "player", "options"), 5),
}


class Gallery:
    def __init__(self, sysop_folder: Path | None = None) -> None:
        self._folder = sysop_folder
        self._pictures: dict[str, list[bytes]] = {}

    def picture(self, name: str) -> list[bytes]:
        if name not in self._pictures:
            rows = self._sysops(name) or read_ans((BUILT_IN / f"{name}.ans").read_bytes())
            self._pictures[name] = (rows + [BLANK_ROW] * ROWS[name])[: ROWS[name]]
        return self._pictures[name]

    def page(self, name: str) -> Canvas:
        """A fresh canvas with the picture at its top."""
        return Canvas(self.picture(name) + [BLANK_ROW] * (HEIGHT - ROWS[name]))

    def _sysops(self, name: str) -> list[bytes] | None:
        if self._folder is None:
            return None
        for path in sorted(self._folder.glob("*.[aA][nN][sS]")):
            if path.stem.lower() == name:
                try:
                    # Opening a pipe or reading a device could take for ever.
                    if not path.is_file():
                        raise ArtError("it is not an ordinary file")
                    with path.open("rb") as file:
                        return read_ans(file.read(MAX_BYTES + 1))
                except (ArtError, OSError) as error:
                    log.warning("Using the built-in art instead of %s: %s", path, error)
        return None
