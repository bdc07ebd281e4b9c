"""Where a game's record is kept.

A finished game has its whole record in its row. A game in play has only the record's heading
there. Its moves are pieces in the `moves` table, so that each checkpoint writes only what is new.
"""

from door.store.database import Database


def read(db: Database, game_id: int) -> str:
    # Bytes are asked for because SQLite's own decoding would raise on a damaged record.
    pieces = [
        *db.execute("SELECT CAST(record AS BLOB) FROM games WHERE id = ?", (game_id,)),
        *db.execute(
            "SELECT CAST(text AS BLOB) FROM moves WHERE game = ? ORDER BY position", (game_id,)
        ),
    ]
    return b"".join(piece for (piece,) in pieces).decode(errors="replace")


def moves_length(db: Database, game_id: int) -> int:
    """How many characters of moves are stored for a game in play."""
    last = db.execute(
        "SELECT position + length(text) FROM moves WHERE game = ? ORDER BY position DESC LIMIT 1",
        (game_id,),
    ).fetchone()
    return last[0] if last else 0


def append_moves(db: Database, game_id: int, position: int, moves: str) -> None:
    if moves:
        db.execute("INSERT INTO moves VALUES (?, ?, ?)", (game_id, position, moves))


def write_whole(db: Database, game_id: int, record: str) -> None:
    db.execute("UPDATE games SET record = ? WHERE id = ?", (record, game_id))
    db.execute("DELETE FROM moves WHERE game = ?", (game_id,))
