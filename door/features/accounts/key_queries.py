"""The keys that sign players in: SSH keys, and browsers' secrets. Only their hashes are stored."""

from collections import Counter
from typing import NamedTuple

from door.features.accounts import queries as accounts
from door.features.accounts.queries import Account
from door.store import players
from door.store.database import Database
from door.store.players import PlayerRef
from games.words import counted

MAX_KEYS = 8


class Key(NamedTuple):
    fingerprint: str
    added: float
    browser: str = ""  # Words such as "Firefox on Android". Empty for an SSH key.


def _count_kinds(keys: list[Key]) -> Counter[str]:
    return Counter("browser" if key.browser else "SSH key" for key in keys)


def kinds(keys: list[Key]) -> str:
    """As in "SSH keys and browsers"."""
    return " and ".join(f"{kind}s" for kind in sorted(_count_kinds(keys)))


def in_words(keys: list[Key], but: str = "") -> str:
    """As in "1 SSH key and 2 other browsers". `but` is the kind of one that is left out."""
    return " and ".join(
        counted(count, f"other {kind}" if kind == but else kind)
        for kind, count in sorted(_count_kinds(keys).items())
    )


def of_player(db: Database, player: PlayerRef) -> list[Key]:
    rows = db.execute(
        """SELECT fingerprint, added, browser FROM ssh_keys WHERE player = ?
           ORDER BY added, fingerprint""",
        (players.find(db, player),),
    )
    return [Key(*row) for row in rows]


def remember(db: Database, account: Account, key: Key) -> bool:
    """Return False if the player has no room, or their password has changed since it was read.

    Otherwise a caller who waited at the question would get in again after a password was reset.
    """
    player = account.player.ref
    hashes = [each.password_hash for each in accounts.of_player(db, player)]
    if account.password_hash not in hashes or len(of_player(db, player)) >= MAX_KEYS:
        return False
    db.execute(
        "INSERT INTO ssh_keys VALUES (?, ?, ?, ?) ON CONFLICT (fingerprint) "
        "DO UPDATE SET player = excluded.player, added = excluded.added",
        (key.fingerprint, players.find(db, player), key.added, key.browser),
    )
    return True


def forget(db: Database, player: PlayerRef, fingerprint: str) -> None:
    db.execute(
        "DELETE FROM ssh_keys WHERE player = ? AND fingerprint = ?",
        (players.find(db, player), fingerprint),
    )


def forget_all(db: Database, player_id: int, *, but: str = "") -> list[Key]:
    """Return those that were forgotten."""
    theirs, values = "FROM ssh_keys WHERE player = ? AND fingerprint != ?", (player_id, but)
    rows = db.execute(f"SELECT fingerprint, added, browser {theirs}", values).fetchall()
    db.execute(f"DELETE {theirs}", values)
    return [Key(*row) for row in rows]


def merge(db: Database, source_id: int, target_id: int) -> None:
    """If the two have too many keys between them, the newest are kept."""
    db.execute("UPDATE ssh_keys SET player = ? WHERE player = ?", (target_id, source_id))
    db.execute(
        """DELETE FROM ssh_keys WHERE fingerprint IN (
           SELECT fingerprint FROM ssh_keys WHERE player = ?
           ORDER BY added DESC LIMIT -1 OFFSET ?)""",
        (target_id, MAX_KEYS),
    )
