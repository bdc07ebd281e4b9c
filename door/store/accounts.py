"""Telnet accounts: the players who sign in with a handle and a password."""

from typing import NamedTuple

from door.names import BBS, LOCAL, TELNET, Identity, skeleton
from door.store import players
from door.store.database import Database
from door.store.players import Player


class Account(NamedTuple):
    player: Player
    password_hash: str


def find(db: Database, handle: Identity) -> Account | None:
    row = db.execute(
        "SELECT player, password FROM identities WHERE kind = ? AND board = '' AND key = ?",
        (TELNET, handle.key),
    ).fetchone()
    return Account(players.read(db, row[0]), row[1]) if row else None


def is_taken(db: Database, handle: Identity) -> bool:
    """Whether a new handle could be mistaken for somebody else."""
    # Naming every kind lets SQLite use the index, which begins with the kind.
    look_alike = db.execute(
        """SELECT 1 FROM players WHERE kind IN (?, ?, ?) AND skeleton = ?
           AND (kind != ? OR name = ? COLLATE NOCASE)""",
        (BBS, LOCAL, TELNET, skeleton(handle.name), TELNET, handle.name),
    ).fetchone()
    return bool(look_alike or players.find(db, handle))


def sign_up(db: Database, handle: Identity, password_hash: str) -> Account | None:
    """Return None if the handle is taken."""
    if is_taken(db, handle):
        return None
    return Account(players.read(db, players.add(db, handle, password_hash)), password_hash)


def renew_hash(db: Database, account: Account, new_hash: str) -> None:
    """Nothing changes if the sysop has reset the password since the account was read."""
    db.execute(
        "UPDATE identities SET password = ? WHERE player = ? AND password = ?",
        (new_hash, account.player.ref.id, account.password_hash),
    )
