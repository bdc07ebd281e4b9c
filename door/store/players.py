"""Players: finding and adding them, their arrivals and their options."""

import json
from typing import Any, NamedTuple

from door.names import TELNET, Identity, skeleton
from door.options import Options, read_options
from door.store.database import Database, mark_bulletins_stale
from door.store.refusals import Reason, WriteRefused

# A call holds its player by id, which no rename can change and no other player can ever be given.
# A caller from a BBS may play before a locked store has told the call their id. Until then the
# call uses the identity that their board vouched for.
PlayerRef = int | Identity


class Player(NamedTuple):
    id: int
    name: str
    banned: bool
    options: Options
    last_call: float


def find(db: Database, player: PlayerRef) -> int | None:
    """The player's present id, which differs from an old one if they have been merged."""
    if isinstance(player, Identity):
        rows = db.execute(
            """SELECT player FROM identities WHERE kind = ? AND board = ? AND key = ?
               AND (number = ? OR ?) ORDER BY player LIMIT 1""",
            (player.kind, player.board, player.key, player.number, player.any_number),
        )
    else:
        rows = db.execute(
            """SELECT id FROM players WHERE id = :id
               UNION ALL SELECT player FROM merged_players WHERE old_id = :id""",
            {"id": player},
        )
    row = rows.fetchone()
    return row[0] if row else None


def find_or_add(db: Database, player: PlayerRef) -> int:
    """A caller from a BBS is added on first sight. A telnet account is made only by signing up."""
    if player_id := find(db, player):
        return player_id
    if isinstance(player, Identity) and player.kind != TELNET:
        return add(db, player)
    raise WriteRefused(Reason.DELETED)


def add(db: Database, identity: Identity, password_hash: str | None = None) -> int:
    player_id = db.execute(
        "INSERT INTO players (kind, name, skeleton) VALUES (?, ?, ?)",
        (identity.kind, identity.name, skeleton(identity.name)),
    ).lastrowid
    assert player_id is not None
    db.execute(
        "INSERT INTO identities VALUES (?, ?, ?, ?, ?, ?)",
        (identity.kind, identity.board, identity.key, identity.number, password_hash, player_id),
    )
    # Once a board has its first BBS player, the bulletins begin to mark the telnet accounts.
    mark_bulletins_stale(db)
    return player_id


def is_banned(db: Database, player_id: int) -> bool:
    return bool(db.execute("SELECT banned FROM players WHERE id = ?", (player_id,)).fetchone()[0])


def look_up(db: Database, player: PlayerRef) -> Player | None:
    player_id = find(db, player)
    return _read(db, player_id) if player_id else None


def _read(db: Database, player_id: int) -> Player:
    name, banned, last_call = db.execute(
        "SELECT name, banned, last_call FROM players WHERE id = ?", (player_id,)
    ).fetchone()
    options = read_options(_stored_options(db, player_id))
    return Player(player_id, name, bool(banned), options, last_call)


def arrive(db: Database, player: PlayerRef, call: int, now: float) -> Player:
    """Note a call, and make it the owner of the player's unfinished games.

    The `last_call` that is returned is the one before this.
    """
    player_id = find_or_add(db, player)
    if isinstance(player, Identity) and player.kind != TELNET:
        _follow_boards_spelling(db, player_id, player.name)
    before = _read(db, player_id)
    db.execute("UPDATE players SET last_call = ? WHERE id = ?", (now, player_id))
    # A locked store can hold an arrival up, and it must not then take a game from a newer call.
    # An owner from the future is not a newer call, though. It means that the clock was set back.
    db.execute(
        """UPDATE games SET owner = :call WHERE player = :player AND finished IS NULL
           AND owner NOT BETWEEN :call AND (strftime('%s', 'now') + 1) * 1000000""",
        {"call": call, "player": player_id},
    )
    return before


def _follow_boards_spelling(db: Database, player_id: int, name: str) -> None:
    """A name that the sysop has chosen is left as it is."""
    respelled = db.execute(
        "UPDATE players SET name = ?, skeleton = ? WHERE id = ? AND name != ? AND NOT renamed",
        (name, skeleton(name), player_id, name),
    )
    if respelled.rowcount:
        mark_bulletins_stale(db)


def set_options(db: Database, player: PlayerRef, options: Options) -> None:
    """Stored options that this release does not know are kept."""
    player_id = find_or_add(db, player)
    text = json.dumps(_stored_options(db, player_id) | options._asdict())
    db.execute("UPDATE players SET options = ? WHERE id = ?", (text, player_id))


def _stored_options(db: Database, player_id: int) -> dict[str, Any]:
    """Damaged options count as none, so that they cannot keep the player out."""
    (text,) = db.execute(
        "SELECT CAST(options AS BLOB) FROM players WHERE id = ?", (player_id,)
    ).fetchone()
    try:
        stored = json.loads(text)
    except ValueError:
        return {}
    return stored if isinstance(stored, dict) else {}
