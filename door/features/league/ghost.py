"""Who leads the league's daily, as far as this board knows."""

from typing import NamedTuple

from door.features.league.replays import as_score, record_of
from door.features.league.view import read_view
from door.features.tables.queries import MARK
from door.store import dailies, records
from door.store.database import Database
from games.record import DamagedRecord, Record


class Leader(NamedTuple):
    name: str
    score: int
    record: str


def league_leader(db: Database, game: str, day: str, now: float) -> Leader | None:
    """None means that the board's own leader must do."""
    deal, view = dailies.deal_for(db, game, day), read_view(db, now)
    if view is None or not deal.is_leagues:
        return None
    for table in view.open_tables():
        if (table.day, table.game) == (day, game) and table.places:
            best = as_score(table, table.places[0])
            text = record_of(db, best)
            try:
                record = Record.from_text(text)
            except DamagedRecord:
                return None
            if (record.game, record.seed, record.rules) == (game, deal.seed, deal.rules):
                leader = Leader(best.name, best.score, text)
                return _unsent_above(db, game, day, best.score) or leader
    return None


def _unsent_above(db: Database, game: str, day: str, score: int) -> Leader | None:
    row = db.execute(
        f"""SELECT {MARK} || p.name, g.score, g.id FROM league_outbox o
            CROSS JOIN games g ON g.id = o.game_id CROSS JOIN players p ON p.id = g.player
            WHERE refusal IS NULL AND finished IS NOT NULL AND NOT (p.banned OR g.relaxed)
            AND game = ? AND day = ? AND g.score > ? ORDER BY g.score DESC LIMIT 1""",
        (game, day, score),
    ).fetchone()
    return Leader(row[0], row[1], records.read(db, row[2])) if row else None
