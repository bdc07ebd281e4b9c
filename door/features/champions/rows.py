"""How the monthly standing is set out, the same on the screen and in the bulletins."""

from ansi_art.canvas import cells
from ansi_art.colours import BLACK, CYAN, DARK_GREY, GREEN, GREY, MAGENTA, WHITE
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.features.champions.months import month_name
from door.features.champions.standing import Entry, Standing
from door.features.tables.rows import MEDALS


def standing_title(standing: Standing) -> str:
    return f"Daily standing - {month_name(standing.month)}"


def standing_heading(standing: Standing) -> bytes:
    return band(standing_title(standing), f"Points {'Dailies':>8}  {'Wins':>10}", GREEN)


def standing_row(entry: Entry, *, highlighted: bool = False) -> bytes:
    name, rank = safe_text(entry.name)[:31], f"{entry.rank}." if entry.rank else ""
    foreground = MEDALS.get(entry.rank, WHITE if highlighted else GREY)
    parts = (
        (f"{rank:>6} ", WHITE if highlighted else CYAN),
        (f"{name} ", foreground),
        ("·" * (37 - len(name)), DARK_GREY),
        (f"{entry.points:>8}", foreground),
        (f"{entry.dailies:>9}{entry.wins:>12} ", WHITE if highlighted else CYAN),
    )
    background = MAGENTA if highlighted else BLACK
    return cells(" ") + b"".join(cells(text, colour, background) for text, colour in parts)
