"""Decides when a day's chores are due, and lets only one node start them.

They run in a process of their own, so no caller waits for them and a door can exit at once.
"""

from contextlib import suppress

from door.board.detached import start_detached
from door.board.log import log
from door.session.runtime import Runtime
from door.store import calendar
from door.store.data_folder import DataFolder
from door.store.database import Database, StoreError, delete_meta, get_meta, set_meta
from door.store.job import Job, JobKind

COMMAND = "nightly"
_DONE, _STARTED = "nightly_done", "nightly_started"  # A closed day, and a time.
_RETRY_SECONDS = 3600
# Days end and close on a quarter of an hour. A timer set for then would miss a change of the clock.
_QUARTER_SECONDS, _GLANCE_SECONDS = 900, 30


def is_due(db: Database, now: float) -> bool:
    day = calendar.read(db).last_closed(now)
    if get_meta(db, _DONE) == day or calendar.noted_as_closed(db) < day:
        return False
    return abs(now - float(get_meta(db, _STARTED) or 0)) >= _RETRY_SECONDS


def note_as_done(db: Database, now: float) -> None:
    """If a game in mid-play has kept the day from closing, they will be due again once it has."""
    set_meta(db, _DONE, min(calendar.read(db).last_closed(now), calendar.noted_as_closed(db)))
    delete_meta(db, _STARTED)


def start_if_due(folder: DataFolder, now: float) -> None:
    try:
        if _claim(folder, now):
            start_detached(COMMAND, folder.path)
    except (OSError, RuntimeError) as error:
        log.error("nightly: the chores could not be started: %s", error)


def _claim(folder: DataFolder, now: float) -> bool:
    with suppress(StoreError):  # The next write tries again.
        with folder.store.transaction(write=False) as db:
            if not is_due(db, now):
                return False
        with folder.store.transaction(write=True) as db:
            if not is_due(db, now):
                return False  # Another node has just claimed them.
            if _is_first_day(db, now):
                note_as_done(db, now)
                return False
            set_meta(db, _STARTED, repr(now))
        return True
    return False


def _is_first_day(db: Database, now: float) -> bool:
    """A new board has nothing to back up or tell of. One that was upgraded has older games."""
    oldest = db.execute("SELECT day FROM games ORDER BY id LIMIT 1").fetchone()
    has_past = oldest and oldest[0] <= calendar.read(db).last_closed(now)
    return not (has_past or get_meta(db, _DONE))


def keep_watch(runtime: Runtime, last_quarter: float | None = None) -> None:
    """A server may go all day with no call whose write would start the chores."""

    def look(db: Database) -> bool:
        return is_due(db, now)

    def reply(job: object, due: object, error: Exception | None) -> None:
        if due:
            runtime.publish_soon()

    now = runtime.unix_time()
    if (quarter := now // _QUARTER_SECONDS) != last_quarter:
        runtime.submit(Job(JobKind.READ, look), reply)
    runtime.loop.call_later(_GLANCE_SECONDS, keep_watch, runtime, quarter)
