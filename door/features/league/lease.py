"""Decides when a sync is due, and lets only one node at a time start it.

It runs in a process of its own, so no caller waits for the hub and a door can exit at once.
"""

from contextlib import suppress

from door.board.detached import start_detached
from door.board.log import log
from door.features.league import limits, membership, outbox
from door.features.league.membership import Membership
from door.store import calendar
from door.store.calendar import Calendar
from door.store.data_folder import DataFolder
from door.store.database import Database, StoreError

COMMAND = "sync-league"
# If a sync is killed, another may begin this long after its last request did.
LEASE_SECONDS = limits.EXCHANGE_SECONDS + 5
_REST_SECONDS = 60
_SHORT_REST_SECONDS = 5  # For when a caller is waiting.


def is_held(member: Membership, now: float) -> bool:
    # One that lasts too long was taken under another clock.
    return now < member.syncing_until <= now + 2 * LEASE_SECONDS


def was_cut_short(member: Membership, now: float) -> bool:
    """The last sync was killed, could not start, or could not write to the store."""
    return member.syncing_until > 0 and not is_held(member, now)


def is_due(db: Database, now: float) -> bool:
    if (member := membership.read(db)) is None or is_held(member, now):
        return False
    days = calendar.read(db)
    if was_cut_short(member, now) or _stage(days, member.last_tried) != _stage(days, now):
        return True
    if not member.problem and outbox.has_news(db):
        return True
    is_idle_hub = member.is_hub and not member.problem
    return not is_idle_hub and abs(now - member.last_tried) >= _REST_SECONDS


def _stage(days: Calendar, moment: float) -> tuple[str, str]:
    """The tables change when a day begins, and again when the day before closes."""
    return days.day_at(moment), days.last_closed(moment)


def ask_for_sync(db: Database, now: float) -> None:
    """A caller wants today's deal or the tables. The sync starts once this write is committed."""
    db.execute(
        "UPDATE league SET last_tried = 0 WHERE url != '' AND abs(? - last_tried) >= ?",
        (now, _SHORT_REST_SECONDS),
    )


def is_syncing(db: Database, now: float) -> bool:
    member = membership.read(db)
    return member is not None and is_held(member, now)


def take(db: Database, now: float) -> None:
    db.execute("UPDATE league SET syncing_until = ?, last_tried = ?", (now + LEASE_SECONDS, now))


def release(db: Database) -> None:
    db.execute("UPDATE league SET syncing_until = 0")


def start_sync_if_due(folder: DataFolder, now: float) -> None:
    with suppress(StoreError):  # The next write tries again.
        _start_sync_if_due(folder, now)


def _start_sync_if_due(folder: DataFolder, now: float) -> None:
    with folder.store.transaction(write=False) as db:
        if not is_due(db, now):
            return
    with folder.store.transaction(write=True) as db:
        if not is_due(db, now):
            return  # Another node has just taken the lease.
        take(db, now)
    try:
        start_detached(COMMAND, folder.path)
    except (OSError, RuntimeError) as error:
        log.error("league: a sync could not be started: %s", error)
