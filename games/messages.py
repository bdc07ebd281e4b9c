"""Lines that both games show to a player, made to fit either layout."""

from textwrap import wrap

from ansi_art.canvas import cells
from ansi_art.colours import BLUE, LIGHT_CYAN, LIGHT_GREEN, LIGHT_RED, WHITE
from ansi_art.glyphs import safe_text
from ansi_art.widgets import ribbon
from games.protocol import Comparison

__all__ = ["ghost_line", "lead_colour", "short_lead", "wrapped_ribbon"]


def wrapped_ribbon(
    text: str, width: int, foreground: int = WHITE, background: int = BLUE
) -> tuple[bytes, ...]:
    """A ribbon, or a band of as many rows as the words need."""
    if len(whole := ribbon(text, foreground, background)) <= 2 * width:
        return (whole,)
    text, room, edge = safe_text(text), width - 4, cells("▓", background)
    rows = wrap(text, room)
    first, stop, rest = text.partition(". " if ". " in text else "! ")
    if len(rows) == 2 and max(len(first) + 1, len(rest)) <= room:
        rows = [first + stop.strip(), rest]
    return tuple(edge + cells(row.center(width - 2), foreground, background) + edge for row in rows)


def lead_colour(ghost: Comparison, level: int = WHITE) -> int:
    return LIGHT_GREEN if ghost.lead > 0 else LIGHT_RED if ghost.lead < 0 else level


def short_lead(ghost: Comparison) -> str:
    return f"You {ghost.lead:+}" if ghost.lead else "You're level"


def ghost_line(ghost: Comparison, width: int) -> bytes:
    """The ghost's score and the player's lead. The name gives way to the figures."""
    figure = cells(f" {ghost.score}  ", LIGHT_CYAN)
    lead = cells(short_lead(ghost), lead_colour(ghost))
    room = max(0, 2 * width - len(figure + lead))
    return cells(ghost.name, LIGHT_CYAN)[:room] + figure + lead
