"""The daily challenge: its deal, beginning an attempt, and who may watch it."""

from enum import Enum, auto
from typing import NamedTuple

from door.store import attempts, calendar, games, players, records
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.chance import daily_seed


class Deal(NamedTuple):
    seed: str
    rules: int | None  # None means the newest, since nobody has played it yet.
    is_leagues: bool = False


class Beginning(Enum):
    BEGUN = auto()
    SPENT = auto()  # The player has had their attempt, perhaps on another node.
    DEAL_CHANGED = auto()  # Another deal has become the day's since this one was read.


class Attempt(Enum):
    OPEN = "open"
    WAITING = "waiting"  # It has been begun, and can be resumed.
    DONE = "done"


def is_in_league(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM league").fetchone())


def is_hub(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM league WHERE url = ''").fetchone())


def deal_for(db: Database, game: str, day: str) -> Deal:
    """The deal that somebody has begun, or else the league's, or else the board's own."""
    which = "WHERE day = ? AND game = ?"
    begun = db.execute(f"SELECT league_seed, rules FROM deals {which}", (day, game)).fetchone()
    dealt = db.execute(f"SELECT seed, rules FROM league_deals {which}", (day, game)).fetchone()
    seed, rules = begun or dealt or (None, None)
    if seed is None:
        (secret,) = db.execute("SELECT value FROM meta WHERE key = 'secret'").fetchone()
        seed = daily_seed(secret, game, day)
    return Deal(seed, rules, is_leagues=(seed, rules) == dealt)


def begin(
    db: Database, player: PlayerRef, call_number: int, snapshot: Snapshot, deal: Deal
) -> Beginning:
    """`deal` is the one that was read, with the version of the rules that the game has."""
    game, day = snapshot.game, snapshot.day
    if attempts.is_spent(db, players.find(db, player), game, day):
        return Beginning.SPENT
    current = deal_for(db, game, day)
    if current.seed != deal.seed or current.rules not in (None, deal.rules):
        return Beginning.DEAL_CHANGED
    league_seed = deal.seed if current.is_leagues else None
    db.execute(
        "INSERT OR IGNORE INTO deals VALUES (?, ?, ?, ?)", (day, game, deal.rules, league_seed)
    )
    games.write(db, player, call_number, snapshot)
    if current.is_leagues:
        db.execute(
            "INSERT INTO league_outbox SELECT id, NULL FROM games WHERE token = ?",
            (snapshot.token,),
        )
    return Beginning.BEGUN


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


def record_to_watch(db: Database, viewer: PlayerRef | None, game_id: int, today: str) -> str | None:
    """A finished game's record, or None if it would show a daily deal that is still in play."""
    row = db.execute("SELECT game, daily, day FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return ""
    game, daily, day = row
    if daily and not may_watch(db, viewer, game, day, today):
        return None
    return records.read(db, game_id)


def may_watch(db: Database, viewer: PlayerRef | None, game: str, day: str, today: str) -> bool:
    """While a day's deal is in play, only those who have completed it may watch its games."""
    if day <= calendar.last_closed_day(db, today):
        return True
    return attempts.is_completed(db, players.find(db, viewer) if viewer else None, game, day)
