"""Games in play, suspended and finished.

A game belongs to its player's newest call. Calls are numbered by the time at which they began, so
a newer call has a higher number.

A real-time game is stored only every few seconds, so its caller has seen more than the store has.
A newer call must not take those moves back. So the call that is playing holds a short lease, under
which it may store its last moves even after losing the game, and the newer call waits for them.
"""

from typing import NamedTuple

from door.board.log import log
from door.store import attempts, bests, calendar, game_news, players, records, saves
from door.store.database import Database, Reason, WriteRefused, mark_bulletins_stale
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.protocol import QUIT, Start
from games.record import Playback, Record

LEASE_SECONDS = 5  # Longer than the time between a running game's checkpoints.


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
    playing_at: float | None = None  # The time now, if the game's clock is going.
    feats: str = ""  # A finished game tells these in the news, one on each line.
    began: float | None = None  # Earlier releases did not say.


class Written(NamedTuple):
    characters_stored: int = 0  # The game's next snapshot may leave out this much of its moves.
    taken_over: bool = False  # A newer call is waiting, so stop the game and store it once more.
    was_ended: bool = False  # The store has ended the game as if quit, so this was not taken.


class Unfinished(NamedTuple):
    snapshot: Snapshot
    is_ours: bool
    is_leased: bool  # An older call may still add to it, so ask again in a moment.


class PlayStatus(NamedTuple):
    """What decides whether, and how, a player may start a game today."""

    plays_today: int = 0
    # None until today's attempt has begun, and 0 if the sysop has deleted its game.
    daily_score: int | None = None
    saved: Start | None = None
    has_unfinished: bool = False  # An ordinary game is waiting, or in play on another call.


