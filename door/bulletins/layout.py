"""What a bulletin says, as rows of cells."""

from typing import NamedTuple

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import CYAN, GREEN, GREY, WHITE
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.names import TELNET_MARK
from door.score_rows import LEGEND, NOBODY_YET, heading, note_row, score_row
from door.store import tables
from door.store.database import Database
from door.store.tables import ScoreTable


class Bulletin(NamedTuple):
    today: str
    tables: list[ScoreTable]
    streaks: list[tuple[str, int]]


class Line(NamedTuple):
    row: bytes
    name: str = ""  # This is the player on the row, with any letters that CP437 lacks.


def read_bulletin(db: Database, today: str, length: int) -> Bulletin:
    periods = tables.periods(today)
    current = tables.tables(db, [periods.all_time, periods.month, periods.today], length)
    yesterday = periods.yesterday._replace(title=f"Yesterday's winner, {periods.yesterday.key}")
    relaxed = [table for table in tables.tables(db, [periods.relaxed], length) if table.scores]
    every_table = [*current, *tables.winners(db, yesterday), *relaxed]
    return Bulletin(today, every_table, tables.streaks(db, today, length))


def title(board_name: str) -> str:
    return f"Rampdoor high scores at {board_name}" if board_name else "Rampdoor high scores"


def lines(bulletin: Bulletin, board_name: str) -> list[Line]:
    gap = Line(b"")
    out = [Line(cells(safe_text(title(board_name))[:WIDTH].center(WIDTH), WHITE))]
    for table in bulletin.tables:
        empty = "Nobody played." if table.period.closed else NOBODY_YET
        places = [Line(score_row(score), score.name) for score in table.scores]
        out += gap, Line(heading(table)), *(places or [Line(note_row(empty))])
    out += gap, Line(band(f"Daily streaks, {bulletin.today}", "Days in a row", GREEN))
    for rank, (name, days) in enumerate(bulletin.streaks, 1):
        row = cells(f"{rank:>6}. ", CYAN) + cells(f"{safe_text(name):<60}{days:>7}", GREY)
        out.append(Line(row, name))
    if not bulletin.streaks:
        out.append(Line(note_row("None. Play the daily challenge to start one.")))
    if has_marks(bulletin):
        out += gap, Line(note_row(LEGEND))
    return out


def has_marks(bulletin: Bulletin) -> bool:
    in_streaks = any(name.startswith(TELNET_MARK) for name, _ in bulletin.streaks)
    return in_streaks or any(score.mark for table in bulletin.tables for score in table.scores)
