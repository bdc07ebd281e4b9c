"""`rampdoor scores` and `rampdoor delete-score`."""

import re
from argparse import ArgumentTypeError, Namespace
from contextlib import closing
from typing import NamedTuple

from door.board.names import TELNET_MARK
from door.console.command import GAME_ID, JSON, TABLES, YES, Command, option
from door.console.folder import carry_out, open_store, today
from door.console.output import say, show_table
from door.features.champions.rows import standing_title
from door.features.champions.standing import Standing, read_standing
from door.features.scores import export
from door.features.scores.changes import delete_score
from door.features.scores.export import json_pieces
from door.features.scores.sections import Streaks, read_streaks
from door.features.tables import queries as tables
from door.features.tables.queries import Period, Score, ScoreTable
from door.features.tables.rows import LEGEND
from door.store.calendar import month_name
from door.store.database import Database
from games.catalogue import GAMES


def scores(arguments: Namespace) -> None:
    folder, month = open_store(arguments), arguments.month
    store, length = folder.store, folder.settings.bulletin_length
    if not (arguments.all or arguments.json):
        with store.transaction(write=False) as db:
            report = _read_month(db, month, length) if month else _read_current(db, length)
        _show(report)
        return
    if arguments.all:
        found = export.all_scores(store, month)
    else:
        with store.transaction(write=False) as db:
            periods = [Period(month, month)] if month else tables.current_periods(db, today(db))
        found = export.scores_in(store, periods)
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
    streaks: Streaks


def _read_month(db: Database, month: str, length: int) -> _Report:
    found = tables.tables(db, [Period(month, f"{month_name(month)} ({month})")], length)
    return _Report(found, read_standing(db, month, length), Streaks("", []))


def _read_current(db: Database, length: int) -> _Report:
    periods = tables.periods(day := today(db))
    found = [
        *tables.season_tables(db, length),
        *tables.tables(db, [periods.all_time, periods.month, periods.today], length),
        *tables.winners(db, tables.last_closed_daily(db, day)),
        *(table for table in tables.tables(db, [periods.relaxed], length) if table.scores),
    ]
    return _Report(found, read_standing(db, day[:7], length), read_streaks(db, day, length))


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
    if streaks := report.streaks.entries:
        show_table(report.streaks.title, ("Rank", "Player", "Days"), streaks, tuple)
    names = [entry.name for entry in entries] + [streak.name for streak in streaks]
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
        change = delete_score(db, arguments.id)
    carry_out(arguments, folder, change)


def _month(text: str) -> str:
    if not re.fullmatch("[0-9]{4}-(0[1-9]|1[0-2])", text):
        raise ArgumentTypeError(f"{text!r} is not a month; write it as YYYY-MM, such as 2026-03")
    return text


COMMANDS = [
    Command(
        "scores",
        "show the high scores",
        scores,
        [
            JSON,
            option("--all", action="store_true", help="every finished game"),
            option("--month", type=_month, metavar="YYYY-MM", help="only this month"),
        ],
        group=TABLES,
    ),
    Command("delete-score", "delete one game", delete, [GAME_ID, YES], group=TABLES),
]
