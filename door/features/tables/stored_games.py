"""Stored games by their ID, as the sysop's commands see them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from door.board.errors import RampdoorError
from door.store import attempts, bests, records
from door.store.database import Database, mark_bulletins_stale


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


def _with_record(db: Database, row: tuple[Any, ...]) -> StoredGame:
    return StoredGame._make((*row, records.read(db, row[0])))


def stored_game(db: Database, game_id: int) -> StoredGame:
    if row := db.execute(f"{_STORED} WHERE g.id = ?", (game_id,)).fetchone():
        return _with_record(db, row)
    raise RampdoorError(f"there is no game {game_id}; see rampdoor scores --all")


def every_game(copy: Database) -> Iterator[StoredGame]:
    """Give it a copy, since nobody can write to a store while it is being read."""
    return (_with_record(copy, row) for row in copy.execute(f"{_STORED} ORDER BY g.id"))


def last_game_id(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def delete_game(db: Database, game: StoredGame) -> None:
    """An attempt at a daily stays spent, but no longer counts toward a streak."""
    for (player_id,) in db.execute("SELECT player FROM games WHERE id = ?", (game.id,)).fetchall():
        is_the_attempt = game.daily and not bests.is_withdrawn(db, game.id)
        db.execute("DELETE FROM games WHERE id = ?", (game.id,))
        bests.give_up_places(db, player_id, game.id)
        if is_the_attempt:
            attempts.forget_game(db, player_id, game.game, game.day, game.id)
    mark_bulletins_stale(db)
