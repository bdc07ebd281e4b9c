"""The league's news, which is derived from its tables."""

from datetime import date

from door.features.champions.months import month_name
from door.features.league import limits
from door.features.league.packets import Champions, DayTable, News
from door.store.calendar import days_after
from games.catalogue import GAMES
from games.words import counted, listed_within

_NAMES_WIDTH = 40


def final_from(month: str) -> str:
    """From this day on, no late game can change that month."""
    next_month = days_after(f"{month}-01", 31)[:7]
    return days_after(f"{next_month}-01", limits.LATE_DAYS)


def league_news(today: str, tables: list[DayTable], champions: list[Champions]) -> list[News]:
    news = [_winners(table) for table in tables if table.day < today and table.places]
    news += [_champions(month) for month in champions[:1]]
    since = days_after(today, -limits.PAST_DAYS)
    return sorted((each for each in news if each.day > since), key=lambda n: n.day, reverse=True)


def _winners(table: DayTable) -> News:
    names = [place.name for place in table.places if place.rank == 1]
    verb, title = "wins" if len(names) == 1 else "share", GAMES[table.game].title
    points, weekday = counted(table.places[0].score, "point"), f"{date.fromisoformat(table.day):%A}"
    return News(
        f"daily-{table.day}-{table.game}",
        days_after(table.day, 1),
        f"{listed_within(names, _NAMES_WIDTH)} {verb} the league's {title} daily!",
        f"Of {counted(table.players, 'player')}, none did better than {points} on {weekday}.",
    )


def _champions(champions: Champions) -> News:
    players = listed_within([row.name for row in champions.players], _NAMES_WIDTH)
    boards = listed_within([row.name for row in champions.boards], _NAMES_WIDTH)
    verb = "wins" if len(champions.players) == 1 else "share"
    return News(
        f"champions-{champions.month}",
        final_from(champions.month),
        f"{players} {verb} the league for {month_name(champions.month)}!",
        f"The best of the boards: {boards}.",
    )
