"""A day's chores. Each is safe to repeat, and one that fails does not stop the others."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import Access, create_file, replacing
from door.board.log import log
from door.features.backups.nights import back_up_tonight
from door.features.backups.restore import clear_leftovers
from door.features.bulletins.digest import QUIET
from door.features.bulletins.publish import publish
from door.features.league.admin import sync_in_turn
from door.features.news.sender import TimedOut, command_words, run_program
from door.features.nightly import schedule
from door.store import calendar
from door.store.closing import close_days
from door.store.dailies import is_in_league
from door.store.data_folder import DataFolder, bulletin_files
from games.words import counted

Clock = Callable[[], float]

DIGEST_JSON = "digest.json"
# A file, since restoring a backup must not bring a second posting.
_POSTED = ".digest-posted"
# A command that was cut short may have posted, so it gets few tries. Each is noted as "DAY?".
_UNFINISHED_TRIES = 3
_LOCK, _LOCK_WAIT_SECONDS = ".nightly-lock", 600


def do_chores(folder: DataFolder, clock: Clock, say: Callable[[str], object]) -> list[str]:
    """Return what went wrong. The board tries again in an hour, unless that was only the league."""
    began, problems = clock(), []

    def succeeds(what: str, chore: Callable[[DataFolder, Clock], str]) -> bool:
        try:
            done = chore(folder, clock)
        except (RampdoorError, OSError) as error:
            problems.append(f"{what} failed: {error}")
            log.error("nightly: %s", problems[-1])
            return False
        if done:
            log.info("nightly: %s", done)
            say(done)
        return True

    with _alone(folder):
        clear_leftovers(folder.path)
        turned = succeeds("turning the day", _turn_day)
        backed_up = succeeds("the backup", lambda *_: back_up_tonight(folder, clock()))
        succeeds("the league's sync", _sync_league)
        published = succeeds("writing the bulletins", _write_bulletins)
        # A digest that could not be rewritten is an earlier day's.
        if turned and published and succeeds("posting the digest", _post_digest) and backed_up:
            with folder.store.transaction(write=True) as db:
                schedule.note_as_done(db, began)
    return problems


@contextmanager
def _alone(folder: DataFolder) -> Iterator[None]:
    """SQLite's lock works on every system that the store does, and ends with its process."""
    path = folder.path / _LOCK
    create_file(path, Access.SHARED)
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(path, _LOCK_WAIT_SECONDS)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            raise RampdoorError(f"cannot take the lock {path}: {error}") from None
        yield


def _turn_day(folder: DataFolder, clock: Clock) -> str:
    with folder.store.transaction(write=True) as db:
        close_days(db, clock())
        return f"The dailies are closed up to {calendar.noted_as_closed(db)}"


def _sync_league(folder: DataFolder, clock: Clock) -> str:
    with folder.store.transaction(write=False) as db:
        if not is_in_league(db):
            return ""
    return f"Synced the league, and sent {counted(sync_in_turn(folder.store, clock), 'game')}"


def _write_bulletins(folder: DataFolder, clock: Clock) -> str:
    return f"Wrote {counted(len(publish(folder, clock(), always=True)), 'bulletin')}"


def _post_digest(folder: DataFolder, clock: Clock) -> str:
    settings, posted = folder.settings, folder.path / _POSTED
    if not settings.digest_command:
        return ""
    if not (digest := bulletin_files(folder).digest_txt):
        raise RampdoorError("digest_command needs the file that bulletin_digest turns off")
    # The heading names the day, so the file alone says whether it has been posted.
    text = digest.read_text("ascii")
    heading, days = text.partition("\n")[0], _lines(posted)
    day = heading.rpartition(" ")[2]
    if day in days:
        return f"The digest of {day} has been posted already"
    if QUIET in text:
        return f"Posted no digest, since {day} was quiet"
    if days.count(f"{day}?") >= _UNFINISHED_TRIES:
        return f"Gave up the digest of {day}, after {_UNFINISHED_TRIES} tries that did not finish"
    words = command_words(folder, "digest_command")
    if settings.digest_area:
        message = {"to": settings.digest_to, "from": "Rampdoor", "subject": heading, "body": text}
        _write(folder.path / DIGEST_JSON, json.dumps(message | {"areaTag": settings.digest_area}))
    _write(posted, "\n".join([*days, f"{day}?"]))
    try:
        # A host's tools look for its configuration in the current folder.
        said = run_program(words, text.encode(), Path(words[0]).parent, settings, with_output=True)
    except TimedOut:
        raise
    except (RampdoorError, OSError):
        _write(posted, "\n".join(days))
        raise
    _write(posted, "\n".join([*days[-30:], day]))
    # Some tools exit with 0 whatever happens, so their last words are the only report.
    return f"Gave the digest of {day} to digest_command" + (said and f", which said: {said}")


def _lines(path: Path) -> list[str]:
    with suppress(FileNotFoundError):
        return path.read_text("ascii", "replace").split()
    return []


def _write(path: Path, text: str) -> None:
    with replacing(path, Access.PUBLIC) as draft:
        draft.write_text(text, "ascii")
