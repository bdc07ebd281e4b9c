"""The league as this board can show it: the last report, and how far that can be trusted."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from door.features.league import limits, membership
from door.features.league.membership import Membership
from door.features.league.packets import DayTable, Report
from door.store import calendar
from door.store.database import Database
from games.catalogue import GAMES
from games.words import counted

_OLD_SECONDS = 26 * 3600


class Link(Enum):
    WORKING = auto()
    BROKEN = auto()
    EXPELLED = auto()


class View(NamedTuple):
    tag: str
    is_hub: bool
    link: Link
    heard: float  # This is when the report was last known to be current.
    today: str  # This is the board's day, which the report may not have reached.
    report: Report  # It is empty if none has come.

    def open_tables(self) -> list[DayTable]:
        """The tables of the day that was open when the report was made."""
        return [table for table in self._known_tables() if table.day == self.report.day]

    def closed_tables(self) -> list[DayTable]:
        """The best games of each day before that, newest first."""
        return [
            table._replace(places=table.places[: limits.PLACES_OF_A_PAST_DAY])
            for table in sorted(self._known_tables(), key=lambda table: table.day, reverse=True)
            if table.day < self.report.day and table.places
        ]

    def _known_tables(self) -> list[DayTable]:
        """The hub may have games that this board lacks, and may repeat itself."""
        known = {(t.day, t.game): t for t in self.report.tables if t.game in GAMES}
        return list(known.values())

    def is_in_trouble(self, now: float) -> bool:
        is_old = not self.is_hub and now - self.heard > _OLD_SECONDS
        return self.link is not Link.WORKING or self.report.day < self.today or is_old

    def state(self, now: float | None = None) -> str:
        """One line for the public, which never gives the hub's address or a technical cause.

        Without `now` it names a time instead of an age, for a file that is read later.
        """
        if self.link is Link.EXPELLED:
            return "This board has been expelled from the league. Its dailies count only here."
        if not self.heard:
            age = "No tables have come yet."
        elif now is None:
            age = f"These tables are from {datetime.fromtimestamp(self.heard):%Y-%m-%d %H:%M}."
        else:
            age = f"These tables are {_age(now - self.heard)} old."
        if self.link is Link.BROKEN:
            return f"The link to the league is broken. {age}"
        if self.report.day < self.today:
            return f"Today's tables have not come yet. {age}"
        if self.is_hub and self.heard and now is not None:
            return "This board is the league's hub, so these tables are up to date."
        return age


def _age(seconds: float) -> str:
    minutes = int(seconds // 60)
    if minutes < 1:
        return "less than a minute"
    if minutes < 120:
        return counted(minutes, "minute")
    return counted(minutes // 60, "hour") if minutes < 48 * 60 else counted(minutes // 1440, "day")


def read_view(db: Database, now: float) -> View | None:
    """None means that this board is in no league."""
    if (member := membership.read(db)) is None:
        return None
    today, report = calendar.day_at(db, now), membership.read_report(db)
    heard = member.last_heard if report else 0
    report = report or Report(today, [], [], [], [], [])
    return View(member.tag, member.is_hub, _link(db, member), heard, today, report)


def read_link(db: Database) -> Link | None:
    member = membership.read(db)
    return _link(db, member) if member else None


def _link(db: Database, member: Membership) -> Link:
    if not member.is_link_broken:
        return Link.WORKING
    # A member has a report from the moment that it joins, and only expulsion takes that away.
    has_report = db.execute("SELECT 1 FROM league_report").fetchone()
    return Link.BROKEN if has_report or member.is_hub else Link.EXPELLED
