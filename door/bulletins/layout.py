"""What each bulletin says, as rows of cells."""

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import WHITE
from ansi_art.glyphs import safe_text
from door.bulletins.sections import Block, Line, read_sections
from door.names import TELNET_MARK
from door.news.events import recent_events
from door.news.rows import NO_NEWS, news_rows
from door.score_rows import LEGEND, NOBODY_YET, note_row
from door.settings import Settings
from door.store.database import Database

TOP_ROWS = 22  # This counts the art, and leaves a 24-row screen room for the host's prompt.
_TOP_SECTIONS, _TOP_PLACES = ("season", "all time", "today"), 5
_NEWS_EVENTS = 30
_GAP = Line(b"")


def title(board_name: str, subject: str = "high scores") -> str:
    return f"Rampdoor {subject} at {board_name}" if board_name else f"Rampdoor {subject}"


def _title_line(board_name: str, subject: str = "high scores") -> Line:
    return Line(cells(safe_text(title(board_name, subject))[:WIDTH].center(WIDTH), WHITE))


def scores_lines(db: Database, today: str, settings: Settings) -> list[Line]:
    blocks = read_sections(db, settings.bulletin_sections, today, settings.bulletin_length)
    return _set_out(settings.board_name, blocks, [_GAP])


def top_lines(db: Database, today: str, settings: Settings, rows: int) -> list[Line]:
    """As much of the main tables as fits in this many rows."""
    blocks = read_sections(db, _TOP_SECTIONS, today, min(_TOP_PLACES, settings.bulletin_length))
    if len(spacious := _set_out(settings.board_name, blocks, [_GAP])) <= rows:
        return spacious
    while len(lines := _set_out(settings.board_name, blocks, [])) > rows:
        # The longest table gives up a place. Of equal tables, the later one does.
        longest = max(range(len(blocks)), key=lambda index: (len(blocks[index].places), index))
        blocks[longest].places.pop()
        blocks = [block for block in blocks if block.places]
    return lines


def _set_out(board_name: str, blocks: list[Block], gap: list[Line]) -> list[Line]:
    lines = [_title_line(board_name)]
    for block in blocks:
        lines += *gap, Line(block.heading), *block.places
    if not blocks:
        lines += *gap, Line(note_row(NOBODY_YET))
    if any(line.name.startswith(TELNET_MARK) for line in lines):
        lines += *gap, Line(note_row(LEGEND))
    return lines


def news_lines(db: Database, today: str, settings: Settings) -> list[Line]:
    rows = news_rows(recent_events(db, today)[:_NEWS_EVENTS]) or [note_row(NO_NEWS)]
    return [_title_line(settings.board_name, "news"), _GAP, *map(Line, rows)]
