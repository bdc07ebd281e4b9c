"""Each player's one save slot for each game."""

import json
from typing import NamedTuple

from door.store import players
from door.store.database import Database
from door.store.players import PlayerRef
from games.protocol import Start


class Save(NamedTuple):
    start: Start
    made_by: str  # The token of the game that made it, or empty if that is not known.


def get_save(db: Database, player: PlayerRef, game: str) -> Save | None:
    row = db.execute(
        "SELECT start, made_by FROM saves WHERE player = ? AND game = ?",
        (players.find(db, player), game),
    ).fetchone()
    return Save(json.loads(row[0]), row[1]) if row else None


def set_save(
    db: Database, player: PlayerRef, game: str, start: Start | None, token: str = ""
) -> None:
    """A start of None erases the save."""
    player_id = players.find_or_add(db, player)
    db.execute("DELETE FROM saves WHERE player = ? AND game = ?", (player_id, game))
    if start:
        row = player_id, game, json.dumps(start), token
        db.execute("INSERT INTO saves VALUES (?, ?, ?, ?)", row)
