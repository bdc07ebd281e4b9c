"""Who has been granted the sysop's desk.

The store follows a BBS caller to a new handle, but the desk does not: it is only for a caller who
is named just as they were at the grant.
"""

from door.board.names import TELNET, Identity
from door.store import players
from door.store.database import Database
from door.store.players import PlayerRef


def grant(db: Database, player_id: int) -> None:
    revoke(db, player_id)
    db.execute(
        """INSERT INTO grants
           SELECT player, kind, board, key, number, person FROM identities WHERE player = ?""",
        (player_id,),
    )


def revoke(db: Database, player_id: int) -> bool:
    """Return whether they had it."""
    return db.execute("DELETE FROM grants WHERE player = ?", (player_id,)).rowcount > 0


def revoke_all(db: Database) -> bool:
    return db.execute("DELETE FROM grants").rowcount > 0


def holders(db: Database) -> list[int]:
    return [player_id for (player_id,) in db.execute("SELECT DISTINCT player FROM grants")]


def kinds(db: Database, player_id: int) -> set[str]:
    return {
        kind for (kind,) in db.execute("SELECT kind FROM grants WHERE player = ?", (player_id,))
    }


def covers(db: Database, player: PlayerRef, vouched: Identity | None) -> bool:
    """`vouched` is how a host named the caller, or None if they signed in to an account."""
    player_id = players.find(db, player)
    if player_id is None or players.is_banned(db, player_id):
        return False
    if vouched is None:
        return TELNET in kinds(db, player_id)
    found = db.execute(
        """SELECT 1 FROM grants WHERE player = :player AND kind = :kind AND board = :board
           AND key IN (:key, :former_key) AND (number = :number OR :any_number)
           AND person IN ('', :person)""",
        vouched._asdict() | {"player": player_id},
    )
    return bool(found.fetchone())
