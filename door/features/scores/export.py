"""Scores as JSON, the same from `rampdoor scores --json` and from the web port."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from door.features.tables.queries import SCORE_COLUMNS, Period, Score
from door.store.bests import ALL_TIME
from door.store.copies import Rows
from door.store.database import Store
from games.catalogue import GAMES, was_removed


def json_pieces(scores: Iterable[Score]) -> Iterator[str]:
    """One array, given a score at a time so that it need never be in memory. It is all ASCII."""
    separator = ""
    yield "["
    for score in scores:
        yield separator + json.dumps(_as_json(score))
        separator = ", "
    yield "]\n"


def _as_json(score: Score) -> dict[str, object]:
    return {
        "id": score.id,
        "game": score.game,
        "player": score.player,
        "player_kind": score.kind,
        "score": int(score.score),  # A damaged value must raise, and not reach a script.
        GAMES[score.game].reach_key: score.reach,
        "initials": score.typed_initials or None,
        "date": score.date,
        "daily": bool(score.daily),
        "rank": score.rank or None,
        "relaxed": bool(score.relaxed),
    }


def all_scores(store: Store, month: str | None = None) -> Rows[Score]:
    """Every finished game, or every one of this month, best first."""
    games = """g.finished IS NOT NULL AND (:month IS NULL
               OR substr(CASE WHEN g.daily THEN g.day ELSE g.date END, 1, 7) = :month)"""
    periods = f"period != '{ALL_TIME}'" if month else "1"
    return Rows(store, _ranked(games, periods), _unless_removed, month=month)


def scores_in(store: Store, periods: Iterable[Period]) -> Rows[Score]:
    """Each game that holds a place in one of these periods' tables, best first."""
    keys = {f"period_{number}": period.key for number, period in enumerate(periods)}
    wanted = f"period IN ({', '.join(f':{name}' for name in keys)})"
    return Rows(store, _ranked("rank IS NOT NULL", wanted), _unless_removed, **keys)


def _unless_removed(row: tuple[Any, ...]) -> Score | None:
    score = Score._make(row)
    return None if was_removed(score.game) else score


def _ranked(wanted_games: str, wanted_periods: str) -> str:
    """A game that stands in several tables has its all-time rank, or failing that its month's."""
    # Beside min(), SQLite takes `rank` from the row that has the least value.
    return f"""
        WITH places AS (
            SELECT game_id, period,
                rank() OVER (PARTITION BY period, game ORDER BY score DESC) AS rank
            FROM bests JOIN players p ON p.id = player WHERE {wanted_periods} AND NOT p.banned
        ), ranks AS (
            SELECT game_id, rank, min(CASE period WHEN '{ALL_TIME}' THEN '' ELSE period END)
            FROM places GROUP BY game_id
        )
        SELECT coalesce(rank, 0), {SCORE_COLUMNS}
        FROM games g JOIN players p ON p.id = g.player LEFT JOIN ranks ON game_id = g.id
        WHERE {wanted_games} ORDER BY g.score DESC, g.id"""