def write(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> Written:
    row = db.execute(
        "SELECT id, owner, playing_call, playing_until, finished FROM games WHERE token = ?",
        (snapshot.token,),
    ).fetchone()
    if row is None and snapshot.characters_left_out:
        players.find_or_add(db, player)  # Raises if the game went with its player.
        return Written()
    row = row or (_add(db, player, call_number, snapshot), call_number, None, None, None)
    game_id, owner, playing_call, playing_until, finished = row
    if call_number not in (owner, playing_call):
        raise WriteRefused(Reason.NEWER_CALL)
    if finished is not None:
        return _after_the_end(db, game_id, snapshot)
    if snapshot.finished is not None:
        return _finish(db, game_id, snapshot, snapshot.finished)
    # A call that has lost the game may use up its lease, but may not renew it.
    lease = playing_call, playing_until
    if snapshot.playing_at is None:
        lease = None, None
    elif call_number == owner:
        lease = call_number, snapshot.playing_at + LEASE_SECONDS
    stored = _write_checkpoint(db, game_id, snapshot, lease)
    return Written(stored, taken_over=call_number != owner)


def _finish(db: Database, game_id: int, snapshot: Snapshot, finished: float) -> Written:
    if snapshot.daily and finished > (closes_at := calendar.read(db).closes_at(snapshot.day)):
        if snapshot.began:  # The call's calendar was out of date.
            end_as_quit(db, game_id, closes_at)
            return _after_the_end(db, game_id, snapshot)
        bests.withdraw_daily(db, game_id)  # An earlier release let it be played, so it is kept.
    completed = snapshot.daily and not snapshot.record.endswith(f":{QUIT} ")
    _write_finished(db, game_id, snapshot, finished, completed=completed)
    return Written()


def _after_the_end(db: Database, game_id: int, snapshot: Snapshot) -> Written:
    (score,) = db.execute("SELECT score FROM games WHERE id = ?", (game_id,)).fetchone()
    return Written(was_ended=snapshot.finished is None or snapshot.score != score)


def _add(db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot) -> int:
    player_id = players.find_or_add(db, player)
    if players.is_banned(db, player_id):
        raise WriteRefused(Reason.BANNED)
    if snapshot.daily:
        attempts.begin(db, player_id, snapshot.game, snapshot.day)
    game_id = db.execute(
        """INSERT INTO games (token, player, game, daily, day, began, owner, score, reach, record)
           VALUES (:token, :player, :game, :daily, :day, :began, :call, 0, 0, '')""",
        snapshot._asdict() | {"player": player_id, "call": call_number},
    ).lastrowid
    assert game_id is not None
    if snapshot.began and snapshot.finished is None and not snapshot.daily:
        # A call looks before it begins a game, but cannot while the store is locked.
        end_all_but_newest(db, player_id, snapshot.began)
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


def _write_finished(
    db: Database, game_id: int, snapshot: Snapshot, finished: float, *, completed: bool
) -> None:
    finished_on = calendar.day_at(db, finished)
    db.execute(
        "UPDATE games SET finished = ?, date = ?, score = ?, reach = ?, relaxed = ? WHERE id = ?",
        (finished, finished_on, snapshot.score, snapshot.reach, snapshot.relaxed, game_id),
    )
    records.write_whole(db, game_id, snapshot.record)
    game_news.note_record(db, game_id)
    if not snapshot.daily:
        bests.exclude_if_begun_earlier(db, game_id)
    bests.enter_game(db, game_id)
    if completed:
        (player_id,) = db.execute("SELECT player FROM games WHERE id = ?", (game_id,)).fetchone()
        attempts.complete(db, player_id, snapshot.game, snapshot.day)
    game_news.note_game(db, game_id, snapshot.feats)
    mark_bulletins_stale(db)


def _read(db: Database, game_id: int) -> Snapshot:
    token, game, daily, day, score, reach, relaxed, began = db.execute(
        "SELECT token, game, daily, day, score, reach, relaxed, began FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    record = records.read(db, game_id)
    return Snapshot(token, game, daily, day, record, score, reach, relaxed=relaxed, began=began)


def end_as_quit(db: Database, game_id: int, moment: float) -> None:
    """End an unfinished game where it stands. One that cannot be replayed keeps its score."""
    snapshot = _read(db, game_id)
    try:
        recorder = Playback(Record.from_text(snapshot.record)).finish()
        if not recorder.game.over:
            recorder.play(QUIT)
        snapshot = snapshot._replace(
            record=recorder.record().to_text(),
            score=recorder.game.score,
            reach=recorder.game.reach,
            relaxed=recorder.relaxed,
        )
    except Exception as error:  # Not even a game whose rules crash may keep its day open.
        log.warning(
            "Game %d cannot be replayed, so it ends with its stored score: %s", game_id, error
        )
    _write_finished(db, game_id, snapshot, moment, completed=False)


def give_up(db: Database, token: str, now: float) -> None:
    unfinished = db.execute("SELECT id FROM games WHERE token = ? AND finished IS NULL", (token,))
    for (game_id,) in unfinished.fetchall():
        end_as_quit(db, game_id, now)


def end_all_but_newest(db: Database, player_id: int, now: float) -> None:
    """A player has at most one unfinished ordinary game of each kind."""
    surplus = db.execute(
        """WITH theirs AS (SELECT id, game FROM games INDEXED BY games_unfinished
                           WHERE player = ? AND finished IS NULL AND NOT daily)
           SELECT id, game FROM theirs
           WHERE id NOT IN (SELECT max(id) FROM theirs GROUP BY game)""",
        (player_id,),
    )
    for game_id, game in surplus.fetchall():
        if GAMES.installed(game):
            end_as_quit(db, game_id, now)


def merge_attempts(db: Database, source_id: int, target_id: int, now: float) -> None:
    """One person has one attempt. Call this before their games are moved."""
    for game_id in attempts.merge(db, source_id, target_id):
        bests.withdraw_daily(db, game_id)
        (token,) = db.execute("SELECT token FROM games WHERE id = ?", (game_id,)).fetchone()
        give_up(db, token, now)


def is_leased(db: Database, game_id: int, now: float) -> bool:
    (until,) = db.execute("SELECT playing_until FROM games WHERE id = ?", (game_id,)).fetchone()
    return bool(until and now <= until <= now + 2 * LEASE_SECONDS)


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
        f"SELECT id, owner = :call, playing_call IS NOT NULL FROM games WHERE {theirs}", values
    )
    return [
        Unfinished(_read(db, game_id), bool(is_ours), bool(is_ours and is_playing))
        for game_id, is_ours, is_playing in rows.fetchall()
    ]


def play_status(db: Database, player: PlayerRef, game: str, day: str) -> PlayStatus:
    player_id = players.find(db, player)
    plays, daily_score = db.execute(
        """SELECT total(NOT daily), max(CASE WHEN daily AND id NOT IN
               (SELECT game_id FROM exclusions WHERE game_id = games.id) THEN score END) FROM games
           WHERE player = ? AND game = ? AND day = ?""",
        (player_id, game, day),
    ).fetchone()
    if daily_score is None and attempts.is_spent(db, player_id, game, day):
        daily_score = 0
    save = saves.get_save(db, player, game)
    unfinished = db.execute(
        """SELECT 1 FROM games INDEXED BY games_unfinished
           WHERE player = ? AND finished IS NULL AND game = ? AND NOT daily""",
        (player_id, game),
    ).fetchone()
    return PlayStatus(int(plays), daily_score, save.start if save else None, bool(unfinished))


def set_initials(db: Database, token: str, initials: str) -> None:
    db.execute("UPDATE games SET initials = ? WHERE token = ?", (initials, token))
    mark_bulletins_stale(db)
