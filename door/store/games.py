"""Games in play, suspended and finished.

Only one call may write to a game: its owner, which is the player's newest call. Calls are
numbered by the time at which they began, so a newer call has a higher number.
"""

from datetime import date
from typing import NamedTuple

from door.store import attempts, bests, players, records, saves
from door.store.database import Database, mark_bulletins_stale
from door.store.players import PlayerRef
from door.store.refusals import Reason, WriteRefused
from games.chance import daily_seed
from games.protocol import Start


class Snapshot(NamedTuple):
    """One game at one moment. Writing it twice is the same as writing it once."""

    token: str  # The call makes this up, so that a game can begin while the store is locked.
    game: str
    daily: bool
    day: str
    record: str
    score: int = 0
    reach: int = 0
    finished: float | None = None
    # A game in play may leave out of `record` this many characters of moves, already stored.
    characters_left_out: int = 0


class PlayStatus(NamedTuple):
    """What decides whether, and how, a player may start a game today."""

    plays_today: int = 0
    # This is None until today's attempt has begun, and 0 if the sysop has deleted its game.
    daily_score: int | None = None
    saved: Start | None = None


def write(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> int:
    """Store a game, and return how many characters of moves its next snapshot may leave out."""
    row = db.execute(
        "SELECT id, owner, finished FROM games WHERE token = ?", (snapshot.token,)
    ).fetchone()
    if row is None and snapshot.characters_left_out:
        players.find_or_add(db, player)  # This raises if the game went with its player.
        return 0
    game_id, owner, finished = row or (_add(db, player, call_number, snapshot), call_number, None)
    if owner != call_number:
        raise WriteRefused(Reason.NEWER_CALL)
    if finished is not None:
        return 0
    if snapshot.finished is None:
        return _write_checkpoint(db, game_id, snapshot)
    finished_on = date.fromtimestamp(snapshot.finished).isoformat()
    db.execute(
        "UPDATE games SET finished = ?, date = ?, score = ?, reach = ? WHERE id = ?",
        (snapshot.finished, finished_on, snapshot.score, snapshot.reach, game_id),
    )
    records.write_whole(db, game_id, snapshot.record)
    bests.enter_game(db, game_id)
    if snapshot.daily:
        (player_id,) = db.execute("SELECT player FROM games WHERE id = ?", (game_id,)).fetchone()
        attempts.set_completed(db, player_id, snapshot.game, snapshot.day, True)
        attempts.update_streak(db, player_id)
    mark_bulletins_stale(db)
    return 0


def _add(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> int:
    player_id = players.find_or_add(db, player)
    if players.is_banned(db, player_id):
        raise WriteRefused(Reason.BANNED)
    if snapshot.daily:
        attempts.begin(db, player_id, snapshot.game, snapshot.day)
    game_id = db.execute(
        """INSERT INTO games (token, player, game, daily, day, owner, score, reach, record)
           VALUES (?, ?, ?, ?, ?, ?, 0, 0, '')""",
        (snapshot.token, player_id, snapshot.game, snapshot.daily, snapshot.day, call_number),
    ).lastrowid
    assert game_id is not None
    return game_id


def _write_checkpoint(db: Database, game_id: int, snapshot: Snapshot) -> int:
    heading, line_end, moves = snapshot.record.partition("\n")
    stored = records.moves_length(db, game_id)
    overlap = stored - snapshot.characters_left_out
    if not 0 <= overlap <= len(moves):
        # Either this snapshot is older than what is stored, or the store has lost earlier moves,
        # as when a backup is restored. The answer tells the call what to send next time.
        return stored
    db.execute(
        "UPDATE games SET score = ?, reach = ?, record = ? WHERE id = ?",
        (snapshot.score, snapshot.reach, heading + line_end, game_id),
    )
    records.append_moves(db, game_id, stored, moves[overlap:])
    return snapshot.characters_left_out + len(moves)


def begin_daily(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> bool:
    """Return False if the player has had an attempt already, perhaps on another node."""
    if play_status(db, player, snapshot.game, snapshot.day).daily_score is not None:
        return False
    write(db, player, call_number, snapshot)
    return True


def seed_for(db: Database, game: str, day: str) -> str:
    secret = db.execute("SELECT value FROM meta WHERE key = 'secret'").fetchone()[0]
    return daily_seed(secret, game, day)


def claim_unfinished(
    db: Database, player: PlayerRef, call_number: int
) -> list[tuple[Snapshot, bool]]:
    """The player's unfinished games, and for each whether this call now owns it."""
    values = {"player": players.find(db, player), "call": call_number}
    db.execute(
        """UPDATE games SET owner = :call
           WHERE player = :player AND finished IS NULL AND owner < :call""",
        values,
    )
    rows = db.execute(
        """SELECT id, token, game, daily, day, score, reach, owner FROM games
           WHERE player = :player AND finished IS NULL""",
        values,
    ).fetchall()
    return [
        (
            Snapshot(token, game, daily, day, records.read(db, game_id), score, reach),
            owner == call_number,
        )
        for game_id, token, game, daily, day, score, reach, owner in rows
    ]


def play_status(db: Database, player: PlayerRef, game: str, day: str) -> PlayStatus:
    player_id = players.find(db, player)
    plays, daily_score = db.execute(
        """SELECT total(NOT daily), max(CASE WHEN daily THEN score END) FROM games
           WHERE player = ? AND game = ? AND day = ?""",
        (player_id, game, day),
    ).fetchone()
    if daily_score is None and attempts.is_spent(db, player_id, game, day):
        daily_score = 0
    return PlayStatus(int(plays), daily_score, saves.get_save(db, player, game))


def set_initials(db: Database, token: str, initials: str) -> None:
    db.execute("UPDATE games SET initials = ? WHERE token = ?", (initials, token))
    mark_bulletins_stale(db)


def record_to_watch(db: Database, viewer: PlayerRef | None, game_id: int, today: str) -> str | None:
    """A finished game's record, or None if it would show a daily deal that is still in play."""
    row = db.execute("SELECT game, daily, day FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return ""
    game, daily, day = row
    still_in_play = daily and (day >= today or _suspended_by_anyone(db, game, day))
    viewer_id = players.find(db, viewer) if viewer else None
    if still_in_play and not attempts.is_completed(db, viewer_id, game, day):
        return None
    return records.read(db, game_id)


def _suspended_by_anyone(db: Database, game: str, day: str) -> bool:
    """A player who has a past day's deal suspended must not be able to study it as a guest."""
    unfinished = db.execute(
        "SELECT 1 FROM games WHERE finished IS NULL AND daily AND game = ? AND day = ?",
        (game, day),
    )
    return bool(unfinished.fetchone())
