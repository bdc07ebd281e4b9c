"""This board's place in a league, and the league's tables as it last heard them."""

from contextlib import suppress
from typing import NamedTuple

from door.features.league.json_shapes import BadPacket, from_json
from door.features.league.packets import Report
from door.store import calendar
from door.store.calendar import Calendar
from door.store.database import Database, mark_bulletins_stale

# These words end the one problem that is not a broken link.
LACKS_RULES = "which this release lacks; upgrade Rampdoor"


class Membership(NamedTuple):
    tag: str
    url: str
    secret: str
    serial: int
    syncing_until: float
    last_tried: float
    last_heard: float
    problem: str  # This says what went wrong in the last sync, if anything did.

    @property
    def is_hub(self) -> bool:
        return not self.url

    @property
    def is_link_broken(self) -> bool:
        """A board that lacks the hub's rules has a problem too, but it still gets the tables."""
        return bool(self.problem) and not self.problem.endswith(LACKS_RULES)

    def __repr__(self) -> str:
        return f"Membership({self.tag})"  # The secret must not reach a log by accident.


def read(db: Database) -> Membership | None:
    row = db.execute(f"SELECT {', '.join(Membership._fields)} FROM league").fetchone()
    return Membership(*row) if row else None


def begin(db: Database, tag: str, url: str, secret: str) -> None:
    db.execute("REPLACE INTO league (id, tag, url, secret) VALUES (1, ?, ?, ?)", (tag, url, secret))
    mark_bulletins_stale(db)


def end(db: Database, now: float) -> None:
    """The board's own games stay, and so does any deal that somebody here has begun."""
    forget_tables(db)
    for table in ("league", "league_outbox"):
        db.execute(f"DELETE FROM {table}")
    calendar.switch(db, Calendar(), now)


def forget_tables(db: Database) -> None:
    for table in ("league_report", "league_records", "league_deals"):
        db.execute(f"DELETE FROM {table}")
    mark_bulletins_stale(db)


def read_report(db: Database) -> Report | None:
    """A damaged one counts as none, since the next sync replaces it."""
    for (text,) in db.execute("SELECT CAST(json AS BLOB) FROM league_report").fetchall():
        with suppress(BadPacket):
            return from_json(Report, text)
    return None


def read_record(db: Database, game_id: int) -> str:
    """This is empty if the record has not come yet, or could not be replayed."""
    row = db.execute("SELECT record FROM league_records WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else ""
