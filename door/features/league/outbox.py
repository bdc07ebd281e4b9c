"""What this board has yet to tell the hub: its games, its players, and games that have gone.

All of it is found by comparing the store with what the hub last heard, so no command needs to know
of the league. If the two ends fall out of step, `retell` forgets what the hub heard.
"""

import secrets
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from door.board.names import clean_name
from door.features.league import limits, membership
from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import (
    Changes,
    Entry,
    KnownPlayer,
    Player,
    Request,
    Verdict,
    Withdrawal,
)
from door.features.tables.queries import MARK
from door.store import calendar, records
from door.store.calendar import days_after
from door.store.database import Database

_REFUSALS_KEPT = 20
# Each answer sets the league's midnight afresh, which moves it by the answer's delay.
_DRIFT_SECONDS = 3 * limits.EXCHANGE_SECONDS
GAMES_AND_PLAYERS = """league_outbox o CROSS JOIN games g ON g.id = o.game_id
                       CROSS JOIN players p ON p.id = g.player"""
IS_WAITING = "refusal IS NULL AND finished IS NOT NULL"
_GONE = "FROM league_sent WHERE game_id IS NULL AND NOT withdrawn"


class Refused(NamedTuple):
    player: str
    day: str
    game: str
    reason: str


def count_waiting(db: Database) -> int:
    return int(
        db.execute(f"SELECT count(*) FROM {GAMES_AND_PLAYERS} WHERE {IS_WAITING}").fetchone()[0]
    )


def has_news(db: Database) -> bool:
    return bool(count_waiting(db)) or has_changes(db)


def has_changes(db: Database) -> bool:
    return bool(db.execute(f"SELECT 1 {_GONE}").fetchone()) or any(_changed_players(db))


def refusals(db: Database) -> list[Refused]:
    """The newest comes first."""
    rows = db.execute(
        f"""SELECT p.name, day, game, refusal FROM {GAMES_AND_PLAYERS}
            WHERE refusal NOT NULL ORDER BY g.id DESC"""
    )
    return [*map(Refused._make, rows)]


def player_key(player_id: int, token: int) -> str:
    """It outlasts a rename, and tells the hub nothing."""
    return sha256(f"{player_id} {token}".encode()).hexdigest()[:16]


def next_request(db: Database) -> Request:
    """Commit this before sending it, since the hub may act on it and its answer be lost."""
    _note_finished_games(db)
    changes = next_changes(db)
    # A game may count only once the hub has heard of a merge or a withdrawal.
    is_full = limits.CHANGES_PER_REQUEST in (len(changes.players), len(changes.withdrawn))
    entries = [] if is_full else _next_entries(db)
    follows = db.execute("SELECT answered_mark, sent_mark FROM league").fetchone()
    db.execute("UPDATE league SET sent_mark = ?", (mark := new_mark(),))
    waiting = count_waiting(db) - len(entries)
    return Request(entries, waiting, membership.records_held(db), changes, mark, *follows)


def new_mark() -> int:
    return secrets.randbits(52) + 1


def _note_finished_games(db: Database) -> None:
    waiting = f"FROM {GAMES_AND_PLAYERS} WHERE {IS_WAITING}"
    db.execute(
        f"""INSERT OR IGNORE INTO league_sent (game_id, player, token, day, game, score)
            SELECT g.id, p.id, p.token, day, game, score {waiting}"""
    )
    db.execute(
        f"INSERT OR IGNORE INTO league_roster (player, token) SELECT p.id, p.token {waiting}"
    )


def _next_entries(db: Database) -> list[Entry]:
    """As many as fit in a request. One that never could is refused here."""
    # The newest day goes first, so that no backlog holds up today's table.
    rows = db.execute(
        f"""SELECT g.id, s.player, s.token, {MARK} || p.name, g.day, g.game, finished, counted
            FROM {GAMES_AND_PLAYERS} CROSS JOIN league_sent s ON s.game_id = g.id WHERE {IS_WAITING}
            ORDER BY g.day DESC, g.id LIMIT ?""",
        (limits.GAMES_PER_REQUEST,),
    )
    entries, days, room = [], calendar.read(db), limits.RECORD_CHARACTERS_PER_PACKET
    if days.league_day:
        # A board that has just joined may hold its own day open for longer than the league does.
        days = days._replace(held_day="", held_until=0)
    for game_id, player_id, token, name, day, game, finished, counted in rows.fetchall():
        player, record = player_key(player_id, token), records.read(db, game_id)
        entry = Entry(game_id, player, name, day, game, record, overtime=False)
        try:
            # The hub would refuse the whole request for one entry that it could not read.
            entry = from_json(Entry, to_json(entry))
        except BadPacket as error:
            settle(db, [Verdict(game_id, f"it cannot be sent, because {error}")])
            db.execute("DELETE FROM league_sent WHERE game_id = ? AND NOT counted", (game_id,))
            continue
        if (room := room - len(record)) < 0:
            break
        overtime = not counted and finished > days.closes_at(day) + _DRIFT_SECONDS
        entries.append(entry._replace(overtime=overtime))
    return entries


