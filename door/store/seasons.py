"""Seasons. A game counts for one only if it both began and ended in it.

A planned opening or closing needs no timer. Whoever first uses the store after its midnight
carries it out as of that midnight, so the outcome is the same however late that is.
"""

from datetime import date, timedelta
from typing import NamedTuple

from door.board import time_zone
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

    @property
    def last_day(self) -> date | None:
        """One that closed at midnight had no part of the new day."""
        return None if self.closed is None else time_zone.day_of(max(self.opened, self.closed - 1))


class Plan(NamedTuple):
    id: int
    day: date  # The season's first day if it opens, and else its last.
    opens: bool
    name: str

    @property
    def moment(self) -> float:
        return time_zone.midnight(self.day + timedelta(days=0 if self.opens else 1))


def _newest(db: Database, condition: str, *values: object) -> Season | None:
    query = f"SELECT * FROM seasons WHERE {condition} ORDER BY id DESC LIMIT 1"
    row = db.execute(query, values).fetchone()
    return Season(*row) if row else None


def running(db: Database) -> Season | None:
    newest = _newest(db, "1")
    return newest if newest and newest.closed is None else None


def running_at(db: Database, moment: float) -> Season | None:
    """Only within a write, since a game can end before anybody has carried out a plan."""
    carry_out_plans(db, moment)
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


def plans(db: Database) -> list[Plan]:
    """In the order in which they will happen."""
    rows = db.execute(
        """SELECT * FROM season_plans WHERE date(day, '+0 days') IS day
           ORDER BY day, opens DESC"""
    )
    return [Plan(key, date.fromisoformat(day), bool(opens), name) for key, day, opens, name in rows]


def drop_plan(db: Database, plan: Plan) -> None:
    db.execute("DELETE FROM season_plans WHERE id = ?", (plan.id,))


def due_plans(db: Database, now: float) -> list[Plan]:
    return [plan for plan in plans(db) if plan.moment <= now]


def carry_out_plans(db: Database, now: float) -> bool:
    """Return whether there were any."""
    due = due_plans(db, now)
    for plan in due:
        drop_plan(db, plan)
        if plan.opens:
            open_new(db, plan.name, plan.moment)
        else:
            close_running(db, plan.moment)
    return bool(due)
