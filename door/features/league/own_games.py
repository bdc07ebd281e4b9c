"""Who a caller is in the league, and which of their dailies are not in its tables."""

from typing import NamedTuple

from door.board.names import clean_name
from door.features.league import limits
from door.features.league.view import Link, View
from door.features.tables.queries import MARK
from door.store import players
from door.store.calendar import days_after
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES


class OwnGames(NamedTuple):
    name: str | None = None  # This is [TAG]name. A guest has none.
    notes: tuple[str, ...] = ()  # The newest comes first. They hold the hub's words.


def read_own_games(db: Database, player: PlayerRef | None, view: View) -> OwnGames:
    if player is None or (player_id := players.find(db, player)) is None:
        return OwnGames()
    query = f"SELECT {MARK} || p.name FROM players p WHERE id = ?"
    (name,) = db.execute(query, (player_id,)).fetchone()
    notes = [] if view.link is Link.EXPELLED else _notes(db, player_id, view.today)
    return OwnGames(f"[{view.tag}]{clean_name(name)}", tuple(notes))


def _notes(db: Database, player_id: int, today: str) -> list[str]:
    notes = []
    for game, day, refusal in db.execute(
        """SELECT game, day, refusal FROM league_outbox o CROSS JOIN games g ON g.id = o.game_id
           WHERE player = ? AND finished IS NOT NULL AND (refusal IS NULL OR day >= ?)
           ORDER BY g.id DESC""",
        (player_id, days_after(today, -limits.LATE_DAYS - 1)),
    ):
        if game in GAMES:
            daily = f"Your {GAMES[game].title} daily{'' if day == today else f' of {day}'}"
            fate = f"was refused: {refusal}" if refusal else "is waiting to be sent"
            notes.append(f"{daily} {fate}.")
    local = db.execute(
        """SELECT game FROM attempts JOIN deals USING (day, game)
           WHERE player = ? AND day = ? AND league_seed IS NULL""",
        (player_id, today),
    )
    return [
        f"Your {GAMES[game].title} daily was on a local deal, so it counts only here."
        for (game,) in local
        if game in GAMES
    ] + notes
