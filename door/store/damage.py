"""Finds damage. SQLite keeps no checksums, so a changed byte may show only as a wrong value."""

import json
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from door.store.copies import copy_of
from door.store.database import Database, Store, check_pages

Progress = Callable[[str, float], None]  # It is told what is being done, and how much of it is.

# Any well-formed name is sound, because the sysop may have removed a game from the catalogue.
_GAME = "game GLOB '[a-z]*' AND game NOT GLOB '*[^a-z0-9_]*'"
_DAY = "date({0}, '+0 days') IS {0}"
LATEST_TIME = 32_503_680_000  # The year 3000.
# True of every sound row.
_RULES = (
    ("games", "game", _GAME),
    ("games", "day", _DAY.format("day")),
    ("games", "date", f"{_DAY.format('date')} AND (date IS NULL) = (finished IS NULL)"),
    ("bests", "game", f"{_GAME} AND EXISTS (SELECT 1 FROM games WHERE id = game_id)"),
    ("games", "relaxed", "relaxed IN (0, 1)"),
    ("attempts", "day", _DAY.format("day")),
    ("seasons", "opened", f"opened BETWEEN 0 AND {LATEST_TIME}"),
    ("seasons", "closed", f"closed IS NULL OR closed BETWEEN opened AND {LATEST_TIME}"),
    ("calls_by_day", "day", _DAY.format("day")),
    ("players", "streak_day", f"streak_day = '' OR {_DAY.format('streak_day')}"),
    ("players", "streak", "streak BETWEEN 0 AND 100000"),
    ("players", "last_call", f"last_call BETWEEN 0 AND {LATEST_TIME}"),
    ("game_news", "time", f"time BETWEEN 0 AND {LATEST_TIME}"),
    ("announcements", "time", f"time BETWEEN 0 AND {LATEST_TIME}"),
    ("calendar", "league_day", f"league_day = '' OR {_DAY.format('league_day')}"),
    ("calendar", "league_day_ends", f"league_day_ends BETWEEN 0 AND {LATEST_TIME}"),
    ("calendar", "held_day", f"held_day = '' OR {_DAY.format('held_day')}"),
    ("calendar", "held_until", f"held_until BETWEEN 0 AND {LATEST_TIME}"),
    ("league", "last_tried", f"last_tried BETWEEN 0 AND {LATEST_TIME}"),
    ("league", "last_heard", f"last_heard BETWEEN 0 AND {LATEST_TIME}"),
    ("league_boards", "last_heard", f"last_heard BETWEEN 0 AND {LATEST_TIME}"),
    ("league_deals", "day", _DAY.format("day")),
    ("league_games", "day", _DAY.format("day")),
)
_JSON_COLUMNS = {"players": "options", "saves": "start"}
# `rampdoor verify` judges these, and names the game.
_RECORD_COLUMNS = (("games", "record"), ("moves", "text"))


def no_progress(what: str, share: float) -> None:
    pass


def check(store: Store, progress: Progress = no_progress) -> None:
    """Read the whole store, and raise StoreUnusable if it is damaged."""
    with copy_of(store) as copy:
        check_copy(copy, progress)


def check_copy(db: Database, progress: Progress = no_progress) -> None:
    """Raise sqlite3.DatabaseError if it is damaged."""
    progress("Checking the store", 0)
    _check_structure(db)
    _check_contents(db, progress)


def check_file(path: Path, progress: Progress = no_progress) -> None:
    """The same for a copy that has a name, and so can be read by two threads, in half the time."""
    with (
        closing(sqlite3.connect(path, check_same_thread=False)) as one,
        closing(sqlite3.connect(path)) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        structure = pool.submit(_check_structure, one)
        try:
            _check_contents(other, progress)
        finally:
            structure.result()


def _check_structure(db: Database) -> None:
    db.execute("PRAGMA cache_size = -32000")  # KiB. Each row is looked up in every index.
    check_pages(db, "integrity_check")


def _check_contents(db: Database, progress: Progress) -> None:
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"):
        raise sqlite3.DatabaseError(f"one of its {table} belongs to no {parent.removesuffix('s')}")
    if not {("secret",), ("published",)} <= set(db.execute("SELECT key FROM meta")):
        raise sqlite3.DatabaseError("its meta table is incomplete")
    tables = db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    ).fetchall()
    for done, (table,) in enumerate(tables):
        progress("Checking the store", done / len(tables))
        _check_values(db, table)


def _check_values(db: Database, table: str) -> None:
    columns = db.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,))
    rules = [
        (column, f"""typeof("{column}") IN ('{declared}', 'null')""")
        for column, declared in columns
        if declared in ("integer", "real", "text") and (table, column) not in _RECORD_COLUMNS
    ]
    rules += [(column, rule) for of, column, rule in _RULES if of == table]
    if rules:
        cases = " ".join(f"WHEN NOT ({rule}) THEN '{column}'" for column, rule in rules)
        if broken := db.execute(f'SELECT min(CASE {cases} END) FROM "{table}"').fetchone()[0]:
            raise sqlite3.DatabaseError(_impossible(table, broken))
    if column := _JSON_COLUMNS.get(table):
        texts = db.execute(f"SELECT DISTINCT CAST({column} AS BLOB) FROM {table}")
        if not all(_is_json_object(text) for (text,) in texts):
            raise sqlite3.DatabaseError(_impossible(table, column))


def _impossible(table: str, column: str) -> str:
    return f"{table}.{column} holds an impossible value"


def _is_json_object(text: bytes) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False
