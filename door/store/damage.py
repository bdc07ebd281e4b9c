"""Finds damage. SQLite keeps no checksums, so a changed byte may show only as a wrong value."""

import json
import sqlite3

# Any well-formed name is sound, because the sysop may have removed a game from the catalogue.
_GAME = "game GLOB '[a-z]*' AND game NOT GLOB '*[^a-z0-9_]*'"
_YEAR_3000 = 32_503_680_000
# These are true of every sound row. A game's record is left to `rampdoor verify`.
_RULES = (
    ("games", "game", _GAME),
    ("games", "day", "date(day, '+0 days') IS day"),
    ("games", "date", "date(date, '+0 days') IS date AND (date IS NULL) = (finished IS NULL)"),
    ("bests", "game", f"{_GAME} AND EXISTS (SELECT 1 FROM games WHERE id = game_id)"),
    ("players", "streak_day", "streak_day = '' OR date(streak_day, '+0 days') IS streak_day"),
    ("players", "streak", "streak BETWEEN 0 AND 100000"),
    ("players", "last_call", f"last_call BETWEEN 0 AND {_YEAR_3000}"),
)
_OBJECTS = (("players", "options"), ("saves", "start"))


def in_pages(db: sqlite3.Connection, pragma: str = "quick_check") -> str | None:
    verdict: str = db.execute(f"PRAGMA {pragma}(1)").fetchone()[0]
    return None if verdict == "ok" else verdict.splitlines()[-1]


def anywhere(db: sqlite3.Connection) -> str | None:
    """This reads the whole store, so it is too slow for a door's launch."""
    return in_pages(db, "integrity_check") or _in_links(db) or _in_values(db)


def _in_links(db: sqlite3.Connection) -> str | None:
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        return f"one of its {orphan[0]} belongs to no {orphan[2].removesuffix('s')}"
    if not {("secret",), ("published",)} <= set(db.execute("SELECT key FROM meta")):
        return "its meta table is incomplete"
    return None


def _in_values(db: sqlite3.Connection) -> str | None:
    columns = db.execute(
        """SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c
           WHERE t.type = 'table' AND c.type != '' AND c.name NOT IN ('record', 'text')"""
    )
    types = [
        (table, column, f"typeof({column}) IN ('null', lower('{declared}'))")
        for table, column, declared in columns
    ]
    for table, column, rule in (*types, *_RULES):
        if db.execute(f"SELECT 1 FROM {table} WHERE NOT ({rule})").fetchone():
            return f"{table}.{column} holds an impossible value"
    for table, column in _OBJECTS:
        if not all(_is_object(text) for (text,) in db.execute(f"SELECT {column} FROM {table}")):
            return f"{table}.{column} holds an impossible value"
    return None


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False
