"""Which events the sysop's command has yet to be given. Every node shares this through the store.

One sender runs at a time, and holds a lease to say so. It takes each event out of the outbox
before it runs the command, so that no event is given twice, even if the sender is killed.
"""

from door.features.news.events import Event, recent_events, start_of_news
from door.store.database import Database

_SINCE, _LEASE = "news_command_since", "news_sender_until"
# A sender's lease outlasts its command's time limit by this much, for starting up and for locks.
_SPARE_SECONDS = 30


def follow_setting(db: Database, is_on: bool, now: float) -> None:
    """Only what happens after the command is switched on is given to it."""
    if is_on:
        db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?)", (_SINCE, repr(now)))
    else:
        db.execute("DELETE FROM meta WHERE key = ?", (_SINCE,))


def lease_if_needed(db: Database, today: str, now: float, time_limit: int) -> bool:
    """Return whether a sender must be started, because events are waiting and none is running."""
    # A lease that lasts too long was taken under another clock.
    is_leased = 0 < (_time(db, _LEASE) or 0) - now <= 2 * (time_limit + _SPARE_SECONDS)
    if is_leased or _oldest_waiting(db, today) is None:
        return False
    _lease(db, now, time_limit)
    return True


def take_next(db: Database, today: str, now: float, time_limit: int) -> Event | None:
    """Take the oldest waiting event and renew the lease. If there is none, give the lease up."""
    if event := _oldest_waiting(db, today):
        db.execute("INSERT INTO news_sent VALUES (?, ?)", (event.id, event.time))
        _lease(db, now, time_limit)
    else:
        db.execute("DELETE FROM meta WHERE key = ?", (_LEASE,))
    db.execute(
        """DELETE FROM news_sent
           WHERE event IN (SELECT event FROM news_sent WHERE time < ? LIMIT 50)""",
        (start_of_news(today),),
    )
    return event


def _lease(db: Database, now: float, time_limit: int) -> None:
    until = now + time_limit + _SPARE_SECONDS
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (_LEASE, repr(until)))


def _time(db: Database, key: str) -> float | None:
    row = db.execute("SELECT CAST(value AS REAL) FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def _oldest_waiting(db: Database, today: str) -> Event | None:
    if (since := _time(db, _SINCE)) is not None:
        for event in reversed(recent_events(db, today)):
            sent = db.execute("SELECT 1 FROM news_sent WHERE event = ?", (event.id,)).fetchone()
            # SQLite may read the last digit of a time differently, hence the millisecond.
            if event.time >= since - 0.001 and not sent:
                return event
    return None
