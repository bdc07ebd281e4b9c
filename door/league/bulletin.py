"""What the league's bulletin says, as rows of cells."""

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import CYAN, LIGHT_RED
from door.bulletins.layout import title_line
from door.league import listings
from door.league.view import Link, read_view
from door.score_rows import NOBODY_YET, note_row
from door.settings import Settings
from door.store.database import Database


def league_lines(db: Database, now: float, settings: Settings) -> list[bytes]:
    if (view := read_view(db, now)) is None:
        return []
    ink = LIGHT_RED if view.is_in_trouble(now) else CYAN
    rows = [title_line(settings.board_name, "league"), cells(view.state().center(WIDTH), ink)]
    closed = view.closed_tables()
    found = [
        *map(listings.day_listing, view.open_tables()),
        *listings.standings(view.report),
        *(listings.day_listing(table) for table in closed if table.day == closed[0].day),
        *listings.champions(view.report),
    ]
    for listing in found:
        if lines := listing.lines[: settings.bulletin_length]:
            rows += b"", listing.heading(), *(line.as_cells() for line in lines)
    if view.link is Link.WORKING and not any(listing.lines for listing in found):
        rows += b"", note_row(NOBODY_YET)
    return rows
