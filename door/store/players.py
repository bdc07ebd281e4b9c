"""Players: finding and adding them, their arrivals and their options."""

import glob
import json
import time
from typing import Any, NamedTuple

from door.board.log import log
from door.board.names import TELNET, Identity, skeleton
from door.board.options import Options, read_options
from door.store import attempts, calendar
from door.store.database import Database, Reason, WriteRefused, mark_bulletins_stale

# `players.banned` is 1 for a player whom the sysop has banned. It has this value for a new player
# who is held out because they may be a banned player under a new handle.
HELD = 2

_NO_NUMBER = ("", "0")
# Earlier releases stored no real name, unless they knew the player by it.
_SAME_PERSON = """kind = :kind AND board = :board AND number = :number
                  AND :person = coalesce(nullif(person, ''), key)"""


class PlayerId(NamedTuple):
    """A call holds its player by this, which no rename can change and nobody else can be given."""

    id: int
    token: int  # If a backup is restored, an id can be given out again, but not with this token.
    name: str  # Only for showing, and is never looked up.


# A caller from a BBS may play before a locked store has told the call their id. Until then the
# call uses the identity that their board vouched for.
PlayerRef = PlayerId | Identity


class Player(NamedTuple):
    ref: PlayerId
    banned: bool
    options: Options
    last_call: float


def find(db: Database, player: PlayerRef) -> int | None:
    """The player's present id, which differs from an old one if they have been merged."""
    if isinstance(player, Identity):
        return (
            _find_by_key(db, player, player.key)
            or _find_by_former_key(db, player)
            or _find_by_person(db, player)
        )
    row = db.execute(
        """SELECT id FROM players WHERE id = :id AND token = :token UNION ALL
           SELECT player FROM merged_players WHERE old_id = :id AND old_token = :token""",
        player._asdict(),
    ).fetchone()
    return row[0] if row else None


def _find_by_key(db: Database, identity: Identity, key: str) -> int | None:
    row = db.execute(
        """SELECT player FROM identities WHERE kind = ? AND board = ? AND key = ?
           AND (number = ? OR ?) ORDER BY player LIMIT 1""",
        (identity.kind, identity.board, key, identity.number, identity.any_number),
    ).fetchone()
    return row[0] if row else None


def _is_known_by_number(identity: Identity) -> bool:
    return identity.number not in _NO_NUMBER and not identity.any_number


def _find_by_former_key(db: Database, identity: Identity) -> int | None:
    # Windows-1252's ÿ is a blank in CP437, so at the end of a name it is now taken for padding.
    longer = f"{identity.former_key or identity.key}ÿ"
    if _is_known_by_number(identity) and (player_id := _find_by_key(db, identity, longer)):
        return player_id
    if not identity.former_key:
        return None
    # A name that stood on two lines may have been read partly in each way.
    ways = zip(identity.key, identity.former_key, strict=False)
    mixed = "".join(f"[{now}{then}]" if now != then else glob.escape(now) for now, then in ways)
    row = db.execute(
        """SELECT player FROM identities WHERE kind = :kind AND board = :board AND key != :key
           AND (number = :number OR :any_number) AND (key = :former_key OR key GLOB :mixed)
           ORDER BY key != :former_key, player LIMIT 1""",
        identity._asdict()
        | {"mixed": mixed if len(identity.key) == len(identity.former_key) else ""},
    ).fetchone()
    return row[0] if row else None


def _find_by_person(db: Database, identity: Identity) -> int | None:
    """Under a new handle. Hosts give user numbers out again, so the real name decides."""
    if not identity.person or identity.number in _NO_NUMBER:
        return None
    row = db.execute(
        f"""SELECT player FROM identities INDEXED BY identities_by_number WHERE {_SAME_PERSON}
            ORDER BY player LIMIT 1""",
        identity._asdict(),
    ).fetchone()
    return row[0] if row else None


def _follow_identity(db: Database, player_id: int, identity: Identity) -> None:
    """Note a new handle or real name, so that the other may change next."""
    if not identity.person:
        return
    values = identity._asdict() | {"player": player_id}
    is_known = db.execute(
        """UPDATE identities SET person = :person WHERE player = :player AND kind = :kind
           AND board = :board AND key IN (:key, :former_key)""",
        values,
    ).rowcount
    # A grant that was made before the real name was known is for the first to be given.
    db.execute(
        """UPDATE grants SET person = :person WHERE player = :player AND kind = :kind
           AND board = :board AND key IN (:key, :former_key) AND person = '' """,
        values,
    )
    if not is_known:
        db.execute(
            f"""UPDATE OR IGNORE identities SET key = :key, person = :person
                WHERE player = :player AND {_SAME_PERSON}""",
            values,
        )


