"""Which day it is on this board. The day turns at midnight or, in a league, when the hub's does."""

from datetime import date, timedelta
from typing import NamedTuple

from door.board import time_zone
from door.store import seasons
from door.store.database import Database, get_meta, set_meta
from games.catalogue import GAMES

_DAY_SECONDS = 86_400
GRACE_SECONDS = 15 * 60  # A daily closes this long after its day ends.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


class Calendar(NamedTuple):
    # The hub last said that it was this day, and when that would end by our clock.
    league_day: str = ""
    league_day_ends: float = 0
    # After joining or leaving, it is this day until this time, and never an earlier day.
    held_day: str = ""
    held_until: float = 0

    def day_at(self, moment: float) -> str:
        if moment < self.held_until:
            return self.held_day
        return max(self._usual_day_at(moment), self.held_day)

    def _usual_day_at(self, moment: float) -> str:
        if not self.league_day:
            return time_zone.day_of(moment).isoformat()
        days_on = (moment - self.league_day_ends) // _DAY_SECONDS + 1
        # A day on which the clocks go back has 25 hours, and the hub has said that it is open.
        is_that_day = -_DAY_SECONDS - 7200 < moment - self.league_day_ends < 0
        return days_after(self.league_day, 0 if is_that_day else int(days_on))

    def end_of(self, day: str) -> float:
        if not self.league_day:
            usual_end = time_zone.midnight(date.fromisoformat(days_after(day, 1)))
        else:
            days_on = (date.fromisoformat(day) - date.fromisoformat(self.league_day)).days
            usual_end = self.league_day_ends + days_on * _DAY_SECONDS
        return max(usual_end, self.held_until) if day == self.held_day else usual_end

    def closes_at(self, day: str) -> float:
        return self.end_of(day) + GRACE_SECONDS

    def is_closed(self, day: str, moment: float) -> bool:
        """Whether nobody can play that day's deal any more."""
        return day < self.day_at(moment) and moment >= self.closes_at(day)

    def last_closed(self, moment: float) -> str:
        yesterday = day_before(self.day_at(moment))
        return yesterday if self.is_closed(yesterday, moment) else day_before(yesterday)


def days_after(day: str, count: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=count)).isoformat()


def day_before(day: str) -> str:
    return days_after(day, -1)


def month_name(month: str) -> str:
    """For "2026-03", "March 2026", whatever the host's locale."""
    return f"{_MONTHS[int(month[5:]) - 1]} {month[:4]}"


def read(db: Database) -> Calendar:
    row = db.execute("SELECT * FROM calendar").fetchone()
    return Calendar(*row[1:]) if row else Calendar()


def day_at(db: Database, moment: float) -> str:
    return read(db).day_at(moment)


def noted_as_closed(db: Database) -> str:
    return get_meta(db, "closed")


def note_as_closed(db: Database, day: str) -> None:
    set_meta(db, "closed", day)


def last_closed_day(db: Database, today: str) -> str:
    """The latest day whose table is final. Yesterday's is, once closing.py has ended its games."""
    yesterday = day_before(today)
    return yesterday if noted_as_closed(db) >= yesterday else day_before(yesterday)


def follow_league(db: Database, day: str, ends: float) -> None:
    _write(db, read(db)._replace(league_day=day, league_day_ends=ends))


def switch(db: Database, new: Calendar, now: float) -> None:
    """Change calendars without ending a day that is in play, or reopening one that was played."""
    old = read(db)
    today = old.day_at(now)
    (latest,) = db.execute(
        "SELECT coalesce(max(day), '') FROM deals WHERE day <= ?", (today,)
    ).fetchone()
    if latest == today:
        new = new._replace(held_day=today, held_until=old.end_of(today))
    elif latest >= new.day_at(now):
        new = new._replace(held_day=today)
    _write(db, new)


def keep_closed(db: Database, now: float) -> None:
    """A zone further west must not reopen a day. Only a wrong clock is over a day further off."""
    days, noted = read(db), noted_as_closed(db)
    if (today := days.day_at(now)) <= noted <= days_after(today, 1):
        _write(db, days._replace(held_day=days_after(noted, 1), held_until=0))


def _write(db: Database, calendar: Calendar) -> None:
    db.execute("INSERT OR REPLACE INTO calendar VALUES (1, ?, ?, ?, ?)", calendar)


def is_closing_due(db: Database, now: float) -> bool:
    """Whether closing.py has work to do. Every read asks, even the one before the title."""
    return is_a_day_due(db, now) or bool(seasons.due_plans(db, now))


def is_a_day_due(db: Database, now: float) -> bool:
    days, noted = read(db), noted_as_closed(db)
    last_closed = days.last_closed(now)
    # Only another zone, or a clock that was wrong, can have closed today.
    is_behind = noted < last_closed or noted >= days.day_at(now)
    return is_behind or bool(unfinished_dailies(db, max(noted, last_closed)))


def unfinished_dailies(db: Database, last_day: str) -> list[tuple[int, str]]:
    """A game that is not installed cannot be ended, so its attempts wait until it is."""
    rows = db.execute(
        """SELECT id, day, game FROM games WHERE finished IS NULL AND daily AND day <= ?
           AND date(day, '+0 days') IS day -- A damaged row must not keep every day open.""",
        (last_day,),
    )
    return sorted((game_id, day) for game_id, day, game in rows if GAMES.installed(game))
