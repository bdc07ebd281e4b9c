"""Races against ghosts: their results, telling the ghost's owner, and each player's rivals."""

from door.store import players
from door.store.database import Database, mark_bulletins_stale
from door.store.players import PlayerRef

RACES_KEPT = 100  # Of one player's races against another, only this many of the newest are kept.


def write(
    db: Database, player: PlayerRef, token: str, ghost_id: int, score: int, now: float
) -> None:
    """A race against one's own ghost, or one that has been deleted, leaves no result."""
    values = {
        "token": token,
        "challenger": players.find_or_add(db, player),
        "ghost": ghost_id,
        "score": score,
        "now": now,
    }
    db.execute(
        """INSERT OR IGNORE INTO races
           (token, challenger, owner, ghost, game, score, ghost_score, finished)
           SELECT :token, :challenger, player, id, game, :score, score, :now FROM games
           WHERE id = :ghost AND player != :challenger""",
        values,
    )
    db.execute(
        f"""DELETE FROM races WHERE id IN (SELECT id FROM races WHERE challenger = :challenger
            AND owner = (SELECT player FROM games WHERE id = :ghost)
            ORDER BY id DESC LIMIT -1 OFFSET {RACES_KEPT})""",
        values,
    )
    mark_bulletins_stale(db)
