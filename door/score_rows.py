"""How a score table is set out, the same on the screen and in the bulletins."""

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import (
    BLACK,
    BLUE,
    CYAN,
    DARK_GREY,
    GREY,
    LIGHT_CYAN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
)
from ansi_art.glyphs import safe_text
from door.names import TELNET_MARK
from door.store.tables import Score, ScoreTable
from games.words import counted

NOBODY_YET = "Nobody yet. The top place is there for the taking."
LEGEND = f"{TELNET_MARK} marks a telnet account, not a member of this board."
_MEDALS = {1: YELLOW, 2: WHITE, 3: WHITE}


def band(left: str, right: str = "", background: int = BLUE) -> bytes:
    words = cells(f" {left}".ljust(WIDTH - 7 - len(right)), YELLOW, background)
    return (
        cells("░▒▓", background)
        + words
        + cells(f"{right} ", WHITE, background)
        + cells("▓▒░", background)
    )


def heading(table: ScoreTable) -> bytes:
    title = f"{table.spec.title} - {table.period.title}"[:46]
    points = "Points" if len(title) < 44 else "Pts"
    columns = f"{points} {table.spec.reach_name:>8}  {'Date':>10}"
    background = BLUE if table.spec.real_time else RED
    return band(title, columns, background)


def score_row(score: Score, picked: bool = False) -> bytes:
    background, foreground = (
        MAGENTA if picked else BLACK,
        _MEDALS.get(score.rank, WHITE if picked else GREY),
    )
    name = safe_text(score.name)[:31]
    parts = (
        (f"{'»' if picked else ' '}{score.rank:>4}. ", WHITE if picked else CYAN),
        (f"{name} ", foreground),
        ("·" * (33 - len(name)), DARK_GREY),
        (f" {safe_text(score.initials):<3.3}", LIGHT_CYAN),
        (f"{score.score:>8}", foreground),
        (f"{score.reach:>9}  {score.date} ", WHITE if picked else CYAN),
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
