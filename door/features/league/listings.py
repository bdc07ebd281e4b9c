"""The league's tables, set out for a screen or as its bulletin."""

import os
from pathlib import Path
from typing import NamedTuple

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_RED,
    MAGENTA,
    WHITE,
)
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.board.errors import RampdoorError
from door.board.settings import Settings
from door.features.champions.months import month_name
from door.features.league import listings
from door.features.league.packets import DayTable, Report, StandingRow
from door.features.league.view import Link, read_view
from door.features.tables.rows import MEDALS, NOBODY_YET, note_row, title_line
from door.store.data_folder import DataFolder, bulletin_files
from door.store.database import Database
from games.catalogue import GAMES
from games.words import counted

MONTH = "Month"
_NAME_WIDTH = 41  # For the longest tag, in its brackets, and the longest name.


class Line(NamedTuple):
    rank: int
    name: str
    figures: tuple[int | str, ...]  # One for each column.
    in_words: str  # The same as the figures.

    def as_cells(self, *, picked: bool = False, highlighted: bool = False) -> bytes:
        ink = MEDALS.get(self.rank, WHITE if highlighted else GREY)
        dim = WHITE if highlighted else CYAN
        rank = f"{self.rank}." if 0 < self.rank < 10_000 else ""
        first, rest = _in_columns(self.figures)
        # Figures that are wider than their columns take their room from the name.
        room = 69 - len(first + rest)
        name = safe_text(self.name)[: min(_NAME_WIDTH, room - 1)]
        parts = (
            (f"{'»' if picked else ' '}{rank:>5} ", dim),
            (f"{name} ", ink),
            ("·" * (room - 1 - len(name)), DARK_GREY),
            (first, ink),
            (f"{rest} ", dim),
        )
        paper = MAGENTA if highlighted else BLUE if picked else BLACK
        return cells(" ") + b"".join(cells(text, colour, paper) for text, colour in parts)

    def as_sentence(self) -> str:
        return f"{f'{self.rank}. ' if self.rank else ''}{self.name}, {self.in_words}"


class Listing(NamedTuple):
    title: str
    columns: tuple[str, ...]
    colour: int
    lines: list[Line]

    def heading(self) -> bytes:
        columns = "".join(_in_columns(self.columns)).strip()
        return band(self.title[: 70 - len(columns)], columns, self.colour)


def _in_columns(figures: tuple[int | str, ...]) -> tuple[str, str]:
    first, *rest = figures
    return f" {first:>7}", "".join(f" {figure:>8}" for figure in rest) + "  "


def day_title(table: DayTable) -> str:
    return f"{GAMES[table.game].title} - {table.day}, {counted(table.players, 'player')}"


def day_listing(table: DayTable) -> Listing:
    spec = GAMES[table.game]
    lines = [
        Line(
            place.rank,
            place.name,
            (place.score, place.reach),
            f"{counted(place.score, 'point')}, {spec.reach_name.lower()} {place.reach}",
        )
        for place in table.places
    ]
    return Listing(day_title(table), ("Points", spec.reach_name), spec.colour, lines)


def standings(report: Report) -> list[Listing]:
    month, columns = month_name(report.day[:7]), ("Points", "Dailies", "Wins")
    return [
        Listing(f"Players - {month}", columns, GREEN, [*map(_standing_line, report.players)]),
        Listing(f"Boards - {month}", columns, BROWN, [*map(_standing_line, report.boards)]),
    ]


def _standing_line(row: StandingRow) -> Line:
    words = f"{counted(row.points, 'point')}, {row.dailies} played, {counted(row.wins, 'win')}"
    return Line(row.rank, row.name, (row.points, row.dailies, row.wins), words)


def champions(report: Report) -> list[Listing]:
    players = [_champion(each.month, row) for each in report.champions for row in each.players]
    boards = [_champion(each.month, row) for each in report.champions for row in each.boards]
    return [
        Listing("Champion players", ("Points", MONTH), BLUE, players),
        Listing("Champion boards", ("Points", MONTH), BROWN, boards),
    ]


def _champion(month: str, row: StandingRow) -> Line:
    words = f"{counted(row.points, 'point')} in {month_name(month)}"
    return Line(0, row.name, (row.points, month), words)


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
