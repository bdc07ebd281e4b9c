"""How a score table is set out, the same on the screen and in the bulletins."""

from collections.abc import Iterable

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import GREY, WHITE
from ansi_art.widgets import fitted
from door.board.names import TELNET_MARK
from door.features.tables.queries import Score, ScoreTable
from door.ui.blocks import Block, Gap, Spare, Text, Unspoken
from door.ui.table import Column, Row, Table
from door.ui.web_page import title
from games.words import counted

NOBODY_YET = "Nobody yet. The top place is there for the taking."
LEGEND = f"{TELNET_MARK} marks a telnet account, not a member of this board."


def as_table(table: ScoreTable, own: Score | None = None) -> Table:
    """The caller's own best is added, if it is below the last place."""
    reach = table.spec.reach_name
    is_below = own and all(score.id != own.id for score in table.scores)
    rows = [
        Row(
            s.rank,
            s.name,
            (s.score, s.reach, s.date),
            f"{s.rank}. {s.name}, {counted(s.score, 'point')}, {reach.lower()} {s.reach}, {s.date}",
            item=s,
            is_own=own is not None and s.id == own.id,
            initials=s.initials or " ",
        )
        for s in ([*table.scores, own] if own and is_below else table.scores)
    ]
    columns = Column("Points", 8), Column(reach, 9), Column("Date", 12)
    title = f"{table.spec.title} - {table.period.title}"
    return Table(title, table.spec.colour, columns, rows, NOBODY_YET)


def note_row(text: str) -> bytes:
    return cells(f"        {text}", GREY)


def legend(tables: Iterable[Table]) -> Block:
    is_needed = any(TELNET_MARK in row.name for table in tables for row in table.rows)
    return Unspoken(Spare(Text(LEGEND))) if is_needed else Gap()


def title_line(board_name: str, subject: str = "high scores") -> bytes:
    return fitted(title(board_name, subject), WIDTH, WHITE, align="^")
