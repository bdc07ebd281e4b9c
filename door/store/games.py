"""Games in play, suspended and finished.

A game belongs to its player's newest call. Calls are numbered by the time at which they began, so
a newer call has a higher number.

A real-time game is stored only every few seconds, so its caller has seen more than the store has.
A newer call must not take those moves back. So the call that is playing holds a short lease, under
which it may store its last moves even after losing the game, and the newer call waits for them.
"""

from typing import NamedTuple

from door.store import attempts, bests, calendar, game_news, players, records, saves
from door.store.database import Database, Reason, WriteRefused, mark_bulletins_stale
from door.store.players import PlayerRef
from games.protocol import QUIT, Start

LEASE_SECONDS = 5  # This is longer than the time between a running game's checkpoints.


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
    relaxed: bool = False
    playing_at: float | None = None  # This is the time now, if the game's clock is going.
    feats: str = ""  # A finished game tells these in the news, one on each line.


class Written(NamedTuple):
    characters_stored: int = 0  # The game's next snapshot may leave out this much of its moves.
    taken_over: bool = False  # A newer call is waiting, so stop the game and store it once more.


class Unfinished(NamedTuple):
    snapshot: Snapshot
    is_ours: bool
    is_leased: bool  # An older call may still add to it, so ask again in a moment.


class PlayStatus(NamedTuple):
    """What decides whether, and how, a player may start a game today."""

    plays_today: int = 0
    # This is None until today's attempt has begun, and 0 if the sysop has deleted its game.
    daily_score: int | None = None
    saved: Start | None = None


def write(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> Written:
    row = db.execute(
        "SELECT id, owner, playing_call, playing_until, finished FROM games WHERE token = ?",
        (snapshot.token,),
    ).fetchone()
    if row is None and snapshot.characters_left_out:
        players.find_or_add(db, player)  # This raises if the game went with its player.
        return Written()
    row = row or (_add(db, player, call_number, snapshot), call_number, None, None, None)
    game_id, owner, playing_call, playing_until, finished = row
    if call_number not in (owner, playing_call):
        raise WriteRefused(Reason.NEWER_CALL)
    if finished is not None:
        return Written()
    if snapshot.finished is not None:
        _write_finished(db, game_id, snapshot, snapshot.finished)
        return Written()
    # A call that has lost the game may use up its lease, but may not renew it.
    lease = playing_call, playing_until
    if snapshot.playing_at is None:
        lease = None, None
    elif call_number == owner:
        lease = call_number, snapshot.playing_at + LEASE_SECONDS
    stored = _write_checkpoint(db, game_id, snapshot, lease)
    return Written(stored, taken_over=call_number != owner)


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


def _write_checkpoint(
    db: Database, game_id: int, snapshot: Snapshot, lease: tuple[int | None, float | None]
) -> int:
    set_lease = "UPDATE games SET playing_call = ?, playing_until = ?"
    heading, line_end, moves = snapshot.record.partition("\n")
    stored = records.moves_length(db, game_id)
    overlap = stored - snapshot.characters_left_out
    if not 0 <= overlap <= len(moves):
        # Either this snapshot is older than what is stored, or the store has lost earlier moves,
        # as when a backup is restored. The answer tells the call what to send next time.
        db.execute(f"{set_lease} WHERE id = ?", (*lease, game_id))
        return stored
    # One statement does both, since a crowd makes hundreds of checkpoints a second.
    db.execute(
        f"{set_lease}, score = ?, reach = ?, relaxed = ?, record = ? WHERE id = ?",
        (*lease, snapshot.score, snapshot.reach, snapshot.relaxed, heading + line_end, game_id),
    )
    records.append_moves(db, game_id, stored, moves[overlap:])
    return snapshot.characters_left_out + len(moves)


def _write_finished(db: Database, game_id: int, snapshot: Snapshot, finished: float) -> None:
    finished_on = calendar.day_at(db, finished)
    db.execute(
        "UPDATE games SET finished = ?, date = ?, score = ?, reach = ?, relaxed = ? WHERE id = ?",
        (finished, finished_on, snapshot.score, snapshot.reach, snapshot.relaxed, game_id),
    )
    records.write_whole(db, game_id, snapshot.record)
    game_news.note_record(db, game_id)
    bests.enter_game(db, game_id)
    if snapshot.daily and not snapshot.record.endswith(f":{QUIT} "):
        (player_id,) = db.execute("SELECT player FROM games WHERE id = ?", (game_id,)).fetchone()
        attempts.set_completed(db, player_id, snapshot.game, snapshot.day, True)
        attempts.update_streak(db, player_id)
    game_news.note_game(db, game_id, snapshot.feats)
    mark_bulletins_stale(db)


def claim_unfinished(
    db: Database, player: PlayerRef, call_number: int, now: float
) -> list[Unfinished]:
    values = {"player": players.find(db, player), "call": call_number, "now": now}
    theirs = "player = :player AND finished IS NULL"
    db.execute(f"UPDATE games SET owner = :call WHERE {theirs} AND owner < :call", values)
    # A lease that has run out was held by a call that was killed. One that lasts too long was
    # taken under another clock.
    db.execute(
        f"""UPDATE games SET playing_call = NULL, playing_until = NULL
            WHERE {theirs} AND owner = :call AND (playing_call = :call
            OR playing_until NOT BETWEEN :now AND :now + {2 * LEASE_SECONDS})""",
        values,
    )
    rows = db.execute(
        f"""SELECT id, token, game, daily, day, score, reach, relaxed, owner = :call,
            owner = :call AND playing_call IS NOT NULL FROM games WHERE {theirs}""",
        values,
    )
    found = []
    for (
        game_id,
        token,
        game,
        daily,
        day,
        score,
        reach,
        relaxed,
        is_ours,
        is_leased,
    ) in rows.fetchall():
        record = records.read(db, game_id)
        snapshot = Snapshot(token, game, daily, day, record, score, reach, relaxed=relaxed)
        found.append(Unfinished(snapshot, bool(is_ours), bool(is_leased)))
    return found


def play_status(db: Database, player: PlayerRef, game: str, day: str) -> PlayStatus:
    player_id = players.find(db, player)
    plays, daily_score = db.execute(
        """SELECT total(NOT daily), max(CASE WHEN daily THEN score END) FROM games
           WHERE player = ? AND game = ? AND day = ?""",
        (player_id, game, day),
    ).fetchone()
    if daily_score is None and attempts.is_spent(db, player_id, game, day):
        daily_score = 0
    save = saves.get_save(db, player, game)
    return PlayStatus(int(plays), daily_score, save.start if save else None)


def set_initials(db: Database, token: str, initials: str) -> None:
    db.execute("UPDATE games SET initials = ? WHERE token = ?", (initials, token))
    mark_bulletins_stale(db)
