"""Scores as JSON, the same from `rampdoor scores --json` and from the web port."""

import json
from collections.abc import Iterable, Iterator

from door.store.tables import Score
from games.catalogue import GAMES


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
