"""What each bulletin says, as rows of cells."""

from ansi_art.colours import BLUE, GREEN
from door.board.names import TELNET_MARK
from door.board.settings import Settings
from door.features.champions.rows import standing_table
from door.features.champions.standing import Standing
from door.features.news.events import Event
from door.features.news.rows import NO_NEWS, news_rows
from door.features.scores.sections import AnyTable, read_sections
from door.features.tables.queries import ScoreTable
from door.features.tables.rows import LEGEND, NOBODY_YET, as_table, note_row, title_line
from door.store.database import Database
from door.ui.table import Column, Row, Table
from games.catalogue import FEW, GAMES

TOP_ROWS = 22  # With the art. It leaves a 24-row screen room for the host's prompt.
_TOP_SECTIONS, _TOP_PLACES = ("season", "all time", "today"), 5
_NEWS_EVENTS = 30
_GAP = b""


def scores_lines(found: list[AnyTable], settings: Settings) -> list[bytes]:
    return _set_out(settings.board_name, [*map(_as_table, found)], [_GAP])


def top_lines(db: Database, today: str, settings: Settings, rows: int) -> list[bytes]:
    """As much of the main tables as fits in this many rows."""
    found = read_sections(db, _TOP_SECTIONS, today, min(_TOP_PLACES, settings.bulletin_length))
    tables = [*map(_as_table, found)] if len(GAMES) <= FEW else _leaders(found)
    if len(spacious := _set_out(settings.board_name, tables, [_GAP])) <= rows:
        return spacious
    while len(lines := _set_out(settings.board_name, tables, [])) > rows:
        # The longest table gives up a place. Of equal tables, the later one does.
        longest = max(range(len(tables)), key=lambda index: (len(tables[index].rows), index))
        longest = longest if len(GAMES) <= FEW else -1  # Each game keeps a row in the first.
        tables[longest] = tables[longest]._replace(rows=tables[longest].rows[:-1])
        tables = [table for table in tables if table.rows]
    return lines


def _leaders(found: list[AnyTable]) -> list[Table]:
    """For each period, one table with a row for each game."""
    tables: dict[str, list[Row]] = {}
    for table in found:
        if isinstance(table, ScoreTable):
            best = table.scores[0]
            row = Row(0, best.name, [best.score], "", lead=table.spec.title)
            tables.setdefault(table.period.title, []).append(row)
    columns = [Column("Points", 8)]
    return [
        Table(f"Leaders - {t}", BLUE, columns, rows, lead_width=16) for t, rows in tables.items()
    ]


def _as_table(table: AnyTable) -> Table:
    if isinstance(table, ScoreTable):
        return as_table(table)
    if isinstance(table, Standing):
        return standing_table(table)
    rows = [Row(streak.rank, streak.name, [streak.days], "") for streak in table.entries]
    return Table(table.title, GREEN, [Column("Days in a row", 8)], rows)


def _set_out(board_name: str, tables: list[Table], gap: list[bytes]) -> list[bytes]:
    lines = [title_line(board_name)]
    for table in tables:
        lines += *gap, *table.lines()
    if not tables:
        lines += *gap, note_row(NOBODY_YET)
    if any(row.name.startswith(TELNET_MARK) for table in tables for row in table.rows):
        lines += *gap, note_row(LEGEND)
    return lines


def news_lines(events: list[Event], settings: Settings) -> list[bytes]:
    rows = news_rows(events[:_NEWS_EVENTS]) or [note_row(NO_NEWS)]
    return [title_line(settings.board_name, "news"), _GAP, *rows]
