"""Writes the bulletin files, each whole or not at all."""

import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ansi_art.export import to_ans
from ansi_art.glyphs import transcode
from door.bulletins import layout
from door.bulletins.scores_page import scores_page
from door.bulletins.sections import read_sections
from door.data_folder import DataFolder, file_stamp
from door.errors import RampdoorError
from door.files import Access, create_folder, replacing
from door.log import log
from door.news import outbox
from door.store import calendar
from door.store.dailies import is_in_league
from door.store.database import Database, StoreBusy

# Hosts run codes such as @HANGUP@, |DF and %UN that they find in a displayed file.
_DISARMED = bytes.maketrans(b"@|%", b"___")
_PLAIN_SHAPES = bytes.maketrans("░▒▓▐▌".encode("cp437"), b"===[]")
_TRIES_FOR_THE_LOCK = 4


class BulletinFiles(NamedTuple):
    """None is a file that the sysop has turned off."""

    scores_ans: Path | None
    scores_txt: Path | None
    scores_html: Path | None
    top_ans: Path | None
    top_txt: Path | None
    news_ans: Path | None
    news_txt: Path | None
    league_ans: Path | None
    league_txt: Path | None


def bulletin_files(folder: DataFolder, *, in_league: bool = False) -> BulletinFiles:
    settings = folder.settings
    names = [settings.bulletin_ans, settings.bulletin_txt, settings.bulletin_html]
    league = settings.bulletin_league if in_league else ""
    for stem in (settings.bulletin_top, settings.bulletin_news, league):
        names += stem and f"{stem}.ans", stem and f"{stem}.txt"
    files: list[Path | None] = []
    for name in names:
        file = folder.path / os.path.expanduser(name) if name else None
        # A sysop may have called their scores top.ans before there was a bulletin of that name.
        files.append(None if file in files else file)
    return BulletinFiles(*files)


def publish(folder: DataFolder, moment: float, *, always: bool = False) -> list[Path]:
    """Rewrite the bulletins if they are stale, and return the files written.

    Whatever makes news also makes them stale, so this is when the news command is started too.
    """
    settings = folder.settings
    # They go stale when the store changes, the day turns or the sysop changes how they are made.
    style = settings.bulletin_length, settings.bulletin_sections, settings.board_name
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
            if file and (reason := folder.why_not_replace(file) or _replace(file, content)):
                errors.append(f"the bulletin {file} cannot be written: {reason}")
        if not errors:
            db.execute("UPDATE meta SET value = ? WHERE key = 'published'", (edition,))
        now = time.time()
        # A node that read its settings before they were last changed must not undo the change.
        if folder.settings_stamp == file_stamp(folder.settings_path):
            outbox.follow_setting(db, bool(settings.news_command), now)
        needs_sender = outbox.lease_if_needed(db, today, now, settings.news_command_seconds)
    if needs_sender:
        # This is imported late because most boards have no news command.
        from door.news.sender import start_sender

        start_sender(folder)
    if errors:
        raise RampdoorError("; ".join(errors))
    return [file for file in files if file]


def publish_quietly(folder: DataFolder, moment: float) -> None:
    """A bulletin that fails never costs a score. It stays stale, so the next write tries again."""
    try:
        for _ in range(_TRIES_FOR_THE_LOCK - 1):
            # This may be the last write for hours, so it is worth another try.
            with suppress(StoreBusy):
                publish(folder, moment)
                break
        else:
            publish(folder, moment)
        _log_once.cache_clear()
    except RampdoorError as error:
        _log_once(str(error))
    except Exception:
        log.exception("Writing the bulletins crashed")


@lru_cache(maxsize=1)
def _log_once(error: str) -> None:
    """Otherwise every move would repeat the error, and push the calls out of the log."""
    log.error("%s", error)


def remove_league_bulletins(folder: DataFolder) -> None:
    files = bulletin_files(folder, in_league=True)
    for file in (files.league_ans, files.league_txt):
        if file and not folder.why_not_replace(file):
            try:
                Path(os.path.realpath(file)).unlink(missing_ok=True)
            except OSError as error:
                reason = error.strerror or error
                raise RampdoorError(f"the bulletin {file} cannot be removed: {reason}") from None


def _render(folder: DataFolder, db: Database, today: str, now: float) -> list[bytes]:
    """The contents of the files, in the order of BulletinFiles."""
    settings, art = folder.settings, folder.gallery.picture("bulletin")
    found = read_sections(db, settings.bulletin_sections, today, settings.bulletin_length)
    top = layout.top_lines(db, today, settings, layout.TOP_ROWS - len(art))
    contents = (
        *_ansi_and_text(art, layout.scores_lines(found, settings)),
        scores_page(db, today, found, folder, door_url=settings.web_url),
        *_ansi_and_text(art, top),
        *_ansi_and_text(folder.gallery.picture("news"), layout.news_lines(db, today, settings)),
        *_league_bulletins(folder, db, now),
    )
    return [content.translate(_DISARMED) for content in contents]


def _league_bulletins(folder: DataFolder, db: Database, now: float) -> tuple[bytes, bytes]:
    if not (folder.settings.bulletin_league and is_in_league(db)):
        return b"", b""
    from door.league.bulletin import league_lines

    return _ansi_and_text(folder.gallery.picture("league"), league_lines(db, now, folder.settings))


def _ansi_and_text(art: list[bytes], rows: list[bytes]) -> tuple[bytes, bytes]:
    plain = b"".join(row[::2].translate(_PLAIN_SHAPES).rstrip() + b"\r\n" for row in rows)
    return b"".join(map(_ansi_row, art + rows)), transcode(plain, "ascii")


@lru_cache(maxsize=512)  # Few rows change from one game to the next.
def _ansi_row(row: bytes) -> bytes:
    return to_ans([row])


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
