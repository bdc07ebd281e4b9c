"""Stores the result of a race against a ghost."""

from door.store import players
from door.store.database import Database, mark_bulletins_stale
from door.store.players import PlayerRef

RACES_KEPT = 100  # Of one player's races against another, only this many of the newest are kept.


def write(
    db: Database,
    player: PlayerRef,
    token: str,
    ghost_id: int,
    score: int,
    now: float,
    record: str = "",
    race_id: int = 0,
) -> None:
    """With `race_id`, the rival is that race's run on the ghost's deal, and not the ghost itself.

    A race against oneself, or against a game that has been deleted, leaves no result.
    """
    challenger = players.find_or_add(db, player)
    rival = "challenger, game, score FROM races" if race_id else "player, game, score FROM games"
    row = db.execute(f"SELECT {rival} WHERE id = ?", (race_id or ghost_id,)).fetchone()
    if row is None or row[0] == challenger:
        return
    owner, game, ghost_score = row
    db.execute(
        """UPDATE races SET record = ''
           WHERE challenger = ? AND game = ? AND token != ? AND record != ''""",
        (challenger, game, token),
    )
    db.execute(
        """INSERT OR IGNORE INTO races
           (token, challenger, owner, ghost, game, score, ghost_score, finished, record)
           SELECT ?, ?, ?, id, game, ?, ?, ?, ? FROM games WHERE id = ?""",
        (token, challenger, owner, score, ghost_score, now, record, ghost_id),
    )
    db.execute(
        """DELETE FROM races WHERE id IN (SELECT id FROM races WHERE challenger = ? AND owner = ?
           ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (challenger, owner, RACES_KEPT),
    )
    mark_bulletins_stale(db)
