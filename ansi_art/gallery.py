"""Pictures by name: the sysop's own where there is a usable one, and otherwise the built-in one."""

import logging
from collections import ChainMap
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ansi_art.canvas import BLANK_ROW, NARROW_WIDTH, WIDE, Canvas, Size
from ansi_art.reader import MAX_BYTES, ArtError, read_ans, read_drawing

log = logging.getLogger("rampdoor")


class Picture(NamedTuple):
    rows: int  # It may fill this many rows. The door writes its own text below them.
    package: str = "ansi_art"  # Its file is in this package's art/ folder.


PICTURES = {
    "title": Picture(18),
    "menu": Picture(13),
    "goodbye": Picture(16),
    "banner": Picture(7),
    "bulletin": Picture(7),
    "gameover": Picture(6),
    **dict.fromkeys(("scoreboard", "help", "daily", "player", "options"), Picture(5)),
    **dict.fromkeys(("fame", "standing", "news", "who", "league"), Picture(5)),
}
NARROW = "-narrow"  # Ends the name of a picture's version for the narrow layout.
_NARROW_ROWS = {"title": 15, "menu": 4, "goodbye": 13, "banner": 4}
PICTURES |= {
    name + NARROW: Picture(_NARROW_ROWS.get(name, 3)) for name in PICTURES if name != "bulletin"
}


class Gallery:
    def __init__(
        self,
        sysop_folder: Path | None = None,
        more: Mapping[str, Picture] | None = None,
        reading_built_in: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        """`more` adds the games' pictures to the door's own."""
        self._more = {} if more is None else more  # It is read only for a name that is not ours.
        self.contents: Mapping[str, Picture] = ChainMap(PICTURES, self._more)  # type: ignore[arg-type]
        self._folder = sysop_folder
        self._reading_built_in = reading_built_in
        self._loaded: dict[str, list[bytes]] = {}
        self._previous: dict[str, list[bytes]] = {}
        self._sysops: set[str] = set()

    def reloaded(self, names: list[str]) -> "Gallery":
        """A new gallery with these pictures read again. An unusable file leaves one as it was."""
        fresh = Gallery(self._folder, self._more, self._reading_built_in)
        fresh._loaded = self._loaded.copy()
        fresh._sysops = self._sysops - set(names)
        fresh._previous = {name: fresh._loaded.pop(name, []) for name in names}
        for name in names:
            fresh.picture(name)
        return fresh

    def picture(self, name: str) -> list[bytes]:
        if name not in self._loaded:
            if name not in self.contents:
                raise LookupError(f"no picture is called {name!r}: list it in the game's `art`")
            if rows := self._read_sysops(name):
                self._sysops.add(name)
            else:
                rows = self._read_built_in(name)
            if name.endswith(NARROW):
                rows = [row[: 2 * NARROW_WIDTH] + BLANK_ROW[2 * NARROW_WIDTH :] for row in rows]
            height = self.contents[name].rows
            self._loaded[name] = (rows + [BLANK_ROW] * height)[:height]
        return self._loaded[name]

    def page(self, name: str, size: Size = WIDE) -> Canvas:
        """A fresh canvas with the picture at its top."""
        rows = self.picture_for(name, size)
        return Canvas(rows + [BLANK_ROW] * (size.height - len(rows)), width=size.width)

    def picture_for(self, name: str, size: Size) -> list[bytes]:
        return self.picture(name + NARROW if size.is_narrow else name)

    def is_built_in(self, name: str) -> bool:
        self.picture(name)
        return name not in self._sysops

    def built_in_path(self, name: str) -> Path:
        """The door's banner stands in for a picture that a game has not drawn yet."""
        for package in (self.contents[name].package, "ansi_art"):
            path = Path(import_module(package).__path__[0], "art", f"{name}.ans")
            if path.exists():
                return path
        return path.with_name(f"banner{NARROW * name.endswith(NARROW)}.ans")

    def _read_built_in(self, name: str) -> list[bytes]:
        with self._reading_built_in():
            return read_ans(self.built_in_path(name).read_bytes())

    def _read_sysops(self, name: str) -> list[bytes] | None:
        if self._folder is None:
            return None
        kept = None
        for path in sorted(self._folder.glob("*.[aA][nN][sS]")):
            if path.stem.lower() == name:
                try:
                    # Opening a pipe or reading a device could take for ever.
                    if not path.is_file():
                        raise ArtError("it is not an ordinary file")
                    with path.open("rb") as file:
                        drawing = read_drawing(file.read(MAX_BYTES + 1), self.contents[name].rows)
                except (ArtError, OSError) as error:
                    kept = self._previous.get(name)
                    which = "old" if kept else "built-in"
                    log.warning("Using the %s art instead of %s: %s", which, path, error)
                else:
                    if drawing.losses:
                        log.warning("Using %s, but %s", path, "; ".join(drawing.losses))
                    return drawing.rows
        return kept
