"""Finds damage. SQLite keeps no checksums, so a changed byte may show only as a wrong value."""

import json
import sqlite3
from functools import partial

from door.store.database import Database, Store, check_pages
from door.store.schema import TABLE_KEYS
from door.store.slices import Progress, Slice, no_progress, read_in_slices

# Any well-formed name is sound, because the sysop may have removed a game from the catalogue.
_GAME = "game GLOB '[a-z]*' AND game NOT GLOB '*[^a-z0-9_]*'"
_DAY = "date({0}, '+0 days') IS {0}"
LATEST_TIME = 32_503_680_000  # This is the year 3000.
# These are true of every sound row.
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
_RECORD_COLUMNS = (("games", "record"), ("moves", "text"))


def check(store: Store, progress: Progress = no_progress) -> None:
    """Read the whole store, a slice at a time, and raise StoreUnusable if it is damaged."""
    with store.transaction(write=False) as db:
        if store.is_small:
            check_pages(db, "integrity_check")
        if not {("secret",), ("published",)} <= set(db.execute("SELECT key FROM meta")):
            raise sqlite3.DatabaseError("its meta table is incomplete")
        rules = {table: _rules_for(db, table) for table in TABLE_KEYS}
    for table in TABLE_KEYS:
        check_slice = partial(_check_slice, table, rules[table])
        for _ in read_in_slices(store, table, check_slice, partial(progress, f"Checking {table}")):
            pass


def _check_slice(table: str, rules: list[tuple[str, str]], part: Slice) -> None:
    cases = " ".join(f"WHEN NOT ({rule}) THEN {number}" for number, (rule, _) in enumerate(rules))
    query = f"SELECT min(CASE {cases} END) FROM {table} t WHERE {{slice}}"
    ((broken,),) = part.select(query)
    if broken is not None:
        raise sqlite3.DatabaseError(rules[broken][1])
    if column := _JSON_COLUMNS.get(table):
        texts = part.select(f"SELECT CAST({column} AS BLOB) FROM {table} t WHERE {{slice}}")
        if not all(_is_json_object(text) for (text,) in texts):
            raise sqlite3.DatabaseError(_impossible(table, column))


def _rules_for(db: Database, table: str) -> list[tuple[str, str]]:
    """Each is a condition that a row `t` must meet, and the complaint if it does not."""
    return [*_link_rules(db, table), *_value_rules(db, table), *_index_rules(db, table)]


def _link_rules(db: Database, table: str) -> list[tuple[str, str]]:
    links = db.execute('SELECT "table", "from" FROM pragma_foreign_key_list(?)', (table,))
    return [
        (
            f"EXISTS (SELECT 1 FROM {parent} p WHERE p.id = t.{column})",
            f"one of its {table} belongs to no {parent.removesuffix('s')}",
        )
        for parent, column in links
    ]


def _value_rules(db: Database, table: str) -> list[tuple[str, str]]:
    rules = []
    columns = db.execute('SELECT name, type, "notnull" FROM pragma_table_info(?)', (table,))
    for column, declared, required in columns:
        if (table, column) in _RECORD_COLUMNS:
            # This only makes SQLite read the record's pages. `rampdoor verify` judges the record.
            rule = f"length(CAST({column} AS BLOB)) IS NOT NULL"
        else:
            rule = f"typeof({column}) = '{declared.lower()}'"
            rule += "" if required else f" OR {column} IS NULL"
        rules.append((rule, _impossible(table, column)))
    return rules + [(rule, _impossible(of, column)) for of, column, rule in _RULES if of == table]


def _index_rules(db: Database, table: str) -> list[tuple[str, str]]:
    """Every row must be found through every index that is meant to hold it."""
    rules = []
    indexes = db.execute(
        "SELECT name, coalesce(sql, '') FROM sqlite_master WHERE type = 'index' AND tbl_name = ?",
        (table,),
    )
    for index, sql in indexes.fetchall():
        columns = db.execute("SELECT coalesce(name, 'rowid') FROM pragma_index_xinfo(?)", (index,))
        same_row = " AND ".join(f"i.{column} IS t.{column}" for (column,) in columns)
        belongs = sql.partition("WHERE")[2] or "1"
        found = f"SELECT 1 FROM {table} i INDEXED BY {index} WHERE ({belongs}) AND {same_row}"
        rules.append((f"NOT ({belongs}) OR EXISTS ({found})", f"the index {index} lacks a row"))
    return rules


def _impossible(table: str, column: str) -> str:
    return f"{table}.{column} holds an impossible value"


def _is_json_object(text: bytes) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False
