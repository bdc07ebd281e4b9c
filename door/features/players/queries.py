"""What only the sysop may do to the store."""

from typing import NamedTuple

from door.board.errors import RampdoorError
from door.board.names import TELNET, TELNET_MARK, clean_name, identify, skeleton
from door.features.accounts import key_queries as keys
from door.features.players import grants
from door.features.races import queries as race_queries
from door.store import attempts, bests, games, players
from door.store.copies import Rows
from door.store.database import Database, Store, mark_bulletins_stale


class PlayerListing(NamedTuple):
    id: int
    name: str
    kind: str
    games: int
    last_call: float
    banned: int
    board: str
    number: str


PLAYER_COLUMNS = """t.id, t.name, t.kind,
    (SELECT count(*) FROM games INDEXED BY games_finished
     WHERE player = t.id AND finished IS NOT NULL),
    t.last_call, t.banned,
    (SELECT coalesce(group_concat(DISTINCT nullif(board, '')), '') FROM identities
     WHERE player = t.id),
    (SELECT coalesce(group_concat(DISTINCT nullif(number, '')), '') FROM identities
     WHERE player = t.id)"""


def all_players(store: Store) -> Rows[PlayerListing]:
    query = f"SELECT {PLAYER_COLUMNS} FROM players t ORDER BY name COLLATE NOCASE, id"
    return Rows(store, query, PlayerListing._make)


def listing(db: Database, player_id: int) -> PlayerListing:
    query = f"SELECT {PLAYER_COLUMNS} FROM players t WHERE id = ?"
    if not (row := db.execute(query, (player_id,)).fetchone()):
        raise RampdoorError(f"player #{player_id} has just been deleted")
    return PlayerListing(*row)


def choose_player(store: Store, name_or_id: str) -> PlayerListing:
    wanted, by_id, by_name = clean_name(name_or_id).casefold(), [], []
    with store.transaction(write=False) as db:
        for player_id, name, kind in db.execute("SELECT id, name, kind FROM players"):
            marked = TELNET_MARK + name if kind == TELNET else name
            if name_or_id == f"#{player_id}":
                by_id.append(player_id)
            elif wanted in (name.casefold(), marked.casefold(), str(player_id)):
                by_name.append(player_id)
        found = [listing(db, player_id) for player_id in by_id or by_name]
    if not found:
        raise RampdoorError(f"there is no player {name_or_id!r}; see rampdoor players")
    if len(found) > 1:
        choices = ", ".join(f"'#{p.id}' ({p.name}, {p.kind})" for p in found)
        raise RampdoorError(f"{name_or_id!r} could be several players; give one of {choices}")
    return found[0]


def _require(db: Database, player: PlayerListing) -> None:
    """The store was not locked while the sysop was asked, so the player may have gone."""
    if not db.execute("SELECT 1 FROM players WHERE id = ?", (player.id,)).fetchone():
        raise RampdoorError(f"{player.name} has just been deleted")


def rename(db: Database, player: PlayerListing, new_name: str) -> None:
    _require(db, player)
    name = clean_name(new_name)
    if not any(map(str.isalnum, name)):
        raise RampdoorError("the new name needs a letter or digit")
    if player.kind == TELNET:
        account = identify(TELNET, name)
        if players.find(db, account) not in (None, player.id):
            raise RampdoorError(f"another telnet account is called {name}; merge them instead")
        db.execute(
            "UPDATE OR IGNORE identities SET key = ? WHERE player = ? AND kind = ? AND key = ?",
            (account.key, player.id, TELNET, identify(TELNET, player.name).key),
        )
    db.execute(
        "UPDATE players SET name = ?, skeleton = ?, renamed = 1 WHERE id = ?",
        (name, skeleton(name), player.id),
    )
    mark_bulletins_stale(db)


def has_namesake(db: Database, player_id: int, name: str) -> bool:
    query = "SELECT 1 FROM players WHERE skeleton = ? AND id != ?"
    return bool(db.execute(query, (skeleton(name), player_id)).fetchone())


def merge(db: Database, source: PlayerListing, target: PlayerListing, now: float) -> None:
    """Both players' callers then reach the target. The target's save and options are kept."""
    _require(db, source)
    _require(db, target)
    grants.revoke(db, target.id)  # Or whoever called as the source would have the desk.
    ids = {"source": source.id, "target": target.id}
    games.merge_attempts(db, source.id, target.id, now)
    finished = db.execute(
        "SELECT id FROM games WHERE player = :source AND finished IS NOT NULL", ids
    ).fetchall()
    db.execute("UPDATE games SET player = :target WHERE player = :source", ids)
    for (game_id,) in finished:
        bests.enter_game(db, game_id)
    db.execute(
        "INSERT INTO merged_players SELECT id, token, :target FROM players WHERE id = :source", ids
    )
    for table in ("identities", "saves", "merged_players"):
        db.execute(f"UPDATE OR IGNORE {table} SET player = :target WHERE player = :source", ids)
    db.execute(
        "UPDATE players SET renamed = 1, last_call = max(last_call, ?) WHERE id = ?",
        (source.last_call, target.id),
    )
    keys.merge(db, source.id, target.id)
    race_queries.merge(db, source.id, target.id)
    games.end_all_but_newest(db, target.id, now)
    attempts.update_streak(db, target.id)
    delete_player(db, source)


def set_banned(db: Database, player: PlayerListing, banned: bool) -> None:
    _require(db, player)
    db.execute("UPDATE players SET banned = ? WHERE id = ?", (banned, player.id))
    if banned:
        grants.revoke(db, player.id)
    mark_bulletins_stale(db)


def delete_player(db: Database, player: PlayerListing) -> None:
    """Their games and all else of theirs go with them, by the store's foreign keys."""
    db.execute("DELETE FROM players WHERE id = ?", (player.id,))
    mark_bulletins_stale(db)


def require_account(db: Database, player: PlayerListing) -> None:
    query = "SELECT 1 FROM identities WHERE player = ? AND kind = ?"
    if not db.execute(query, (player.id, TELNET)).fetchone():
        raise RampdoorError(f"{player.name} is not a telnet account, so has no password here")


def set_password(db: Database, player: PlayerListing, password_hash: str) -> list[keys.Key]:
    """Whoever knew the old password may have added a key. Return those that are forgotten."""
    require_account(db, player)
    db.execute(
        "UPDATE identities SET password = ? WHERE player = ? AND kind = ?",
        (password_hash, player.id, TELNET),
    )
    grants.revoke(db, player.id)  # Whoever is told the new password was not granted it.
    return keys.forget_all(db, player.id)
