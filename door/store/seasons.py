"""Seasons. A game counts for one only if it both began and ended in it."""

from typing import NamedTuple

from door.store.database import Database, mark_bulletins_stale

MAX_NAME = 30
_PERIOD_PREFIX = "season "


class Season(NamedTuple):
    id: int
    name: str
    opened: float
    closed: float | None  # None while it runs.

    @property
    def period_key(self) -> str:
        return f"{_PERIOD_PREFIX}{self.id}"


def _newest(db: Database, condition: str, *values: object) -> Season | None:
    query = f"SELECT * FROM seasons WHERE {condition} ORDER BY id DESC LIMIT 1"
    row = db.execute(query, values).fetchone()
    return Season(*row) if row else None


def running(db: Database) -> Season | None:
    newest = _newest(db, "1")
    return newest if newest and newest.closed is None else None


def running_at(db: Database, moment: float) -> Season | None:
    return _newest(db, "opened <= ? AND (closed IS NULL OR closed > ?)", moment, moment)


def with_period_key(db: Database, key: str) -> Season | None:
    if not key.startswith(_PERIOD_PREFIX):
        return None
    return _newest(db, "id = ?", int(key.removeprefix(_PERIOD_PREFIX)))


def every_season(db: Database) -> list[Season]:
    """The newest comes first."""
    return [Season(*row) for row in db.execute("SELECT * FROM seasons ORDER BY id DESC")]


def close_running(db: Database, now: float) -> None:
    db.execute("UPDATE seasons SET closed = max(opened, ?) WHERE closed IS NULL", (now,))
    mark_bulletins_stale(db)


def open_new(db: Database, name: str, now: float) -> None:
    """It closes the running season, if there is one."""
    close_running(db, now)
    db.execute("INSERT INTO seasons (name, opened) VALUES (?, ?)", (name, now))
