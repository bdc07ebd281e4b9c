"""What only the sysop may do to the store."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from door.errors import RampdoorError
from door.names import TELNET, TELNET_MARK, clean_name, identify, skeleton
from door.store import attempts, bests, players, races, records, ssh_keys
from door.store.database import Database, Store, mark_bulletins_stale
from door.store.listings import PLAYER_COLUMNS, PlayerListing
from door.store.slices import select_in_slices


class StoredGame(NamedTuple):
    id: int
    player: str
    game: str
    day: str
    daily: bool
    finished: float | None
    score: int
    reach: int
    relaxed: bool
    record: str


_STORED = """SELECT g.id, p.name, game, day, daily, finished, score, reach, relaxed
             FROM games g JOIN players p ON p.id = g.player"""


def choose_player(store: Store, name_or_id: str) -> PlayerListing:
    wanted, by_id, by_name = clean_name(name_or_id).casefold(), [], []
    query = "SELECT id, name, kind FROM players t WHERE {slice}"
    for player_id, name, kind in select_in_slices(store, "players", query):
        marked = TELNET_MARK + name if kind == TELNET else name
        if name_or_id == f"#{player_id}":
            by_id.append(player_id)
        elif wanted in (name.casefold(), marked.casefold(), str(player_id)):
            by_name.append(player_id)
    with store.transaction(write=False) as db:
        query = f"SELECT {PLAYER_COLUMNS} FROM players t WHERE id = ?"
        found = [PlayerListing(*row) for i in by_id or by_name for row in db.execute(query, (i,))]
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


def merge_step(db: Database, source: PlayerListing, target: PlayerListing) -> bool:
    """Move one game or, once there are none, the rest. Return whether the merge is finished.

    Both players' callers then reach the target. The target's save and options are kept.
    """
    _require(db, target)
    ids = {"source": source.id, "target": target.id}
    if game := db.execute("SELECT id, finished FROM games WHERE player = :source", ids).fetchone():
        game_id, finished = game
        db.execute("UPDATE games SET player = ? WHERE id = ?", (target.id, game_id))
        if finished is not None:
            bests.enter_game(db, game_id)
        return False
    db.execute(
        "INSERT INTO merged_players SELECT id, token, :target FROM players WHERE id = :source", ids
    )
    for table in ("identities", "saves", "merged_players"):
        db.execute(f"UPDATE OR IGNORE {table} SET player = :target WHERE player = :source", ids)
    db.execute(
        "UPDATE players SET renamed = 1, last_call = max(last_call, ?) WHERE id = ?",
        (source.last_call, target.id),
    )
    ssh_keys.merge(db, source.id, target.id)
    races.merge(db, source.id, target.id)
    attempts.merge(db, source.id, target.id)
    attempts.update_streak(db, target.id)
    return delete_player_step(db, source)


def set_banned(db: Database, player: PlayerListing, banned: bool) -> None:
    _require(db, player)
    db.execute("UPDATE players SET banned = ? WHERE id = ?", (banned, player.id))
    mark_bulletins_stale(db)


def delete_player_step(db: Database, player: PlayerListing) -> bool:
    """Delete one game or, once there are none, the player. Return whether they have gone."""
    db.execute("DELETE FROM bests WHERE player = ?", (player.id,))
    if db.execute(
        "DELETE FROM games WHERE id = (SELECT id FROM games WHERE player = ?)", (player.id,)
    ).rowcount:
        return False
    db.execute("DELETE FROM players WHERE id = ?", (player.id,))
    mark_bulletins_stale(db)
    return True


def set_password(db: Database, player: PlayerListing, password_hash: str) -> int:
    """Whoever knew the old password may have added an SSH key. Return how many are forgotten."""
    changed = db.execute(
        "UPDATE identities SET password = ? WHERE player = ? AND kind = ?",
        (password_hash, player.id, TELNET),
    )
    if not changed.rowcount:
        raise RampdoorError(f"{player.name} is not a telnet account, so has no password here")
    return ssh_keys.forget_all(db, player.id)


def _with_records(db: Database, rows: Iterable[tuple[Any, ...]]) -> list[StoredGame]:
    return [StoredGame._make((*row, records.read(db, row[0]))) for row in rows]


def stored_game(db: Database, game_id: int) -> StoredGame:
    found = _with_records(db, db.execute(f"{_STORED} WHERE g.id = ?", (game_id,)))
    if not found:
        raise RampdoorError(f"there is no game {game_id}; see rampdoor scores --all")
    return found[0]


def stored_games(db: Database, after: int) -> list[StoredGame]:
    """Only a few are read at a time, so that no other node waits long for the lock."""
    rows = db.execute(f"{_STORED} WHERE g.id > ? ORDER BY g.id LIMIT 100", (after,))
    return _with_records(db, rows)


def last_game_id(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def delete_game(db: Database, game: StoredGame) -> None:
    """An attempt at a daily stays spent, but no longer counts toward a streak."""
    for (player_id,) in db.execute("SELECT player FROM games WHERE id = ?", (game.id,)).fetchall():
        db.execute("DELETE FROM games WHERE id = ?", (game.id,))
        bests.replace_deleted(db, player_id, game.id)
        if game.daily:
            attempts.set_completed(db, player_id, game.game, game.day, False)
            attempts.update_streak(db, player_id)
    mark_bulletins_stale(db)
