"""The sections from which the bulletins of scores are made up, as they are read from the store."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from door.features.champions.standing import Contender, Standing, read_standing
from door.features.tables import queries as tables
from door.features.tables.queries import Score, ScoreTable
from door.store.database import Database


class Streak(NamedTuple):
    rank: int
    name: str
    days: int


class Streaks(NamedTuple):
    title: str
    entries: list[Streak]


AnyTable = ScoreTable | Standing | Streaks


def places(table: AnyTable) -> Sequence[Score | Contender | Streak]:
    return table.scores if isinstance(table, ScoreTable) else table.entries


def _season(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.season_tables(db, length)


def _all_time(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.tables(db, [tables.periods(today).all_time], length)


def _month(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.tables(db, [tables.periods(today).month], length)


def _today(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.tables(db, [tables.periods(today).today], length)


def _yesterday(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.winners(db, tables.last_closed_daily(db, today))


def _standing(db: Database, today: str, length: int) -> list[Standing]:
    return [read_standing(db, today[:7], length)]


def _relaxed(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables.tables(db, [tables.periods(today).relaxed], length)


def read_streaks(db: Database, today: str, length: int) -> Streaks:
    """Equal streaks share a rank."""
    found = tables.streaks(db, today, length)
    lengths = [days for _, days in found]
    entries = [Streak(lengths.index(days) + 1, name, days) for name, days in found]
    return Streaks(f"Daily streaks, {today}", entries)


def _streaks(db: Database, today: str, length: int) -> list[Streaks]:
    return [read_streaks(db, today, length)]


# The settings list the same names, so that a door can check them without loading this.
SECTIONS: dict[str, Callable[[Database, str, int], Sequence[AnyTable]]] = {
    "season": _season,
    "all time": _all_time,
    "month": _month,
    "today": _today,
    "yesterday": _yesterday,
    "standing": _standing,
    "relaxed": _relaxed,
    "streaks": _streaks,
}


def read_sections(db: Database, names: Iterable[str], today: str, length: int) -> list[AnyTable]:
    """Empty tables are left out."""
    found = (table for name in dict.fromkeys(names) for table in SECTIONS[name](db, today, length))
    return [table for table in found if places(table)]
