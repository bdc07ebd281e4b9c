"""Each player's one save slot for each game."""

import json

from door.store import players
from door.store.database import Database
from door.store.players import PlayerRef
from games.protocol import Start


def get_save(db: Database, player: PlayerRef, game: str) -> Start | None:
    row = db.execute(
        "SELECT start FROM saves WHERE player = ? AND game = ?", (players.find(db, player), game)
    ).fetchone()
    return json.loads(row[0]) if row else None


def set_save(db: Database, player: PlayerRef, game: str, start: Start | None) -> None:
    """None erases the save."""
    player_id = players.find_or_add(db, player)
    db.execute("DELETE FROM saves WHERE player = ? AND game = ?", (player_id, game))
    if start:
        db.execute("INSERT INTO saves VALUES (?, ?, ?)", (player_id, game, json.dumps(start)))
