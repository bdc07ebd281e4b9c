"""Decides whether one game counts, and enters it if it does."""

from door.board.names import clean_name
from door.features.league import limits
from door.features.league.checking import NotCounted
from door.features.league.hub.boards import GAMES_AND_BOARDS, Board, note_change
from door.features.league.hub.dealing import deals_of
from door.features.league.packets import Entry
from door.store.calendar import days_after
from door.store.database import Database
from games.record import Recorder

_REFUSALS_KEPT = 20  # This is for each board.


def is_counted_already(db: Database, board: Board, entry: Entry) -> bool:
    """A game that is sent twice gets the same verdict. Any other is a second attempt."""
    row = db.execute(
        """SELECT p.struck, g.struck, g.id, r.record FROM league_players p
           LEFT JOIN league_games g ON (g.player, g.day, g.game) = (p.id, ?, ?)
           LEFT JOIN league_game_records r ON r.game_id = g.id WHERE board = ? AND key = ?""",
        (entry.day, entry.game, board.id, entry.player),
    ).fetchone()
    player_is_struck, game_is_struck, game_id, record = row or (False, False, None, None)
    if player_is_struck or game_is_struck:
        what = "player" if player_is_struck else "score"
        raise NotCounted(f"the hub's sysop has struck this {what} from the league")
    if game_id and record not in (None, entry.record):
        raise NotCounted("only a player's first attempt counts")
    return bool(game_id)


def deal_to_check(db: Database, entry: Entry, today: str) -> tuple[str, int]:
    """The seed and the rules that the game must have been played with."""
    if entry.day < days_after(today, -limits.LATE_DAYS):
        raise NotCounted(f"it came more than {limits.LATE_DAYS} days after its day had ended")
    if entry.overtime:
        raise NotCounted("it was finished after its day had ended")
    for deal in deals_of(db, entry.day) if entry.day <= today else ():
        if deal.game == entry.game:
            return deal.seed, deal.rules
    raise NotCounted("the league has not dealt that game for that day")


def count_games(db: Database, board: Board, day: str) -> int:
    query = f"SELECT count(*) FROM {GAMES_AND_BOARDS} WHERE day = ? AND b.id = ?"
    return int(db.execute(query, (day, board.id)).fetchone()[0])


def enter(db: Database, board: Board, entry: Entry, recorder: Recorder) -> None:
    """The score is the one that the replay gave. A board is never asked for it."""
    db.execute(
        """INSERT INTO league_players (board, key, name) VALUES (?, ?, ?)
           ON CONFLICT (board, key) DO UPDATE SET name = excluded.name""",
        (board.id, entry.player, clean_name(entry.name)),
    )
    game_id = db.execute(
        """INSERT INTO league_games (player, day, game, score, reach)
           SELECT id, ?, ?, ?, ? FROM league_players WHERE board = ? AND key = ?""",
        (entry.day, entry.game, recorder.game.score, recorder.game.reach, board.id, entry.player),
    ).lastrowid
    db.execute("INSERT INTO league_game_records VALUES (?, ?)", (game_id, entry.record))
    note_change(db)


def note_refusal(db: Database, board: Board, entry: Entry, reason: str) -> None:
    db.execute(
        "REPLACE INTO league_refusals VALUES (NULL, ?, ?, ?, ?, ?)",
        (board.id, clean_name(entry.name), entry.day, entry.game, reason),
    )
    db.execute(
        """DELETE FROM league_refusals WHERE id IN
           (SELECT id FROM league_refusals WHERE board = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (board.id, _REFUSALS_KEPT),
    )


def forget_old_records(db: Database, today: str) -> None:
    """Their scores stay. Only a few go at a time, to keep the transaction short."""
    db.execute(
        """DELETE FROM league_game_records WHERE game_id IN (
               SELECT id FROM league_games WHERE day < ?
               AND id IN (SELECT game_id FROM league_game_records ORDER BY game_id LIMIT 200))""",
        (days_after(today, -limits.RECORD_DAYS),),
    )
