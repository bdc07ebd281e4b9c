"""How the monthly standing is set out, the same on the screen and in the bulletins."""

from ansi_art.colours import GREEN
from door.features.champions.standing import Standing
from door.store.calendar import month_name
from door.ui.table import Column, Row, Table
from games.words import counted

STANDING_COLUMNS = Column("Points", 8), Column("Dailies", 9), Column("Wins", 12)


def standing_title(standing: Standing) -> str:
    return f"Daily standing - {month_name(standing.month)}"


def standing_table(standing: Standing) -> Table:
    """A player who is below the last place gets a row under it."""
    own = standing.own
    entries = [*standing.entries, own] if own and not own.rank else standing.entries
    rows = [standing_row(*entry)._replace(is_own=entry is own) for entry in entries]
    nobody = "Nobody yet. Play today's challenge to take the lead."
    return Table(standing_title(standing), GREEN, STANDING_COLUMNS, rows, nobody)


def standing_row(rank: int, name: str, points: int, dailies: int, wins: int) -> Row:
    words = f"{name}, {counted(points, 'point')}, {dailies} played, {counted(wins, 'win')}"
    return Row(rank, name, (points, dailies, wins), f"{rank}. {words}" if rank else words)
