"""What each bulletin says, as rows of cells."""

from typing import NamedTuple

from ansi_art.canvas import cells
from ansi_art.colours import CYAN, GREEN, GREY
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.board.names import TELNET_MARK
from door.board.settings import Settings
from door.features.champions.rows import standing_heading, standing_row
from door.features.champions.standing import Standing
from door.features.news.events import recent_events
from door.features.news.rows import NO_NEWS, news_rows
from door.features.scores.sections import AnyTable, Streak, places, read_sections
from door.features.tables.queries import ScoreTable
from door.features.tables.rows import LEGEND, NOBODY_YET, heading, note_row, score_row, title_line
from door.store.database import Database

TOP_ROWS = 22  # With the art. It leaves a 24-row screen room for the host's prompt.
_TOP_SECTIONS, _TOP_PLACES = ("season", "all time", "today"), 5
_NEWS_EVENTS = 30
_GAP = b""


class _Block(NamedTuple):
    """One table, ready to be shown."""

    heading: bytes
    rows: list[bytes]
    names: list[str]  # Of the players on the rows.


def scores_lines(found: list[AnyTable], settings: Settings) -> list[bytes]:
    return _set_out(settings.board_name, [*map(_block, found)], [_GAP])


def top_lines(db: Database, today: str, settings: Settings, rows: int) -> list[bytes]:
    """As much of the main tables as fits in this many rows."""
    found = read_sections(db, _TOP_SECTIONS, today, min(_TOP_PLACES, settings.bulletin_length))
    blocks = [*map(_block, found)]
    if len(spacious := _set_out(settings.board_name, blocks, [_GAP])) <= rows:
        return spacious
    while len(lines := _set_out(settings.board_name, blocks, [])) > rows:
        # The longest table gives up a place. Of equal tables, the later one does.
        longest = max(range(len(blocks)), key=lambda index: (len(blocks[index].rows), index))
        blocks[longest].rows.pop()
        blocks[longest].names.pop()
        blocks = [block for block in blocks if block.rows]
    return lines


def _block(table: AnyTable) -> _Block:
    names = [place.name for place in places(table)]
    if isinstance(table, ScoreTable):
        return _Block(heading(table), [*map(score_row, table.scores)], names)
    if isinstance(table, Standing):
        return _Block(standing_heading(table), [*map(standing_row, table.entries)], names)
    rows = [*map(_streak_row, table.entries)]
    return _Block(band(table.title, "Days in a row", GREEN), rows, names)


def _streak_row(streak: Streak) -> bytes:
    words = f"{safe_text(streak.name):<60.59}{streak.days:>7}"
    return cells(f"{streak.rank:>6}. ", CYAN) + cells(words, GREY)


def _set_out(board_name: str, blocks: list[_Block], gap: list[bytes]) -> list[bytes]:
    lines = [title_line(board_name)]
    for block in blocks:
        lines += *gap, block.heading, *block.rows
    if not blocks:
        lines += *gap, note_row(NOBODY_YET)
    if any(name.startswith(TELNET_MARK) for block in blocks for name in block.names):
        lines += *gap, note_row(LEGEND)
    return lines


def news_lines(db: Database, today: str, settings: Settings) -> list[bytes]:
    rows = news_rows(recent_events(db, today)[:_NEWS_EVENTS]) or [note_row(NO_NEWS)]
    return [title_line(settings.board_name, "news"), _GAP, *rows]
