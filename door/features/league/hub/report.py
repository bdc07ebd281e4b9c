"""The hub's report, with its news. Its own callers read the same report that members are sent."""

from datetime import date

from door.features.league import limits, membership, outbox
from door.features.league.hub import boards, tables
from door.features.league.hub.judging import follow_changes
from door.features.league.packets import Champions, DayTable, News, Report, StandingRow
from door.store import calendar
from door.store.calendar import days_after, month_name
from door.store.database import Database, Store
from games.catalogue import GAMES
from games.words import counted, listed_within

_NAMES_WIDTH = 40


def refresh_report(store: Store, now: float) -> Report:
    while True:
        # Each step has a transaction of its own, so that no caller waits long for the store.
        with store.transaction(write=True) as db:
            if not (_follow_own_board(db) or tables.redo_stale_daily(db)):
                report = _make_report(db, now)
                boards.open_day(db, report.day)
                membership.store_report(db, report, _new_records(db, report))
                db.execute("UPDATE league SET last_heard = ?", (now,))
                return report


def _follow_own_board(db: Database) -> bool:
    """So what the hub's sysop has done reaches the next board to sync. Return whether it had."""
    if not outbox.has_changes(db):
        return False
    changes = outbox.next_changes(db)
    follow_changes(db, boards.own_board(db), changes)
    outbox.note_told(db, changes)
    return True


def _make_report(db: Database, now: float) -> Report:
    days = calendar.read(db)
    today, day_tables = days.day_at(now), []
    for days_ago in range(limits.PAST_DAYS + 1):
        length = limits.PLACES_OF_A_PAST_DAY if days_ago else limits.PLACES_TODAY
        for game in list(GAMES)[: limits.DEALS]:
            table = tables.day_table(db, days_after(today, -days_ago), game, length)
            if table.places or not days_ago:
                day_tables.append(table)
    report = Report(
        today,
        day_tables,
        tables.standing(db, today[:7], limits.PLACES_IN_A_STANDING, is_board=False),
        tables.standing(db, today[:7], limits.BOARDS, is_board=True),
        _past_champions(db, today),
        news=[],
        closing=not days.is_closed(days_after(today, -1), now),
    )
    return report._replace(news=_news(report))


def _past_champions(db: Database, today: str) -> list[Champions]:
    def first(month: str, is_board: bool) -> list[StandingRow]:
        rows = tables.standing(db, month, limits.TIED_CHAMPIONS, is_board=is_board)
        return [row for row in rows if row.rank == 1]

    months = db.execute("SELECT DISTINCT substr(day, 1, 7) FROM league_deals ORDER BY 1 DESC")
    final = [month for (month,) in months if final_from(month) <= today]
    found = [
        Champions(month, first(month, is_board=False), first(month, is_board=True))
        for month in final[: limits.MONTHS_OF_CHAMPIONS]
    ]
    return [each for each in found if each.players]


def _new_records(db: Database, report: Report) -> dict[int, str]:
    query = "SELECT game_id, record FROM league_game_records WHERE game_id = ?"
    held = {game_id for (game_id,) in db.execute("SELECT id FROM league_records")}
    wanted = report.watchable().keys() - held
    return dict(row for game_id in wanted for row in db.execute(query, (game_id,)))


def final_from(month: str) -> str:
    """From this day on, no late game can change that month."""
    next_month = days_after(f"{month}-01", 31)[:7]
    return days_after(f"{next_month}-01", limits.LATE_DAYS)


def _news(report: Report) -> list[News]:
    news = [_winners(table) for table in report.tables if report.is_closed(table.day)]
    news += [_champions(month) for month in report.champions[:1]]
    since = days_after(report.day, -limits.PAST_DAYS)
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
