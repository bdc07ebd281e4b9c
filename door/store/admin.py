"""What only the sysop may do to the store."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from door.errors import RampdoorError
from door.names import TELNET, TELNET_MARK, clean_name, identify, skeleton
from door.store import bests, players, records
from door.store.database import Database, mark_bulletins_stale


class Listing(NamedTuple):
    id: int
    name: str
    kind: str
    games: int
    last_call: float
    banned: bool


class StoredGame(NamedTuple):
    id: int
    player: str
    game: str
    day: str
    daily: bool
    finished: float | None
    score: int
    reach: int
    record: str


_STORED = """SELECT g.id, p.name, game, day, daily, finished, score, reach
             FROM games g JOIN players p ON p.id = g.player"""


def list_players(db: Database) -> list[Listing]:
    rows = db.execute(
        """SELECT id, name, kind,
           (SELECT count(*) FROM games WHERE player = p.id AND finished IS NOT NULL),
           last_call, banned FROM players p ORDER BY name COLLATE NOCASE, id"""
    )
    return [Listing(*row) for row in rows]


def _spellings(player: Listing) -> tuple[str, ...]:
    name = player.name.casefold()
    marked = TELNET_MARK + name if player.kind == TELNET else name
    return name, marked, str(player.id)


def choose_player(db: Database, name_or_id: str) -> Listing:
    everyone = list_players(db)
    by_id = [p for p in everyone if f"#{p.id}" == name_or_id]
    found = by_id or [p for p in everyone if clean_name(name_or_id).casefold() in _spellings(p)]
    if not found:
        raise RampdoorError(f"there is no player {name_or_id!r}; see rampdoor players")
    if len(found) > 1:
        choices = ", ".join(f"'#{p.id}' ({p.name}, {p.kind})" for p in found)
        raise RampdoorError(f"{name_or_id!r} could be several players; give one of {choices}")
    return found[0]


def rename(db: Database, player: Listing, new_name: str) -> None:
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


def merge(db: Database, source: Listing, target: Listing) -> None:
    """Both players' callers then reach the target. The target's save and options are kept."""
    if not db.execute("SELECT 1 FROM players WHERE id = ?", (target.id,)).fetchone():
        raise RampdoorError(f"{target.name} has just been deleted")
    db.execute("INSERT OR IGNORE INTO merged_players VALUES (?, ?)", (source.id, target.id))
    for table in ("identities", "games", "saves", "merged_players"):
        db.execute(
            f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", (target.id, source.id)
        )
    db.execute(
        "UPDATE players SET renamed = 1, last_call = max(last_call, ?) WHERE id = ?",
        (source.last_call, target.id),
    )
    delete_player(db, source)
    bests.recount(db, target.id)


def set_banned(db: Database, player: Listing, banned: bool) -> None:
    db.execute("UPDATE players SET banned = ? WHERE id = ?", (banned, player.id))
    mark_bulletins_stale(db)


def delete_player(db: Database, player: Listing) -> None:
    db.execute("DELETE FROM players WHERE id = ?", (player.id,))
    mark_bulletins_stale(db)


def set_password(db: Database, player: Listing, password_hash: str) -> None:
    changed = db.execute(
        "UPDATE identities SET password = ? WHERE player = ? AND kind = ?",
        (password_hash, player.id, TELNET),
    )
    if not changed.rowcount:
        raise RampdoorError(f"{player.name} is not a telnet account, so has no password here")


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


def delete_game(db: Database, game: StoredGame) -> None:
    for (player,) in db.execute("SELECT player FROM games WHERE id = ?", (game.id,)).fetchall():
        db.execute("DELETE FROM games WHERE id = ?", (game.id,))
        bests.recount(db, player)
    mark_bulletins_stale(db)
