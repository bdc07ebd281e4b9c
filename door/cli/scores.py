"""`rampdoor scores` and `rampdoor delete-score`."""

from argparse import Namespace
from contextlib import closing
from typing import NamedTuple

from door.champions.months import month_name
from door.champions.standing import Standing, read_standing
from door.champions.standing_rows import standing_title
from door.cli.console import confirm, say, show_table
from door.cli.store_access import change, log_change, open_store, today
from door.names import TELNET_MARK
from door.score_json import json_pieces
from door.score_rows import LEGEND
from door.store import admin, listings, tables
from door.store.database import Database
from door.store.tables import Period, Score, ScoreTable
from games.catalogue import GAMES
from games.words import counted


def scores(arguments: Namespace) -> None:
    folder, month = open_store(arguments), arguments.month
    store, length = folder.store, folder.settings.bulletin_length
    if not (arguments.all or arguments.json):
        with store.transaction(write=False) as db:
            report = _read_month(db, month, length) if month else _read_current(db, length)
        _show(report)
        return
    if arguments.all:
        found = listings.all_scores(store, month)
    else:
        with store.transaction(write=False) as db:
            periods = [Period(month, month)] if month else tables.current_periods(db, today(db))
        found = listings.scores_in(store, periods)
    with closing(found):
        if arguments.json:
            for piece in json_pieces(found):
                print(piece, end="")
        else:
            title = f"Every finished game of {month}" if month else "Every finished game"
            show_table(title, ("ID", "Game", "Player", "Score", "Date"), found, _game_row)


class _Report(NamedTuple):
    tables: list[ScoreTable]
    standing: Standing
    streaks: list[tuple[str, int]]
    day: str = ""


def _read_month(db: Database, month: str, length: int) -> _Report:
    found = tables.tables(db, [Period(month, f"{month_name(month)} ({month})")], length)
    return _Report(found, read_standing(db, month, length), [])


def _read_current(db: Database, length: int) -> _Report:
    periods = tables.periods(day := today(db))
    yesterday = periods.yesterday._replace(title=f"Yesterday's winner, {periods.yesterday.key}")
    found = [
        *tables.season_tables(db, length),
        *tables.tables(db, [periods.all_time, periods.month, periods.today], length),
        *tables.winners(db, yesterday),
        *(table for table in tables.tables(db, [periods.relaxed], length) if table.scores),
    ]
    return _Report(found, read_standing(db, day[:7], length), tables.streaks(db, day, length), day)


def _show(report: _Report) -> None:
    for table in report.tables:
        title = f"{table.spec.title} - {table.period.title}"
        if table.scores:
            headings = ("Rank", "Player", "", "Score", table.spec.reach_name, "Date", "ID")
            show_table(title, headings, table.scores, _place_row)
        else:
            say(f"{title}: nobody")
    if entries := report.standing.entries:
        columns = ("Rank", "Player", "Points", "Dailies", "Wins")
        show_table(standing_title(report.standing), columns, entries, tuple)
    if report.streaks:
        show_table(f"Daily streaks, {report.day}", ("Player", "Days"), report.streaks, tuple)
    names = [entry.name for entry in entries] + [name for name, _ in report.streaks]
    marks = [score.mark for table in report.tables for score in table.scores]
    if any(marks) or any(name.startswith(TELNET_MARK) for name in names):
        say(LEGEND)


def _place_row(score: Score) -> tuple[object, ...]:
    return score.rank, score.name, score.initials, score.score, score.reach, score.date, score.id


def _game_row(score: Score) -> tuple[object, ...]:
    words = [
        GAMES[score.game].title,
        "daily" if score.daily else "",
        "relaxed" if score.relaxed else "",
    ]
    return score.id, " ".join(filter(None, words)), score.name, score.score, score.date


def delete(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        game = admin.stored_game(db, arguments.id)
    points = counted(game.score, "point")
    confirm(arguments, f"Delete {game.player}'s {game.game} game of {game.day}, with {points}?")
    change(folder, lambda db: admin.delete_game(db, game))
    log_change(f"delete-score {game.id}: {game.player}, {game.game}, {game.day}, {points}")
    note = " The attempt at that daily stays spent." if game.daily else ""
    say(f"Deleted game {game.id}.{note}")
