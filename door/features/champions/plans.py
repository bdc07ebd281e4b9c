"""When seasons may open and close: at once, or by a plan for a later day.

Each function that changes something needs a write transaction, and raises RampdoorError to refuse.
"""

import re
from contextlib import suppress
from datetime import date

from ansi_art.glyphs import safe_text
from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.names import printable
from door.store import seasons
from door.store.database import Database
from door.store.seasons import MAX_NAME, Plan, Season

_MAX_YEARS_AHEAD = 10


def checked_name(typed: str) -> str:
    name = " ".join(printable(typed).split())
    if not any(map(str.isalnum, name)):
        raise RampdoorError("a season's name needs a letter or digit")
    if max(len(name), len(safe_text(name))) > MAX_NAME:
        raise RampdoorError(f"a season's name can have up to {MAX_NAME} characters")
    return name


def checked_day(typed: str) -> date:
    if parts := re.fullmatch(r"(?a)(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip()):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    raise RampdoorError(f"{typed!r} is not a date; write the year, month and day, as in 2031-03-01")


def open_now(db: Database, name: str, running: Season | None, now: float) -> None:
    """It closes `running`, which is the season that the sysop was asked about."""
    _require_running(db, running, now)
    _cancel_closing(db, None)
    seasons.open_new(db, checked_name(name), now)


def close_now(db: Database, running: Season, now: float) -> None:
    _require_running(db, running, now)
    _cancel_closing(db, None)
    seasons.close_running(db, now)


def _require_running(db: Database, expected: Season | None, now: float) -> None:
    # The store was not locked while the sysop was asked.
    if seasons.due_plans(db, now) or seasons.running(db) != expected:
        raise RampdoorError("somebody else has just changed the season; nothing was changed")


def plan_opening(db: Database, name: str, first_day: date, now: float) -> Plan:
    """At the start of that day it opens, and closes whichever season is running."""
    _require_ahead(first_day, now)
    if first_day == time_zone.day_of(now):
        raise RampdoorError(f"{first_day} has begun; give a later day, or none to open it now")
    for plan in seasons.plans(db):
        if plan.opens and plan.day == first_day:
            raise RampdoorError(f'"{plan.name}" is to open on {first_day}; cancel that first')
    # The season before it cannot run on to a later last day.
    closing = _closing_of(db, _last_opening(db, first_day))
    if closing and closing.day >= first_day:
        seasons.drop_plan(db, closing)
    return _add(db, first_day, checked_name(name), opens=True)


def plan_closing(db: Database, last_day: date, now: float) -> Plan:
    """Give a last day, or another one, to the season that will be running then."""
    _require_ahead(last_day, now)
    opening = _last_opening(db, last_day)
    if not (season := opening or seasons.running(db)):
        raise RampdoorError(f"no season will be running on {last_day}")
    _cancel_closing(db, opening)
    return _add(db, last_day, season.name, opens=False)


def cancel(db: Database, plan_id: int) -> Plan:
    """A season that is not to open loses its last day too."""
    plan = find_plan(db, plan_id)
    if plan.opens:
        _cancel_closing(db, plan)
    seasons.drop_plan(db, plan)
    return plan


def find_plan(db: Database, plan_id: int) -> Plan:
    for plan in seasons.plans(db):
        if plan.id == plan_id:
            return plan
    raise RampdoorError(f"there is no plan {plan_id}; it may have been carried out or cancelled")


def describe(plan: Plan) -> str:
    verb = "opens at the start" if plan.opens else "closes at the end"
    return f'"{plan.name}" {verb} of {plan.day}'


def _require_ahead(day: date, now: float) -> None:
    today = time_zone.day_of(now)
    if day < today:
        raise RampdoorError(f"{day} is over; it is {today} on this board")
    if day.year > today.year + _MAX_YEARS_AHEAD:
        raise RampdoorError(f"{day} is more than {_MAX_YEARS_AHEAD} years away")


def _last_opening(db: Database, day: date) -> Plan | None:
    openings = [plan for plan in seasons.plans(db) if plan.opens and plan.day <= day]
    return openings[-1] if openings else None


def _closing_of(db: Database, opening: Plan | None) -> Plan | None:
    """A season's closing is the plan next after its opening. None stands for the running season."""
    plans = seasons.plans(db)
    later = plans[plans.index(opening) + 1 :] if opening else plans
    return later[0] if later and not later[0].opens else None


def _cancel_closing(db: Database, opening: Plan | None) -> None:
    if closing := _closing_of(db, opening):
        seasons.drop_plan(db, closing)


def _add(db: Database, day: date, name: str, *, opens: bool) -> Plan:
    query = "INSERT INTO season_plans VALUES (NULL, ?, ?, ?)"
    return Plan(db.execute(query, (day.isoformat(), opens, name)).lastrowid or 0, day, opens, name)
