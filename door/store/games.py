"""Games in play, suspended and finished, and Rampcube's saves."""

import json
from datetime import date
from typing import NamedTuple

from door.names import Identity
from door.store import bests, players
from door.store.database import Database, mark_bulletins_stale
from games.chance import daily_seed
from games.protocol import Start


class Snapshot(NamedTuple):
    """The whole state of one game. Writing it twice is the same as writing it once."""

    token: str  # made by the call, so that a game can begin while the store is locked
    game: str
    daily: bool
    day: str
    record: str
    score: int = 0
    reach: int = 0
    finished: float | None = None


class PlayStatus(NamedTuple):
    """What bears on a player's starting a game today."""

    plays_today: int = 0
    daily_score: int | None = None  # None until today's attempt has begun
    saved: Start | None = None


def write(db: Database, identity: Identity, call: int, snapshot: Snapshot) -> bool:
    """Store a game. False means that this call no longer owns it."""
    finished_on = date.fromtimestamp(snapshot.finished).isoformat() if snapshot.finished else None
    state = (
        snapshot.finished,
        finished_on,
        snapshot.score,
        snapshot.reach,
        snapshot.record,
        snapshot.token,
        call,
    )
    changed = db.execute(
        """UPDATE games SET finished = ?, date = ?, score = ?, reach = ?, record = ?
           WHERE token = ? AND owner = ? AND finished IS NULL""",
        state,
    ).rowcount
    if not changed:
        changed = db.execute(
            """INSERT OR IGNORE INTO games
                   (finished, date, score, reach, record, token, owner, game, daily, day, player)
               SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, id FROM players WHERE id = ? AND NOT banned""",
            (
                *state,
                snapshot.game,
                snapshot.daily,
                snapshot.day,
                players.find_or_add(db, identity),
            ),
        ).rowcount
    if changed and snapshot.finished:
        bests.count(db, snapshot.token)
        mark_bulletins_stale(db)
    ours = "SELECT 1 FROM games WHERE token = ? AND owner = ?"
    return bool(changed or db.execute(ours, (snapshot.token, call)).fetchone())


def begin_daily(db: Database, identity: Identity, call: int, snapshot: Snapshot) -> bool:
    """False if there has been an attempt already, perhaps on another node."""
    untried = play_status(db, identity, snapshot.game, snapshot.day).daily_score is None
    return untried and write(db, identity, call, snapshot)


def seed_for(db: Database, game: str, day: str) -> str:
    secret = db.execute("SELECT value FROM meta WHERE key = 'secret'").fetchone()[0]
    return daily_seed(secret, game, day)


def claim_unfinished(db: Database, identity: Identity, call: int) -> list[tuple[Snapshot, bool]]:
    """The player's unfinished games, and for each whether this call now owns it."""
    unfinished = {"player": players.find(db, identity), "call": call}
    db.execute(
        """UPDATE games SET owner = :call
           WHERE player = :player AND finished IS NULL AND owner < :call""",
        unfinished,
    )
    rows = db.execute(
        """SELECT token, game, daily, day, record, score, reach, owner = :call FROM games
           WHERE player = :player AND finished IS NULL""",
        unfinished,
    )
    return [(Snapshot(*row[:-1]), bool(row[-1])) for row in rows]


def play_status(db: Database, identity: Identity, game: str, day: str) -> PlayStatus:
    player = players.find(db, identity)
    plays, daily_score = db.execute(
        """SELECT total(NOT daily), max(CASE WHEN daily THEN score END) FROM games
           WHERE player = ? AND game = ? AND day = ?""",
        (player, game, day),
    ).fetchone()
    save = db.execute(
        "SELECT start FROM saves WHERE player = ? AND game = ?", (player, game)
    ).fetchone()
    return PlayStatus(int(plays), daily_score, json.loads(save[0]) if save else None)


def set_save(db: Database, identity: Identity, game: str, start: Start | None) -> None:
    player = players.find(db, identity)
    db.execute("DELETE FROM saves WHERE player = ? AND game = ?", (player, game))
    if start and player:
        db.execute("INSERT INTO saves VALUES (?, ?, ?)", (player, game, json.dumps(start)))


def set_initials(db: Database, token: str, initials: str) -> None:
    db.execute("UPDATE games SET initials = ? WHERE token = ?", (initials, token))
    mark_bulletins_stale(db)


def record_to_watch(
    db: Database, identity: Identity | None, game_id: int, today: str
) -> str | None:
    """A finished game's record, unless it would show the viewer a daily deal still to be played."""
    row = db.execute(
        "SELECT game, daily, day, record FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return ""
    game, daily, day, record = row
    if daily:
        attempt = db.execute(
            "SELECT finished FROM games WHERE player = ? AND game = ? AND day = ? AND daily",
            (identity and players.find(db, identity), game, day),
        ).fetchone()
        finished_it = attempt and attempt[0] is not None
        if not finished_it and (day >= today or _still_in_play(db, game, day)):
            return None
    return str(record)


def _still_in_play(db: Database, game: str, day: str) -> bool:
    """Whoever has a past deal suspended could otherwise study it as a guest."""
    unfinished = db.execute(
        """SELECT 1 FROM games INDEXED BY games_unfinished
           WHERE finished IS NULL AND daily AND game = ? AND day = ?""",
        (game, day),
    )
    return bool(unfinished.fetchone())
