"""Which events the sysop's command has yet to take. Every node shares this through the store.

One sender runs at a time, and holds a lease to say so. Before it runs the command it books the
event's next try, and only success cancels that. So nothing is lost however the sender ends.
"""

from typing import NamedTuple

from door.board.log import log
from door.features.news.events import Event, recent_events, start_of_news
from door.store.database import Database, delete_meta, set_meta

_SINCE, _LEASE = "news_command_since", "news_sender_until"
# A sender's lease outlasts its command's time limit by this much, for starting up and for locks.
_SPARE_SECONDS = 30


class Try(NamedTuple):
    event: Event
    number: int  # From 1.


def follow_setting(db: Database, is_on: bool, now: float) -> None:
    """Only what happens after the command is switched on is given to it."""
    if is_on:
        db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?)", (_SINCE, repr(now)))
    else:
        delete_meta(db, _SINCE)


def is_overdue(db: Database, now: float, time_limit: int) -> bool:
    """Whether a sender has died or a retry is due. It is cheap enough to ask after every write."""
    if _time(db, _LEASE) is not None:
        return not _is_leased(db, now, time_limit)
    return bool(db.execute("SELECT 1 FROM news_sent WHERE retry_at <= ?", (now,)).fetchone())


def lease_if_needed(db: Database, today: str, now: float, time_limit: int) -> bool:
    """Return whether a sender must be started, because events are waiting and none is running."""
    return not _is_leased(db, now, time_limit) and bool(_lease_next(db, today, now, time_limit))


def begin_try(db: Database, today: str, now: float, time_limit: int) -> Try | None:
    """Take the oldest waiting event and renew the lease. If there is none, give the lease up."""
    db.execute("DELETE FROM news_sent WHERE time < ? AND retry_at IS NULL", (start_of_news(today),))
    if this := _lease_next(db, today, now, time_limit):
        db.execute(
            "INSERT OR REPLACE INTO news_sent (event, time, tries, retry_at) VALUES (?, ?, ?, ?)",
            (this.event.id, this.event.time, this.number, now),
        )
    return this


def end_try(db: Database, this: Try, retry_at: float | None) -> None:
    db.execute("UPDATE news_sent SET retry_at = ? WHERE event = ?", (retry_at, this.event.id))


def cancel_try(db: Database, this: Try) -> None:
    """It does not count, and the event is due at once."""
    db.execute("UPDATE news_sent SET tries = tries - 1 WHERE event = ?", (this.event.id,))


def expire_lease(db: Database) -> None:
    """The next process to write will look for waiting events."""
    set_meta(db, _LEASE, "0")


def _lease_next(db: Database, today: str, now: float, time_limit: int) -> Try | None:
    if this := _oldest_waiting(db, today, now):
        set_meta(db, _LEASE, repr(now + time_limit + _SPARE_SECONDS))
        return this
    delete_meta(db, _LEASE)
    for (event_id,) in db.execute("SELECT event FROM news_sent WHERE retry_at <= ?", (now,)):
        log.warning("%s will not be sent: it has left the news, or news_command is off", event_id)
    db.execute("UPDATE news_sent SET retry_at = NULL WHERE retry_at <= ?", (now,))
    return None


def _is_leased(db: Database, now: float, time_limit: int) -> bool:
    # A lease that lasts too long was taken under another clock.
    return 0 < (_time(db, _LEASE) or 0) - now <= 2 * (time_limit + _SPARE_SECONDS)


def _time(db: Database, key: str) -> float | None:
    row = db.execute("SELECT CAST(value AS REAL) FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def _oldest_waiting(db: Database, today: str, now: float) -> Try | None:
    if (since := _time(db, _SINCE)) is not None:
        for event in reversed(recent_events(db, today)):
            tries, is_due = db.execute(
                "SELECT tries, retry_at <= ? FROM news_sent WHERE event = ?", (now, event.id)
            ).fetchone() or (0, True)
            # SQLite may read the last digit of a time differently, hence the millisecond.
            if is_due and event.time >= since - 0.001:
                return Try(event, tries + 1)
    return None
