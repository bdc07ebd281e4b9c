"""Writes the bulletin files, each whole or not at all."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ansi_art.export import disarm, disarm_row, to_ans
from ansi_art.glyphs import transcode
from door.board.errors import RampdoorError
from door.board.files import Access, create_folder, read_small_file, replacing
from door.features.bulletins import layout
from door.features.bulletins.digest import digest_lines
from door.features.league.rows import league_lines
from door.features.news import outbox
from door.features.news.events import recent_events
from door.features.news.sender import start_sender
from door.features.scores.page import scores_page
from door.features.scores.sections import read_sections
from door.store import calendar
from door.store.dailies import is_in_league
from door.store.data_folder import DataFolder, bulletin_files, file_stamp
from door.store.database import Database, StoreBusy
from games.catalogue import GAMES

_PLAIN_SHAPES = bytes.maketrans("░▒▓▐▌".encode("cp437"), b"===[]")
_TRIES_FOR_THE_LOCK = 4


def publish(folder: DataFolder, moment: float, *, always: bool = False) -> list[Path]:
    """Rewrite the bulletins if they are stale, and return the files written.

    Whatever makes news also makes them stale, so the news command is started here too.
    """
    folder.learn_board_name()  # Otherwise nodes would take turns to add it and leave it out.
    settings = folder.settings
    # They go stale when the store changes, the day turns or the sysop changes how they are made.
    style = settings.bulletin_length, settings.bulletin_sections, settings.board_name, *GAMES
    with folder.store.transaction(write=False) as db:
        today = calendar.day_at(db, moment)
        files = bulletin_files(folder, in_league=is_in_league(db))
        (published,) = db.execute("SELECT value FROM meta WHERE key = 'published'").fetchone()
    edition = ascii((today, files, style, settings.web_url, bool(settings.news_command)))
    if published == edition and not always and all(os.path.exists(f) for f in files if f):
        return []
    errors = []
    # The write lock is held throughout. Otherwise another node could overwrite these files with
    # older tables.
    with folder.store.transaction(write=True) as db:
        if not is_in_league(db):  # The board may have left it while this waited for the lock.
            files = files._replace(league_ans=None, league_txt=None)
        for file, content in zip(files, _render(folder, db, today, moment), strict=True):
            if not file or (not always and _holds(file, content)):
                continue
            if reason := folder.why_not_replace(file) or _replace(file, content):
                errors.append(f"the bulletin {file} cannot be written: {reason}")
        if not errors:
            db.execute("UPDATE meta SET value = ? WHERE key = 'published'", (edition,))
        now = time.time()
        # A node that read its settings before they were last changed must not undo the change.
        if folder.settings_stamp == file_stamp(folder.settings_path):
            outbox.follow_setting(db, bool(settings.news_command), now)
        needs_sender = outbox.lease_if_needed(db, today, now, settings.news_command_seconds)
    if needs_sender:
        start_sender(folder)
    if errors:
        raise RampdoorError("; ".join(errors))
    return [file for file in files if file]


def publish_patiently(folder: DataFolder, moment: float) -> None:
    """No other write may follow for hours, so a locked store is worth a few tries."""
    for _ in range(_TRIES_FOR_THE_LOCK - 1):
        with suppress(StoreBusy):
            publish(folder, moment)
            return
    publish(folder, moment)


def _render(folder: DataFolder, db: Database, today: str, now: float) -> list[bytes]:
    """The contents of the files, in the order of BulletinFiles."""
    settings, art = folder.settings, folder.gallery.picture("bulletin")
    found = read_sections(db, settings.bulletin_sections, today, settings.bulletin_length)
    top = layout.top_lines(db, today, settings, layout.TOP_ROWS - len(art))
    events = recent_events(db, today)
    digest = "".join(f"{line}\r\n" for line in digest_lines(db, events, now, settings))
    return [
        *_ansi_and_text(art, layout.scores_lines(found, settings)),
        scores_page(db, today, found, folder, door_url=settings.web_url),
        *_ansi_and_text(art, top),
        *_ansi_and_text(folder.gallery.picture("news"), layout.news_lines(events, settings)),
        *_league_bulletins(folder, db, now),
        disarm(transcode(digest.encode("cp437", "replace"), "ascii")),
    ]


def _league_bulletins(folder: DataFolder, db: Database, now: float) -> tuple[bytes, bytes]:
    if not (folder.settings.bulletin_league and is_in_league(db)):
        return b"", b""
    return _ansi_and_text(folder.gallery.picture("league"), league_lines(db, now, folder.settings))


def _ansi_and_text(art: list[bytes], rows: list[bytes]) -> tuple[bytes, bytes]:
    plain = b"".join(row[::2].translate(_PLAIN_SHAPES).rstrip() + b"\r\n" for row in rows)
    return to_ans(map(disarm_row, art + rows)), disarm(transcode(plain, "ascii"))


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError, ValueError):
        return read_small_file(path, len(content)) == content
    return False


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
