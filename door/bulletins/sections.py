"""The sections from which the bulletins of scores are made up."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ansi_art.canvas import cells
from ansi_art.colours import CYAN, GREEN, GREY
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band
from door.champions.standing import read_standing
from door.champions.standing_rows import standing_heading, standing_row
from door.score_rows import heading, score_row
from door.store import tables
from door.store.database import Database
from door.store.tables import ScoreTable


class Line(NamedTuple):
    row: bytes
    name: str = ""  # This is the player on the row, with any letters that CP437 lacks.


class Block(NamedTuple):
    """One table, ready to be shown."""

    heading: bytes
    places: list[Line]


def _blocks(found: Iterable[ScoreTable]) -> list[Block]:
    return [
        Block(heading(table), [Line(score_row(score), score.name) for score in table.scores])
        for table in found
    ]


def _season(db: Database, today: str, length: int) -> list[Block]:
    return _blocks(tables.season_tables(db, length))


def _all_time(db: Database, today: str, length: int) -> list[Block]:
    return _blocks(tables.tables(db, [tables.periods(today).all_time], length))


def _month(db: Database, today: str, length: int) -> list[Block]:
    return _blocks(tables.tables(db, [tables.periods(today).month], length))


def _today(db: Database, today: str, length: int) -> list[Block]:
    return _blocks(tables.tables(db, [tables.periods(today).today], length))


def _yesterday(db: Database, today: str, length: int) -> list[Block]:
    period = tables.periods(today).yesterday
    return _blocks(tables.winners(db, period._replace(title=f"Yesterday's winner, {period.key}")))


def _standing(db: Database, today: str, length: int) -> list[Block]:
    standing = read_standing(db, today[:7], length)
    places = [Line(standing_row(entry), entry.name) for entry in standing.entries]
    return [Block(standing_heading(standing), places)]


def _relaxed(db: Database, today: str, length: int) -> list[Block]:
    return _blocks(tables.tables(db, [tables.periods(today).relaxed], length))


def _streaks(db: Database, today: str, length: int) -> list[Block]:
    places = [
        Line(cells(f"{rank:>6}. ", CYAN) + cells(f"{safe_text(name):<60}{days:>7}", GREY), name)
        for rank, (name, days) in enumerate(tables.streaks(db, today, length), 1)
    ]
    return [Block(band(f"Daily streaks, {today}", "Days in a row", GREEN), places)]


# door/settings.py lists the same names, so that a door can check its settings without loading this.
SECTIONS: dict[str, Callable[[Database, str, int], list[Block]]] = {
    "season": _season,
    "all time": _all_time,
    "month": _month,
    "today": _today,
    "yesterday": _yesterday,
    "standing": _standing,
    "relaxed": _relaxed,
    "streaks": _streaks,
}


def read_sections(db: Database, names: Iterable[str], today: str, length: int) -> list[Block]:
    """Empty tables are left out."""
    blocks = (block for name in dict.fromkeys(names) for block in SECTIONS[name](db, today, length))
    return [block for block in blocks if block.places]
