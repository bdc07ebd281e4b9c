"""The hall of fame. No winner is stored, so a ban, a merge or a deleted score corrects it."""

from typing import NamedTuple

from door.board import time_zone
from door.features.champions.standing import Contender, standing_winners
from door.features.tables.queries import Period, ScoreTable, of_season, winners
from door.store import calendar, seasons
from door.store.bests import is_month
from door.store.calendar import month_name
from door.store.database import Database


class Contest(NamedTuple):
    """A month or a season that is over."""

    period: Period
    dates: str = ""  # A month needs none.


class Winners(NamedTuple):
    contest: Contest
    by_game: list[ScoreTable]
    of_standing: list[Contender] | None  # A season has no standing.


def past_contests(db: Database, today: str) -> list[Contest]:
    """The one that ended last comes first."""
    by_last_day = []
    for season in seasons.every_season(db):
        if season.last_day:
            dates = f"{time_zone.day_of(season.opened)} to {season.last_day}"
            by_last_day.append((str(season.last_day), Contest(of_season(season), dates)))
    # A month is over once its last daily has closed.
    month = calendar.days_after(calendar.last_closed_day(db, today), 1)[:7]
    while month := _month_with_scores_before(db, month):
        contest = Contest(Period(month, month_name(month)))
        by_last_day.append((f"{month}-32", contest))
    by_last_day.sort(key=lambda pair: pair[0], reverse=True)
    return [contest for _, contest in by_last_day]


def _month_with_scores_before(db: Database, month: str) -> str:
    """Months and days sort together, and before every other period, so this is one look-up."""
    (period,) = db.execute("SELECT max(period) FROM bests WHERE period < ?", (month,)).fetchone()
    return str(period or "")[:7]


def read_winners(db: Database, contest: Contest) -> Winners:
    key = contest.period.key
    of_standing = standing_winners(db, key) if is_month(key) else None
    return Winners(contest, winners(db, contest.period), of_standing)