def find_or_add(db: Database, player: PlayerRef) -> int:
    """A caller from a BBS is added on first sight. A telnet account is made only by signing up."""
    if player_id := find(db, player):
        return player_id
    if isinstance(player, Identity) and player.kind != TELNET:
        return add(db, player)
    raise WriteRefused(Reason.DELETED)


def add(db: Database, identity: Identity, password_hash: str | None = None) -> int:
    banned = HELD if _banned_predecessor(db, identity) else 0
    player_id = db.execute(
        """INSERT INTO players (kind, name, skeleton, banned, token)
           VALUES (?, ?, ?, ?, random())""",
        (identity.kind, identity.name, skeleton(identity.name), banned),
    ).lastrowid
    assert player_id is not None
    db.execute(
        """INSERT INTO identities (kind, board, key, number, person, password, player)
           VALUES (:kind, :board, :key, :number, :person, :password, :player)""",
        identity._asdict() | {"password": password_hash, "player": player_id},
    )
    # Once a board has its first BBS player, the bulletins begin to mark the telnet accounts.
    mark_bulletins_stale(db)
    return player_id


def _banned_predecessor(db: Database, identity: Identity) -> str | None:
    """Describe the last player to call with this user number, if the sysop has banned them."""
    if not _is_known_by_number(identity):
        return None
    row = db.execute(
        """SELECT p.id, p.name, banned FROM identities i INDEXED BY identities_by_number
           JOIN players p ON p.id = i.player
           WHERE i.kind = ? AND board = ? AND number = ? AND banned != ?
           ORDER BY last_call DESC, p.id DESC LIMIT 1""",
        (identity.kind, identity.board, identity.number, HELD),
    ).fetchone()
    return f"{row[1]} (#{row[0]})" if row and row[2] else None


def _review_hold(db: Database, player_id: int, identity: Identity) -> None:
    """A hold ends by itself once the ban that caused it has gone."""
    if not db.execute(
        "SELECT 1 FROM players WHERE (id, banned) = (?, ?)", (player_id, HELD)
    ).fetchone():
        return
    if banned_player := _banned_predecessor(db, identity):
        log.warning(
            "Refused %s, who has user number %s, as the banned %s had. "
            "If this is somebody else, let them in with: rampdoor unban '#%d'",
            identity.name,
            identity.number,
            banned_player,
            player_id,
        )
    else:
        db.execute("UPDATE players SET banned = 0 WHERE id = ?", (player_id,))


def is_banned(db: Database, player_id: int) -> bool:
    return bool(db.execute("SELECT banned FROM players WHERE id = ?", (player_id,)).fetchone()[0])


def look_up(db: Database, player: PlayerRef) -> Player | None:
    player_id = find(db, player)
    return read(db, player_id) if player_id else None


def owner_of_key(db: Database, fingerprint: str) -> Player | None:
    row = db.execute("SELECT player FROM ssh_keys WHERE fingerprint = ?", (fingerprint,)).fetchone()
    return read(db, row[0]) if row else None


def forget_browser(db: Database, fingerprint: str) -> None:
    db.execute("DELETE FROM ssh_keys WHERE fingerprint = ?", (fingerprint,))


def read(db: Database, player_id: int) -> Player:
    token, name, banned, last_call = db.execute(
        "SELECT token, name, banned, last_call FROM players WHERE id = ?", (player_id,)
    ).fetchone()
    options = read_options(_stored_options(db, player_id))
    return Player(PlayerId(player_id, token, name), bool(banned), options, last_call)


def arrive(db: Database, player: PlayerRef, call_number: int, now: float) -> Player:
    """Note a call, and make it the owner of the player's unfinished games.

    The `last_call` that is returned is the one before this.
    """
    player_id = find_or_add(db, player)
    if isinstance(player, Identity) and player.kind != TELNET:
        # Somebody who is stored as Renée keeps that, although CP437 reads her as RenΘe.
        if _find_by_former_key(db, player) != player_id:
            _follow_boards_spelling(db, player_id, player.name)
        _follow_identity(db, player_id, player)
        _review_hold(db, player_id, player)
    before = read(db, player_id)
    today = calendar.day_at(db, time.time())
    if db.execute(
        "SELECT 1 FROM players WHERE id = ? AND streak_day > ?", (player_id, today)
    ).fetchone():
        attempts.update_streak(db, player_id)  # The clock was wrong at their last daily.
    db.execute("UPDATE players SET last_call = ? WHERE id = ?", (now, player_id))
    # A locked store can hold an arrival up, and it must not then take a game from a newer call.
    # An owner from the future is not a newer call, though. It means that the clock was set back.
    db.execute(
        """UPDATE games SET owner = :call WHERE player = :player AND finished IS NULL
           AND owner NOT BETWEEN :call AND (strftime('%s', 'now') + 1) * 1000000""",
        {"call": call_number, "player": player_id},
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
