"""Writes the three bulletin files, each whole or not at all."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ansi_art.export import to_ans
from ansi_art.glyphs import transcode
from door.bulletins import layout
from door.bulletins.web_page import web_page
from door.data_folder import DataFolder
from door.errors import RampdoorError
from door.files import Access, create_folder, replacing
from door.log import log
from door.store.database import StoreBusy

# Hosts run codes such as @HANGUP@, |DF and %UN that they find in a displayed file.
_DISARMED = bytes.maketrans(b"@|%", b"___")
_PLAIN_SHADES = bytes.maketrans("░▒▓".encode("cp437"), b"===")
_TRIES_FOR_THE_LOCK = 4


def bulletin_files(folder: DataFolder) -> list[Path | None]:
    """The ANSI, text and web bulletins. None is one that the sysop has turned off."""
    paths = (
        folder.settings.bulletin_ans,
        folder.settings.bulletin_txt,
        folder.settings.bulletin_html,
    )
    return [folder.path / os.path.expanduser(path) if path else None for path in paths]


def publish(folder: DataFolder, today: str, *, always: bool = False) -> list[Path]:
    """Rewrite the bulletins if they are stale, and return the files written."""
    files = bulletin_files(folder)
    # They go stale when the store changes, the day turns or the sysop changes how they are made.
    edition = ascii((today, files, folder.settings.bulletin_length, folder.settings.board_name))
    with folder.store.transaction(write=False) as db:
        (published,) = db.execute("SELECT value FROM meta WHERE key = 'published'").fetchone()
    if published == edition and not always and all(os.path.exists(f) for f in files if f):
        return []
    errors = []
    # The write lock is held throughout. Otherwise another node could overwrite these files with
    # older tables.
    with folder.store.transaction(write=True) as db:
        bulletin = layout.read_bulletin(db, today, folder.settings.bulletin_length)
        for file, content in zip(files, _render(folder, bulletin), strict=True):
            if file and (reason := folder.why_not_replace(file) or _replace(file, content)):
                errors.append(f"the bulletin {file} cannot be written: {reason}")
        if errors:
            raise RampdoorError("; ".join(errors))
        db.execute("UPDATE meta SET value = ? WHERE key = 'published'", (edition,))
    return [file for file in files if file]


def publish_quietly(folder: DataFolder, today: str) -> None:
    """A bulletin that fails never costs a score. It stays stale, so the next write tries again."""
    try:
        for _ in range(_TRIES_FOR_THE_LOCK - 1):
            # This may be the last write for hours, so it is worth another try.
            with suppress(StoreBusy):
                publish(folder, today)
                break
        else:
            publish(folder, today)
        _log_once.cache_clear()
    except RampdoorError as error:
        _log_once(str(error))
    except Exception:
        log.exception("Writing the bulletins crashed")


@lru_cache(maxsize=1)
def _log_once(error: str) -> None:
    """Otherwise every move would repeat the error, and push the calls out of the log."""
    log.error("%s", error)


def _render(folder: DataFolder, bulletin: layout.Bulletin) -> list[bytes]:
    board_name, art = folder.settings.board_name, folder.gallery.picture("bulletin")
    lines = layout.lines(bulletin, board_name)
    rows = [line.row for line in lines]
    plain = b"".join(row[::2].translate(_PLAIN_SHADES).rstrip() + b"\r\n" for row in rows)
    page = web_page(layout.title(board_name), [*map(layout.Line, art), *lines])
    contents = to_ans(art + rows), transcode(plain, "ascii"), page.encode()
    return [content.translate(_DISARMED) for content in contents]


def _replace(path: Path, content: bytes) -> str | None:
    """Return the reason if it fails."""
    path = Path(os.path.realpath(path))  # The sysop may have linked it into the BBS's folder.
    try:
        create_folder(path.parent)
        with replacing(path, Access.PUBLIC) as draft:
            draft.write_bytes(content)
    except OSError as error:
        return error.strerror or str(error)
    return None
