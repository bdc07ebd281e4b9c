"""Scores as JSON, the same from `rampdoor scores --json` and from the web port."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from door.features.tables.queries import SCORE_COLUMNS, Period, Score
from door.store.bests import ALL_TIME
from door.store.database import Store
from door.store.listings import Listing
from door.store.slices import select_in_slices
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


def all_scores(store: Store, month: str | None = None) -> Listing[Score]:
    """Every finished game, or every one of this month, best first."""
    query = f"""SELECT {SCORE_COLUMNS} FROM games t CROSS JOIN games g ON g.id = t.id
                CROSS JOIN players p ON p.id = g.player
                WHERE {{slice}} AND g.finished IS NOT NULL AND (:month IS NULL
                OR substr(CASE WHEN g.daily THEN g.day ELSE g.date END, 1, 7) = :month)"""
    scores = select_in_slices(store, "games", query, month=month)
    return _ranked(store, scores, f"+t.period != '{ALL_TIME}'" if month else "1")


def scores_in(store: Store, periods: Iterable[Period]) -> Listing[Score]:
    """Each game that holds a place in one of these periods' tables, best first."""
    # The + stops SQLite from searching by period, which would ignore the slice.
    wanted = "+t.period IN ({})".format(", ".join(f"'{period.key}'" for period in periods))
    # A player's places are all in one slice, so a game that holds two is listed only once.
    query = f"""SELECT DISTINCT {SCORE_COLUMNS} FROM bests t
                CROSS JOIN players p ON p.id = t.player CROSS JOIN games g ON g.id = t.game_id
                WHERE {{slice}} AND {wanted} AND NOT p.banned"""
    return _ranked(store, select_in_slices(store, "bests", query), wanted)


def _ranked(store: Store, scores: Iterable[Any], wanted_periods: str) -> Listing[Score]:
    """A game that stands in several tables has its all-time rank, or failing that its month's."""
    listing = Listing(
        store,
        """SELECT coalesce(rank, 0), scores.* FROM scores LEFT JOIN ranks ON game_id = id
           ORDER BY score DESC, id""",
        Score._make,
    )
    _, *fields = Score._fields
    game = fields.index("game")
    listing.add_table("scores", tuple(fields), (s for s in scores if not was_removed(s[game])))
    query = f"""SELECT period, game, score, game_id FROM bests t
                CROSS JOIN players p ON p.id = t.player
                WHERE {{slice}} AND {wanted_periods} AND NOT p.banned"""
    places = select_in_slices(store, "bests", query)
    listing.add_table("places", ("period", "game", "score", "game_id"), places)
    listing.prepare(
        """CREATE TABLE ranks (game_id INTEGER PRIMARY KEY, rank);
           INSERT OR IGNORE INTO ranks
           SELECT game_id, rank() OVER (PARTITION BY period, game ORDER BY score DESC) FROM places
           ORDER BY game_id, period != 'all', period"""
    )
    return listing