def settle(db: Database, verdicts: list[Verdict]) -> None:
    for game_id, refusal in verdicts:
        if refusal:
            db.execute("UPDATE league_outbox SET refusal = ? WHERE game_id = ?", (refusal, game_id))
        else:
            db.execute("DELETE FROM league_outbox WHERE game_id = ?", (game_id,))
            db.execute("UPDATE league_sent SET counted = 1 WHERE game_id = ?", (game_id,))
    db.execute(
        """DELETE FROM league_outbox WHERE game_id IN (SELECT game_id FROM league_outbox
           WHERE refusal NOT NULL ORDER BY game_id DESC LIMIT -1 OFFSET ?)""",
        (_REFUSALS_KEPT,),
    )


def next_changes(db: Database) -> Changes:
    _drop_second_attempts(db)
    _find_lost_players(db)
    changed = [*_changed_players(db)][: limits.CHANGES_PER_REQUEST]
    # Until the hub answers, there is no knowing what it holds of them.
    db.executemany("UPDATE league_roster SET told = '' WHERE id = ?", [(p.id,) for p in changed])
    gone = db.execute(
        f"SELECT id, player, token, day, game, score {_GONE} LIMIT ?",
        (limits.CHANGES_PER_REQUEST,),
    )
    withdrawn = [
        Withdrawal(row_id, player_key(player_id, token), day, game, score)
        for row_id, player_id, token, day, game, score in gone
    ]
    return Changes(changed, withdrawn)


def note_told(db: Database, changes: Changes) -> None:
    for player in changes.players:
        db.execute("UPDATE league_roster SET told = ? WHERE id = ?", (_told(player), player.id))
    for game in changes.withdrawn:
        db.execute("UPDATE league_sent SET withdrawn = 1 WHERE id = ?", (game.id,))


def _told(player: Player) -> str:
    return f"{player.merged_into} {player.hidden:d} {player.name}"


def _changed_players(db: Database) -> Iterator[Player]:
    rows = db.execute(
        f"""SELECT r.id, r.player, r.token, lost_key, told, p.id, p.token, {MARK} || p.name, banned
            FROM league_roster r
            LEFT JOIN merged_players m ON (old_id, old_token) = (r.player, r.token)
            LEFT JOIN players p ON p.id = coalesce(m.player, r.player)
                AND (m.player NOT NULL OR p.token = r.token)
            WHERE r.player"""
    )
    for row_id, old_id, old_token, lost_key, told, now_id, token, name, banned in rows.fetchall():
        key = lost_key or player_key(old_id, old_token)
        present_key = player_key(now_id, token) if now_id else key
        merged_into = "" if present_key == key else present_key
        player = Player(
            row_id, key, clean_name(name or ""), bool(banned) or not now_id, merged_into
        )
        if _told(player) != told:
            yield player


def _drop_second_attempts(db: Database) -> None:
    """Of a merged player's attempts at a daily, the league keeps the one that this board does."""
    unplaced = db.execute(
        """SELECT g.id FROM games g CROSS JOIN league_sent s ON s.game_id = g.id
           WHERE g.player IN (SELECT player FROM merged_players) AND NOT EXISTS (
               SELECT 1 FROM bests b
               WHERE (b.player, period, b.game, b.game_id) = (g.player, g.day, g.game, g.id))"""
    ).fetchall()
    db.executemany("DELETE FROM league_outbox WHERE game_id = ?", unplaced)
    db.executemany("UPDATE league_sent SET game_id = NULL WHERE game_id = ?", unplaced)


def _find_lost_players(db: Database) -> None:
    """A player who is newer than a restored backup comes back with their name, and a new key."""
    namesake = f"SELECT p.id, p.token FROM players p WHERE {MARK} || p.name = lost_name"
    db.execute(
        f"""UPDATE league_roster SET (player, token) = ({namesake})
            WHERE player = 0 AND EXISTS ({namesake})"""
    )
    db.execute(
        """INSERT OR IGNORE INTO league_roster (player, token)
           SELECT player, token FROM league_roster WHERE player AND lost_key != '' AND told = ''"""
    )


def retell(db: Database, known: list[KnownPlayer], today: str) -> None:
    """One end has lost something, so everything that the hub should hold is to be sent again."""
    db.execute("UPDATE league_roster SET told = ''")
    db.execute("UPDATE league_sent SET withdrawn = 0 WHERE withdrawn")
    db.execute(
        """REPLACE INTO league_outbox SELECT game_id, NULL FROM league_sent
           WHERE game_id NOT NULL AND day >= CASE WHEN counted THEN ? ELSE ? END""",
        (days_after(today, -limits.RECORD_DAYS), days_after(today, -limits.LATE_DAYS)),
    )
    everybody = db.execute(
        """SELECT id, token FROM players UNION SELECT old_id, old_token FROM merged_players
           UNION SELECT player, token FROM league_roster"""
    )
    ours = {player_key(*row): row for row in everybody}
    lost = {key for (key,) in db.execute("SELECT lost_key FROM league_roster")}
    db.executemany(
        """INSERT OR IGNORE INTO league_roster (player, token, lost_key, lost_name)
           VALUES (?, ?, ?, ?)""",
        [
            (*ours[key], "", "") if key in ours else (0, 0, key, name)
            for key, name in known
            if key not in lost
        ],
    )
