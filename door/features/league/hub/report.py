"""Keeps the hub's report up to date. Its own callers read the same report that members are sent."""

from contextlib import suppress
from datetime import date

from door.features.champions.months import days_of, month_name
from door.features.league import limits, membership, updates
from door.features.league.hub import tables
from door.features.league.hub.boards import open_day
from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import Champions, DayTable, News, Report, StandingRow
from door.store import calendar
from door.store.calendar import days_after
from door.store.database import Database, Store
from games.catalogue import GAMES
from games.words import counted, listed_within

_MAX_CHAMPIONS = 10


def refresh_report(store: Store, now: float) -> Report:
    with store.transaction(write=False) as db:
        today, report = calendar.day_at(db, now), membership.read_report(db)
        changes, reported = db.execute("SELECT changes, reported FROM league").fetchone()
        if report and (report.day, reported) == (today, changes):
            return report
    report = _make_report(store, today)
    with store.transaction(write=True) as db:
        open_day(db, today)
        # After a change that came meanwhile, this report may be older than the one that is stored.
        if db.execute(
            "UPDATE league SET reported = changes, last_heard = ? WHERE changes = ?", (now, changes)
        ).rowcount:
            updates.store_report(db, report, _new_records(db, report))
            rows = [(each.month, to_json(each)) for each in report.champions]
            # This also forgets a month that only seemed to be over while the clock was wrong.
            db.execute("DELETE FROM league_champions")
            db.executemany("INSERT INTO league_champions VALUES (?, ?)", rows)
    return report


def _make_report(store: Store, today: str) -> Report:
    day_tables = []
    for days_ago in range(limits.PAST_DAYS + 1):
        day = days_after(today, -days_ago)
        length = limits.PLACES_OF_A_PAST_DAY if days_ago else limits.PLACES_TODAY
        for game, games in _games_of(store, day).items():
            if games or not days_ago:
                day_tables.append(tables.day_table(day, game, games, length))
    standings, champions = _standings(store, today[:7]), _past_champions(store, today)
    return Report(
        today,
        day_tables,
        standings.players.rows(limits.PLACES_IN_A_STANDING),
        standings.boards.rows(limits.BOARDS),
        champions,
        league_news(today, day_tables, champions),
    )


def _games_of(store: Store, day: str) -> dict[str, list[tables.Counted]]:
    """Each day is read in a transaction of its own, so that no caller waits long for the store."""
    with store.transaction(write=False) as db:
        return {game: tables.games_of(db, day, game) for game in GAMES}


def _standings(store: Store, month: str) -> tables.Standings:
    standings = tables.Standings()
    for day in days_of(month):
        for games in _games_of(store, day).values():
            standings.add_daily(games)
    return standings


def _past_champions(store: Store, today: str) -> list[Champions]:
    with store.transaction(write=False) as db:
        known = {}
        for month, text in db.execute("SELECT month, CAST(json AS BLOB) FROM league_champions"):
            with suppress(BadPacket):  # A damaged one is worked out again.
                known[month] = from_json(Champions, text)
        months = db.execute(
            "SELECT DISTINCT substr(day, 1, 7) FROM league_deals ORDER BY 1 DESC"
        ).fetchall()
    final = [month for (month,) in months if final_from(month) <= today]
    found = [
        known.get(month) or _champions_of(store, month)
        for month in final[: limits.MONTHS_OF_CHAMPIONS]
    ]
    return [each for each in found if each.players]


def _champions_of(store: Store, month: str) -> Champions:
    def first(rows: list[StandingRow]) -> list[StandingRow]:
        return [row for row in rows if row.rank == 1]

    standings = _standings(store, month)
    players, boards = standings.players.rows(_MAX_CHAMPIONS), standings.boards.rows(_MAX_CHAMPIONS)
    return Champions(month, first(players), first(boards))


def _new_records(db: Database, report: Report) -> dict[int, str]:
    query = "SELECT game_id, record FROM league_game_records WHERE game_id = ?"
    wanted = report.watchable().keys() - updates.records_held(db)
    return dict(row for game_id in wanted for row in db.execute(query, (game_id,)))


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
