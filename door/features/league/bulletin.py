"""What the league's bulletin says, as rows of cells."""

import os
from pathlib import Path

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import CYAN, LIGHT_RED
from door.board.errors import RampdoorError
from door.board.settings import Settings
from door.features.league import listings
from door.features.league.view import Link, read_view
from door.features.tables.rows import NOBODY_YET, note_row, title_line
from door.store.data_folder import DataFolder, bulletin_files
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


def remove_league_bulletins(folder: DataFolder) -> None:
    files = bulletin_files(folder, in_league=True)
    for file in (files.league_ans, files.league_txt):
        if file and not folder.why_not_replace(file):
            try:
                Path(os.path.realpath(file)).unlink(missing_ok=True)
            except OSError as error:
                reason = error.strerror or error
                raise RampdoorError(f"the bulletin {file} cannot be removed: {reason}") from None
