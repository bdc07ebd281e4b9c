"""Telnet accounts: the players who sign in with a handle and a password."""

from typing import NamedTuple

from door.board.names import BBS, LOCAL, TELNET, Identity, identify, release_1_spellings, skeleton
from door.store import players
from door.store.database import Database
from door.store.players import Player, PlayerRef


class Account(NamedTuple):
    player: Player
    password_hash: str


def find(db: Database, handle: Identity) -> Account | None:
    old_keys = [identify(TELNET, spelling).key for spelling in release_1_spellings(handle.name)]
    for key in (handle.key, *old_keys):
        row = db.execute(
            "SELECT player, password FROM identities WHERE kind = ? AND board = '' AND key = ?",
            (TELNET, key),
        ).fetchone()
        if row:
            return Account(players.read(db, row[0]), row[1])
    return None


def is_taken(db: Database, handle: Identity) -> bool:
    """Whether a new handle could be mistaken for somebody else."""
    # Naming every kind lets SQLite use the index, which begins with the kind.
    look_alike = db.execute(
        "SELECT 1 FROM players WHERE kind IN (?, ?, ?) AND skeleton = ?",
        (BBS, LOCAL, TELNET, skeleton(handle.name)),
    ).fetchone()
    return bool(look_alike or players.find(db, handle))


def sign_up(db: Database, handle: Identity, password_hash: str) -> Account | None:
    """Return None if the handle is taken."""
    if is_taken(db, handle):
        return None
    return Account(players.read(db, players.add(db, handle, password_hash)), password_hash)


def of_player(db: Database, player: PlayerRef) -> list[Account]:
    """A player has more than one account if the sysop has merged some."""
    if (player_id := players.find(db, player)) is None:
        return []
    rows = db.execute(
        "SELECT DISTINCT password FROM identities WHERE player = ? AND kind = ?",
        (player_id, TELNET),
    ).fetchall()
    return [Account(players.read(db, player_id), password_hash) for (password_hash,) in rows]


def replace_hash(db: Database, accounts: list[Account], new_hash: str) -> bool:
    """Return False, with nothing changed, if the password has changed since they were read."""
    changed = db.executemany(
        "UPDATE identities SET password = ? WHERE player = ? AND password = ?",
        [(new_hash, account.player.ref.id, account.password_hash) for account in accounts],
    )
    return changed.rowcount > 0
