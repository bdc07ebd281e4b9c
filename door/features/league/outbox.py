"""This board's games on the league's deals, from their end until the hub has counted them."""

from hashlib import sha256
from typing import NamedTuple

from door.features.league import limits
from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import Entry, Verdict
from door.features.tables.queries import MARK
from door.store import calendar, records
from door.store.database import Database

_REFUSALS_KEPT = 20
_GAMES = """FROM league_outbox o CROSS JOIN games g ON g.id = o.game_id
            CROSS JOIN players p ON p.id = g.player"""
_WAITING = f"{_GAMES} WHERE refusal IS NULL AND finished IS NOT NULL AND NOT p.banned"


class Refused(NamedTuple):
    player: str
    day: str
    game: str
    reason: str


def count_waiting(db: Database) -> int:
    return int(db.execute(f"SELECT count(*) {_WAITING}").fetchone()[0])


def refusals(db: Database) -> list[Refused]:
    """The newest comes first."""
    query = f"SELECT p.name, day, game, refusal {_GAMES} WHERE refusal NOT NULL ORDER BY g.id DESC"
    return [*map(Refused._make, db.execute(query))]


def next_entries(db: Database) -> list[Entry]:
    """As many of the oldest as fit in a request. One that never could is refused here."""
    rows = db.execute(
        f"""SELECT g.id, p.id, p.token, {MARK} || p.name, day, game, finished {_WAITING}
            ORDER BY o.game_id LIMIT ?""",
        (limits.GAMES_PER_REQUEST,),
    )
    entries, days, room = [], calendar.read(db), limits.RECORD_CHARACTERS_PER_PACKET
    for game_id, player_id, token, name, day, game, finished in rows.fetchall():
        player, record = sha256(f"{player_id} {token}".encode()), records.read(db, game_id)
        entry = Entry(game_id, player.hexdigest()[:16], name, day, game, record, overtime=False)
        try:
            # The hub would refuse the whole request for one entry that it could not read.
            entry = from_json(Entry, to_json(entry))
        except BadPacket as error:
            settle(db, [Verdict(game_id, f"it cannot be sent, because {error}")])
            continue
        if (room := room - len(record)) < 0:
            break
        overtime = finished > days.end_of(day) + limits.OVERTIME_SECONDS
        entries.append(entry._replace(overtime=overtime))
    return entries


def settle(db: Database, verdicts: list[Verdict]) -> None:
    for game_id, refusal in verdicts:
        if refusal:
            db.execute("UPDATE league_outbox SET refusal = ? WHERE game_id = ?", (refusal, game_id))
        else:
            db.execute("DELETE FROM league_outbox WHERE game_id = ?", (game_id,))
    db.execute(
        """DELETE FROM league_outbox WHERE game_id IN (SELECT game_id FROM league_outbox
           WHERE refusal NOT NULL ORDER BY game_id DESC LIMIT -1 OFFSET ?)""",
        (_REFUSALS_KEPT,),
    )
