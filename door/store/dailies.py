"""The daily challenge: its deal, beginning an attempt, and who may watch it."""

from enum import Enum
from typing import NamedTuple

from door.store import attempts, games, players, records, tables
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from door.store.tables import Score
from games.catalogue import GAMES
from games.chance import daily_seed
from games.spec import GameSpec


class Deal(NamedTuple):
    seed: str
    rules: int | None  # This is None until somebody has played it.


class Attempt(Enum):
    OPEN = "open"
    WAITING = "waiting"  # It has been begun, and can be resumed.
    DONE = "done"


def deal_for(db: Database, game: str, day: str) -> Deal:
    secret = db.execute("SELECT value FROM meta WHERE key = 'secret'").fetchone()[0]
    row = db.execute("SELECT rules FROM deals WHERE day = ? AND game = ?", (day, game)).fetchone()
    return Deal(daily_seed(secret, game, day), row[0] if row else None)


def begin(
    db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot, rules: int
) -> bool:
    """Return False if the player has had an attempt already, perhaps on another node."""
    if attempts.is_spent(db, players.find(db, player), snapshot.game, snapshot.day):
        return False
    db.execute("INSERT OR IGNORE INTO deals VALUES (?, ?, ?)", (snapshot.day, snapshot.game, rules))
    games.write(db, player, call_number, snapshot)
    return True


def todays_attempts(db: Database, player: PlayerRef, today: str) -> dict[str, Attempt]:
    player_id = players.find(db, player)
    found = {
        game: Attempt.DONE if attempts.is_spent(db, player_id, game, today) else Attempt.OPEN
        for game in GAMES
    }
    for (game,) in db.execute(
        "SELECT game FROM games WHERE player = ? AND finished IS NULL AND daily AND day = ?",
        (player_id, today),
    ):
        if game in found:
            found[game] = Attempt.WAITING
    return found


def leader(db: Database, spec: GameSpec, day: str) -> tuple[Score, str] | None:
    """The day's best score so far, and its record."""
    scores = tables.table(db, spec, tables.Period(day, ""), 1).scores
    return (scores[0], records.read(db, scores[0].id)) if scores else None


def record_to_watch(db: Database, viewer: PlayerRef | None, game_id: int, today: str) -> str | None:
    """A finished game's record, or None if it would show a daily deal that is still in play."""
    row = db.execute("SELECT game, daily, day FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return ""
    game, daily, day = row
    still_in_play = daily and is_in_play(db, game, day, today)
    viewer_id = players.find(db, viewer) if viewer else None
    if still_in_play and not attempts.is_completed(db, viewer_id, game, day):
        return None
    return records.read(db, game_id)


def is_in_play(db: Database, game: str, day: str, today: str) -> bool:
    """While a day's deal is in play, only those who have completed it may watch its games."""
    return day >= today or _suspended_by_anyone(db, game, day)


def _suspended_by_anyone(db: Database, game: str, day: str) -> bool:
    """A player who has a past day's deal suspended must not be able to study it as a guest."""
    unfinished = db.execute(
        "SELECT 1 FROM games WHERE finished IS NULL AND daily AND game = ? AND day = ?", (game, day)
    )
    return bool(unfinished.fetchone())
