"""Remembers which games the title names, since finding them all would slow a door's launch."""

import json
from contextlib import suppress
from pathlib import Path

from door.board.files import Access, read_small_file, replacing
from games.catalogue import GAMES, Credit

_FILE_NAME, _MAX_BYTES = ".games", 65_536


def recall(folder: Path) -> None:
    GAMES.remembered = []
    with suppress(OSError, ValueError, TypeError, RecursionError):
        chosen, games = json.loads(read_small_file(folder / _FILE_NAME, _MAX_BYTES))
        if chosen == list(GAMES.chosen):
            GAMES.remembered = [Credit(str(title), str(by), int(year)) for title, by, year in games]


def remember(folder: Path) -> None:
    """It writes only when the next title would otherwise be wrong, or slow."""
    if not GAMES.is_loaded or GAMES.at_a_glance() == GAMES.remembered:
        return
    with suppress(OSError):
        if GAMES.chosen or list(GAMES) != list(GAMES.registered):
            with replacing(folder / _FILE_NAME, Access.SHARED) as draft:
                draft.write_text(json.dumps([GAMES.chosen, GAMES.at_a_glance()]))
        elif GAMES.remembered:
            (folder / _FILE_NAME).unlink()
