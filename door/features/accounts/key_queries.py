"""The SSH keys that sign players in. Only their fingerprints are stored."""

from typing import NamedTuple

from door.features.accounts import queries as accounts
from door.features.accounts.queries import Account
from door.store import players
from door.store.database import Database
from door.store.players import Player, PlayerRef

MAX_KEYS = 8


class SshKey(NamedTuple):
    fingerprint: str
    added: float


def owner(db: Database, fingerprint: str) -> Player | None:
    row = db.execute("SELECT player FROM ssh_keys WHERE fingerprint = ?", (fingerprint,)).fetchone()
    return players.read(db, row[0]) if row else None


def of_player(db: Database, player: PlayerRef) -> list[SshKey]:
    rows = db.execute(
        "SELECT fingerprint, added FROM ssh_keys WHERE player = ? ORDER BY added, fingerprint",
        (players.find(db, player),),
    )
    return [SshKey(*row) for row in rows]


def remember(db: Database, account: Account, key: SshKey) -> bool:
    """Return False if the player has no room, or their password has changed since it was read.

    Otherwise a caller who waited at the question would get in again after a password was reset.
    """
    player = account.player.ref
    hashes = [each.password_hash for each in accounts.of_player(db, player)]
    if account.password_hash not in hashes or len(of_player(db, player)) >= MAX_KEYS:
        return False
    db.execute(
        "INSERT INTO ssh_keys VALUES (?, ?, ?) ON CONFLICT (fingerprint) "
        "DO UPDATE SET player = excluded.player, added = excluded.added",
        (key.fingerprint, players.find(db, player), key.added),
    )
    return True


def forget(db: Database, player: PlayerRef, fingerprint: str) -> None:
    db.execute(
        "DELETE FROM ssh_keys WHERE player = ? AND fingerprint = ?",
        (players.find(db, player), fingerprint),
    )


def forget_all(db: Database, player_id: int, *, but: str = "") -> int:
    """Return how many were forgotten."""
    query = "DELETE FROM ssh_keys WHERE player = ? AND fingerprint != ?"
    return db.execute(query, (player_id, but)).rowcount


def merge(db: Database, source_id: int, target_id: int) -> None:
    """If the two have too many keys between them, the newest are kept."""
    db.execute("UPDATE ssh_keys SET player = ? WHERE player = ?", (target_id, source_id))
    db.execute(
        """DELETE FROM ssh_keys WHERE fingerprint IN (
           SELECT fingerprint FROM ssh_keys WHERE player = ?
           ORDER BY added DESC LIMIT -1 OFFSET ?)""",
        (target_id, MAX_KEYS),
    )
