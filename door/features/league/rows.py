"""The league's tables, set out for a screen or as its bulletin."""

import os
from pathlib import Path

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import BLUE, BROWN, CYAN, GREEN, LIGHT_RED
from door.board.errors import RampdoorError
from door.board.settings import Settings
from door.features.champions.rows import STANDING_COLUMNS, standing_row
from door.features.league.packets import DayTable, Report, StandingRow
from door.features.league.view import Link, read_view
from door.features.tables.rows import NOBODY_YET, note_row, title_line
from door.store.calendar import month_name
from door.store.data_folder import DataFolder, bulletin_files
from door.store.database import Database
from door.ui.table import Column, Row, Table
from games.catalogue import GAMES
from games.words import counted

MONTH = "Month"


def day_title(table: DayTable) -> str:
    return f"{GAMES[table.game].title} - {table.day}, {counted(table.players, 'player')}"


def day_table(table: DayTable) -> Table:
    spec = GAMES[table.game]
    rows = [
        Row(
            place.rank,
            place.name,
            (place.score, place.reach),
            f"{place.rank}. {place.name}, {counted(place.score, 'point')}, "
            f"{spec.reach_name.lower()} {place.reach}",
        )
        for place in table.places
    ]
    columns = Column("Points", 8), Column(spec.reach_name, 9)
    return Table(day_title(table), spec.colour, columns, rows)


def standings(report: Report) -> list[Table]:
    month = month_name(report.day[:7])
    return [
        Table(
            f"{who} - {month}",
            colour,
            STANDING_COLUMNS,
            [standing_row(r.rank, r.name, r.points, r.dailies, r.wins) for r in rows],
        )
        for who, colour, rows in (
            ("Players", GREEN, report.players),
            ("Boards", BROWN, report.boards),
        )
    ]


def champions(report: Report) -> list[Table]:
    players = [_champion(each.month, row) for each in report.champions for row in each.players]
    boards = [_champion(each.month, row) for each in report.champions for row in each.boards]
    columns = Column("Points", 8), Column(MONTH, 9)
    return [
        Table("Champion players", BLUE, columns, players),
        Table("Champion boards", BROWN, columns, boards),
    ]


def _champion(month: str, row: StandingRow) -> Row:
    words = f"{row.name}, {counted(row.points, 'point')} in {month_name(month)}"
    return Row(0, row.name, (row.points, month), words)


def league_lines(db: Database, now: float, settings: Settings) -> list[bytes]:
    if (view := read_view(db, now)) is None:
        return []
    ink = LIGHT_RED if view.is_in_trouble(now) else CYAN
    rows = [title_line(settings.board_name, "league"), cells(view.state().center(WIDTH), ink)]
    closed = view.closed_tables()
    found = [
        *map(day_table, view.open_tables()),
        *standings(view.report),
        *(day_table(table) for table in closed if table.day == closed[0].day),
        *champions(view.report),
    ]
    for table in found:
        if table.rows:
            rows += b"", *table._replace(rows=table.rows[: settings.bulletin_length]).lines()
    if view.link is Link.WORKING and not any(table.rows for table in found):
        rows += b"", note_row(NOBODY_YET)
    return rows


def remove_league_bulletins(folder: DataFolder) -> None:
    files = bulletin_files(folder, in_league=True)
    for file in (files.league_ans, files.league_txt):
        if file and not folder.why_not_replace(file):
            try:
                Path(os.path.realpath(file)).unlink(missing_ok=True)
            except OSError as error:
                reason = error.strerror or error
                raise RampdoorError(f"the bulletin {file} cannot be removed: {reason}") from None
