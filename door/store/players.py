"""Players, their telnet accounts and their options."""

import json
from typing import NamedTuple

from door.names import BBS, LOCAL, TELNET, Identity, skeleton
from door.store.database import Database, mark_bulletins_stale


class Options(NamedTuple):
    sound: bool = False
    marks: bool = False
    plain: bool = False
    encoding: str = "auto"


class Player(NamedTuple):
    name: str
    banned: bool = False
    options: Options = Options()
    last_call: float = 0


def find(db: Database, identity: Identity) -> int | None:
    row = db.execute(
        """SELECT player FROM identities WHERE kind = ? AND board = ? AND key = ?
           AND (number = ? OR ?) ORDER BY player LIMIT 1""",
        (identity.kind, identity.board, identity.key, identity.number, identity.any_number),
    ).fetchone()
    return row[0] if row else None


def find_or_add(db: Database, identity: Identity) -> int | None:
    """A board vouches for its callers. A telnet account exists only by signing up."""
    return find(db, identity) or (None if identity.kind == TELNET else _add(db, identity, None))


def _add(db: Database, identity: Identity, password: str | None) -> int | None:
    player = db.execute(
        "INSERT INTO players (kind, name, skeleton) VALUES (?, ?, ?)",
        (identity.kind, identity.name, skeleton(identity.name)),
    ).lastrowid
    db.execute(
        "INSERT INTO identities VALUES (?, ?, ?, ?, ?, ?)",
        (identity.kind, identity.board, identity.key, identity.number, password, player),
    )
    mark_bulletins_stale(db)  # the first BBS player makes the tables mark telnet accounts
    return player


def look_up(db: Database, identity: Identity) -> Player | None:
    row = db.execute(
        "SELECT name, banned, options, last_call FROM players WHERE id = ?", (find(db, identity),)
    ).fetchone()
    return Player(row[0], bool(row[1]), Options(**json.loads(row[2])), row[3]) if row else None


def arrive(db: Database, identity: Identity, call: int, now: float) -> Player | None:
    """Note a call, and give it the player's unfinished games. `last_call` is the one before."""
    player = find_or_add(db, identity)
    respelled = db.execute(
        """UPDATE players SET name = :name, skeleton = :look WHERE id = :id AND name != :name
           AND kind != :telnet AND NOT renamed""",
        {"name": identity.name, "look": skeleton(identity.name), "id": player, "telnet": TELNET},
    )
    if respelled.rowcount:
        mark_bulletins_stale(db)
    before = look_up(db, identity)
    db.execute("UPDATE players SET last_call = ? WHERE id = ?", (now, player))
    # An arrival that a locked store held up must not take a game back from a newer call.
    # An owner from the future is no newer call: the clock has been set back.
    db.execute(
        """UPDATE games SET owner = :call WHERE player = :player AND finished IS NULL
           AND owner NOT BETWEEN :call AND (strftime('%s', 'now') + 1) * 1000000""",
        {"call": call, "player": player},
    )
    return before


def set_options(db: Database, identity: Identity, options: Options) -> None:
    text = json.dumps(options._asdict())
    db.execute("UPDATE players SET options = ? WHERE id = ?", (text, find_or_add(db, identity)))


def password_hash(db: Database, identity: Identity) -> str | None:
    row = db.execute(
        "SELECT password FROM identities WHERE kind = ? AND board = '' AND key = ?",
        (TELNET, identity.key),
    ).fetchone()
    return row[0] if row else None


def name_is_taken(db: Database, identity: Identity) -> bool:
    """Whether a new telnet handle could be mistaken for somebody else."""
    row = db.execute(
        """SELECT 1 FROM players WHERE kind IN (?, ?, ?) AND skeleton = ?
           AND (kind != ? OR name = ? COLLATE NOCASE)""",
        (BBS, LOCAL, TELNET, skeleton(identity.name), TELNET, identity.name),
    ).fetchone()
    return bool(row or find(db, identity))


def sign_up(db: Database, identity: Identity, password: str) -> bool:
    return not name_is_taken(db, identity) and bool(_add(db, identity, password))
