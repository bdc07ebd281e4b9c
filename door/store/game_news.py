"""Notes what is news about a game as it finishes.

Each note belongs to its game and holds no name, so it follows a rename, a merge, a ban or a
deletion by itself.
"""

from door.store.bests import ALL_TIME
from door.store.database import Database

RECORD, FEAT, STREAK = "record", "feat", "streak"
# The limit is for each kind, so that a busy day's feats cannot push a record out.
KEPT_OF_EACH_KIND = 60
_FIRST_MILESTONES, _LATER_MILESTONES_EVERY = (3, 7, 14, 30), 50


def note_game(db: Database, game_id: int, feats: str) -> None:
    """Call this once the game has been entered in the tables. `feats` has one on each line."""
    player, daily, day, finished, relaxed = db.execute(
        "SELECT player, daily, day, finished, relaxed FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    for feat in [] if relaxed else feats.splitlines():
        _note_feat(db, game_id, finished, feat)
    if daily:
        streak, streak_day = db.execute(
            "SELECT streak, streak_day FROM players WHERE id = ?", (player,)
        ).fetchone()
        if streak_day == day and _is_milestone(streak) and not _has_streak_note(db, player, day):
            _add(db, game_id, STREAK, finished, number=streak)


def note_record(db: Database, game_id: int) -> None:
    """Call this before the game is entered in the tables, while they still hold the old record."""
    game, score, finished, has_own_table = db.execute(
        "SELECT game, score, finished, daily OR relaxed FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    old_id, old_score = db.execute(
        """SELECT game_id, score FROM bests b CROSS JOIN players p ON p.id = b.player
           WHERE period = ? AND game = ? AND NOT banned ORDER BY score DESC, finished LIMIT 1""",
        (ALL_TIME, game),
    ).fetchone() or (0, 0)
    if score > old_score and not has_own_table:
        _add(db, game_id, RECORD, finished, number=old_id)


def _is_milestone(days: int) -> bool:
    return days in _FIRST_MILESTONES or days % _LATER_MILESTONES_EVERY == 0


def _has_streak_note(db: Database, player_id: int, day: str) -> bool:
    """A player's second daily of the day leaves their streak as it was."""
    notes = db.execute(
        """SELECT 1 FROM game_news n CROSS JOIN games g ON g.id = n.game_id
           WHERE n.kind = ? AND g.player = ? AND g.day = ?""",
        (STREAK, player_id, day),
    )
    return bool(notes.fetchone())


def _note_feat(db: Database, game_id: int, finished: float, feat: str) -> None:
    """The same feat by the same player is news only once a day."""
    notes = db.execute(
        """SELECT 1 FROM games this CROSS JOIN game_news n CROSS JOIN games g ON g.id = n.game_id
           WHERE this.id = ? AND n.text = ? AND (g.player, g.game, g.daily, g.date)
           = (this.player, this.game, this.daily, this.date)""",
        (game_id, feat),
    )
    if not notes.fetchone():
        _add(db, game_id, FEAT, finished, text=feat)


def _add(
    db: Database, game_id: int, kind: str, time: float, *, number: int = 0, text: str = ""
) -> None:
    db.execute(
        "INSERT INTO game_news (game_id, kind, time, number, text) VALUES (?, ?, ?, ?, ?)",
        (game_id, kind, time, number, text),
    )
    db.execute(
        """DELETE FROM game_news WHERE id IN
           (SELECT id FROM game_news WHERE kind = ? ORDER BY time DESC LIMIT -1 OFFSET ?)""",
        (kind, KEPT_OF_EACH_KIND),
    )
