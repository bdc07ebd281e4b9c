"""How a score table is set out, the same on the screen and in the bulletins."""

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import (
    BLACK,
    CYAN,
    DARK_GREY,
    GREY,
    LIGHT_CYAN,
    MAGENTA,
    WHITE,
    YELLOW,
)
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.board.names import TELNET_MARK
from door.features.tables.queries import Score, ScoreTable
from door.ui.web_page import title
from games.words import counted

NOBODY_YET = "Nobody yet. The top place is there for the taking."
LEGEND = f"{TELNET_MARK} marks a telnet account, not a member of this board."
MEDALS = {1: YELLOW, 2: WHITE, 3: WHITE}


def heading(table: ScoreTable) -> bytes:
    period = f" - {safe_text(table.period.title)[:31]}"
    title = table.spec.title[: 46 - len(period)] + period
    points = "Points" if len(title) < 44 else "Pts"
    columns = f"{points} {table.spec.reach_name:>8}  {'Date':>10}"
    return band(title, columns, table.spec.colour)


def score_row(score: Score, *, picked: bool = False, highlighted: bool = False) -> bytes:
    background, foreground = (
        MAGENTA if highlighted else BLACK,
        MEDALS.get(score.rank, WHITE if highlighted else GREY),
    )
    name = safe_text(score.name)[:31]
    parts = (
        (f"{'»' if picked else ' '}{score.rank:>4}. ", WHITE if highlighted else CYAN),
        (f"{name} ", foreground),
        ("·" * (33 - len(name)), DARK_GREY),
        (f" {safe_text(score.initials):<3.3}", LIGHT_CYAN),
        (f"{score.score:>8}", foreground),
        (f"{score.reach:>9}  {score.date} ", WHITE if highlighted else CYAN),
    )
    return (
        cells(" ")
        + b"".join(cells(text, colour, background) for text, colour in parts)[: 2 * (WIDTH - 1)]
    )


def note_row(text: str) -> bytes:
    return cells(f"        {text}", GREY)


def as_plain_text(table: ScoreTable) -> list[str]:
    """The table as sentences, for a caller without ANSI."""
    reach = table.spec.reach_name.lower()
    lines = [
        f"{s.rank}. {s.name}, {counted(s.score, 'point')}, {reach} {s.reach}, {s.date}"
        for s in table.scores
    ]
    return [f"{table.spec.title} - {table.period.title}:", *(lines or ["Nobody yet."])]


def title_line(board_name: str, subject: str = "high scores") -> bytes:
    return cells(safe_text(title(board_name, subject))[:WIDTH].center(WIDTH), WHITE)
