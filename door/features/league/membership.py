"""The board's place in a league, and the league's tables as it last heard them."""

from contextlib import suppress
from typing import NamedTuple

from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import GameRecord, Report
from door.store import calendar
from door.store.calendar import Calendar
from door.store.database import Database, mark_bulletins_stale

# The end of the one problem that is not a broken link.
LACKS_RULES = "which this release lacks; upgrade Rampdoor"
# The last report to be stored or read, by its text. A large league's takes 4 ms to parse, and the
# news and the bulletin both read it after each sync.
_latest: dict[bytes, Report] = {}


class Membership(NamedTuple):
    tag: str
    url: str
    secret: str
    serial: int
    syncing_until: float
    last_tried: float
    last_heard: float
    problem: str  # What went wrong in the last sync, if anything did.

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
    for table in ("league", "league_outbox", "league_sent", "league_roster"):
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
            return _latest.get(text) or _remember(text, from_json(Report, text))
    return None


def _remember(text: bytes, report: Report) -> Report:
    _latest.clear()
    _latest[text] = report
    return report


def store_report(db: Database, report: Report, new_records: dict[int, str]) -> None:
    text = to_json(report)
    _remember(text.encode(), report)
    if not db.execute("SELECT 1 FROM league_report WHERE json = ?", (text,)).fetchone():
        db.execute("REPLACE INTO league_report VALUES (1, ?)", (text,))
        mark_bulletins_stale(db)
    wanted = {
        game_id: (game_id, table.day, table.game, place.score)
        for game_id, (table, place) in report.watchable().items()
    }
    # A hub that has been restored from a backup may give an old ID to another game.
    for kept in db.execute("SELECT id, day, game, score FROM league_records").fetchall():
        if wanted.get(kept[0]) != kept:
            db.execute("DELETE FROM league_records WHERE id = ?", kept[:1])
    for game_id, record in new_records.items():
        db.execute("REPLACE INTO league_records VALUES (?, ?, ?, ?, ?)", (*wanted[game_id], record))


def read_records(db: Database) -> list[GameRecord]:
    """One that could not be replayed is empty."""
    return [*map(GameRecord._make, db.execute("SELECT id, record FROM league_records"))]


def records_held(db: Database) -> list[str]:
    return [each.fingerprint() for each in read_records(db)]
