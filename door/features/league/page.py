"""The league's tables as a web page, which is served at /league."""

from collections.abc import Sequence
from html import escape

from door.features.league import listings
from door.features.league.listings import Listing
from door.features.league.packets import DayTable
from door.features.league.replays import as_score, record_to_watch
from door.features.league.view import Link, read_view
from door.features.tables.rows import NOBODY_YET
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.ui import web_page as page
from door.ui.web_page import Column, Row


def league_page(db: Database, now: float, folder: DataFolder) -> bytes | None:
    if (view := read_view(db, now)) is None:
        return None
    players, boards = listings.standings(view.report)
    champion_players, champion_boards = listings.champions(view.report)
    tables = [
        *(_table(listings.day_listing(table)) for table in view.open_tables()),
        _table(players),
        _table(boards, "Board"),
        _table(champion_players),
        _table(champion_boards, "Board"),
    ]
    if closed := view.closed_tables():
        tables.append(page.note("The best games of past days. Underlined scores link to replays."))
    for table in closed:
        tables.append(_table(listings.day_listing(table), links=_links(db, table, view.today)))
    parts = [page.button("./", "Play"), page.note(view.state(now)), *filter(None, tables)]
    if view.link is Link.WORKING and not any(tables):
        parts.append(page.note(NOBODY_YET))
    parts.append(page.linked_note("scores", "This board's own high scores"))
    art = folder.gallery.picture("league")
    return page.web_page(folder.settings.board_name, "league", art, parts)


def _links(db: Database, table: DayTable, today: str) -> list[str]:
    """For each place, the address of its replay, or nothing if a guest may not watch it."""
    scores = [as_score(table, place) for place in table.places]
    return [
        f"replay/league-{score.id}" if record_to_watch(db, None, score, today) else ""
        for score in scores
    ]


def _table(listing: Listing, who: str = "Player", links: Sequence[str] = ()) -> str:
    """An empty table is left out."""
    if not listing.lines:
        return ""
    points, *others = listing.columns
    columns = [Column(who, "name"), Column(points, "points")]
    columns += (Column(name, "date" if name == listings.MONTH else "number") for name in others)
    rows = []
    for line, url in zip(listing.lines, links or [""] * len(listing.lines), strict=True):
        score, *figures = line.figures
        first = page.link(url, str(score)) if url else score
        rest = (page.day(each) if isinstance(each, str) else each for each in figures)
        rows.append(Row(line.rank, (page.text(line.name), first, *rest)))
    return page.table(escape(listing.title), listing.colour, columns, rows)
