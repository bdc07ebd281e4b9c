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


def find(db: Database, who: Identity) -> int | None:
    row = db.execute(
        """SELECT player FROM identities WHERE kind = ? AND board = ? AND key = ?
           AND (number = ? OR ?) ORDER BY player LIMIT 1""",
        (who.kind, who.board, who.key, who.number, who.any_number),
    ).fetchone()
    return row[0] if row else None


def find_or_add(db: Database, who: Identity) -> int | None:
    """A board vouches for its callers. A telnet account exists only by signing up."""
    return find(db, who) or (None if who.kind == TELNET else _add(db, who, None))


def _add(db: Database, who: Identity, password: str | None) -> int | None:
    player = db.execute(
        "INSERT INTO players (kind, name, skeleton) VALUES (?, ?, ?)",
        (who.kind, who.name, skeleton(who.name)),
    ).lastrowid
    db.execute(
        "INSERT INTO identities VALUES (?, ?, ?, ?, ?, ?)",
        (who.kind, who.board, who.key, who.number, password, player),
    )
    mark_bulletins_stale(db)  # the first BBS player makes the tables mark telnet accounts
    return player


def look_up(db: Database, who: Identity) -> Player | None:
    row = db.execute(
        "SELECT name, banned, options, last_call FROM players WHERE id = ?", (find(db, who),)
    ).fetchone()
    return Player(row[0], bool(row[1]), Options(**json.loads(row[2])), row[3]) if row else None


def arrive(db: Database, who: Identity, call: int, now: float) -> Player | None:
    """Note a call, and give it the player's unfinished games. `last_call` is the one before."""
    player = find_or_add(db, who)
    respelled = db.execute(
        """UPDATE players SET name = :name, skeleton = :look WHERE id = :id AND name != :name
           AND kind != :telnet AND NOT renamed""",
        {"name": who.name, "look": skeleton(who.name), "id": player, "telnet": TELNET},
    )
    if respelled.rowcount:
        mark_bulletins_stale(db)
    before = look_up(db, who)
    db.execute("UPDATE players SET last_call = ? WHERE id = ?", (now, player))
    # An arrival that a locked store held up must not take a game back from a newer call.
    # An owner from the future is no newer call: the clock has been set back.
    db.execute(
        """UPDATE games SET owner = :call WHERE player = :player AND finished IS NULL
           AND owner NOT BETWEEN :call AND (strftime('%s', 'now') + 1) * 1000000""",
        {"call": call, "player": player},
    )
    return before


def set_options(db: Database, who: Identity, options: Options) -> None:
    text = json.dumps(options._asdict())
    db.execute("UPDATE players SET options = ? WHERE id = ?", (text, find_or_add(db, who)))


def password_hash(db: Database, who: Identity) -> str | None:
    row = db.execute(
        "SELECT password FROM identities WHERE kind = ? AND board = '' AND key = ?",
        (TELNET, who.key),
    ).fetchone()
    return row[0] if row else None


def name_is_taken(db: Database, who: Identity) -> bool:
    """Whether a new telnet handle could be mistaken for somebody else."""
    row = db.execute(
        """SELECT 1 FROM players WHERE kind IN (?, ?, ?) AND skeleton = ?
           AND (kind != ? OR name = ? COLLATE NOCASE)""",
        (BBS, LOCAL, TELNET, skeleton(who.name), TELNET, who.name),
    ).fetchone()
    return bool(row or find(db, who))


def sign_up(db: Database, who: Identity, password: str) -> bool:
    return not name_is_taken(db, who) and bool(_add(db, who, password))
