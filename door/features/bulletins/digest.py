"""The last day that has closed, as one message for a message base."""

from datetime import date
from textwrap import wrap

from ansi_art.glyphs import safe_text
from door.board.settings import Settings
from door.features.champions.standing import read_standing
from door.features.league.view import read_view
from door.features.news.events import CHAMPION, DAILY, LEAGUE, RACE, SEASON, Event
from door.store import calendar
from door.store.calendar import month_name
from door.store.database import Database
from door.store.game_news import FEAT, RECORD, STREAK
from games.words import counted, listed

QUIET = "Not a ripple:\nthe day went by with no winner and no record."
_SECTIONS = {
    "Champions and seasons": (CHAMPION, SEASON),
    "The winners": (DAILY,),
    "New records": (RECORD,),
    "Feats, streaks and races": (FEAT, STREAK, RACE),
    "Around the league": (LEAGUE,),
}
_WIDTH, _MOST_IN_A_SECTION, _PLACES = 72, 6, 5


def digest_lines(db: Database, events: list[Event], now: float, settings: Settings) -> list[str]:
    """The first line ends with the day."""
    day = calendar.last_closed_day(db, calendar.day_at(db, now))
    board = safe_text(settings.board_name)[:35].strip()
    lines = [f"Rampdoor{board and f' at {board}'}: {date.fromisoformat(day):%A} {day}"]
    told = _events_of(db, day, events)
    for title, kinds in _SECTIONS.items():
        newest = [event.text for event in told if event.kind in kinds][:_MOST_IN_A_SECTION]
        lines += _section(title, newest[::-1])
    if not told:
        lines += "", *QUIET.splitlines()
    standing = [
        f"{entry.rank}. {entry.name}, {counted(entry.points, 'point')}"
        for entry in read_standing(db, day[:7], _PLACES).entries
    ]
    lines += _section(f"The standing for {month_name(day[:7])}", standing, mark="")
    lines += _league_standing(db, day, now)
    lines += "", "There is a fresh daily challenge waiting. Come and take it!"
    return lines + ([f"Play in a browser: {settings.web_url}"] if settings.web_url else [])


def _events_of(db: Database, day: str, events: list[Event]) -> list[Event]:
    """A day's news runs from the closing of the day before to its own."""
    days, next_day = calendar.read(db), calendar.days_after(day, 1)
    start, end = days.closes_at(calendar.day_before(day)), days.closes_at(day)
    kinds = {kind for section in _SECTIONS.values() for kind in section}
    return [
        event
        for event in events
        if event.kind in kinds
        # The hub dates its news the day after, and gives it only once its own day has closed.
        if (str(event.day) == next_day if event.kind == LEAGUE else start < event.time <= end)
    ]


def _league_standing(db: Database, day: str, now: float) -> list[str]:
    view = read_view(db, now)
    if not (view and view.report.is_closed(day) and view.report.day[:7] == day[:7]):
        return []
    leaders = [
        f"{who}: {listed([f'{row.name} ({row.points})' for row in rows[:3]])}."
        for who, rows in (("Players", view.report.players), ("Boards", view.report.boards))
        if rows
    ]
    return _section("Leading the league", leaders)


def _section(title: str, items: list[str], mark: str = "* ") -> list[str]:
    """Every item is indented, so no name can pass for a tear line or an origin line."""
    lines = ["", title.upper()] if items else []
    for item in items:
        lines += wrap(safe_text(item), _WIDTH, initial_indent=f"  {mark}", subsequent_indent="    ")
    return lines
