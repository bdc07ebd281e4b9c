"""Starting the tables afresh. The players stay, and a backup keeps what goes."""

from contextlib import closing
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import create_folder
from door.features.backups.backup import access_for, back_up, unused_name
from door.store.dailies import is_in_league
from door.store.data_folder import DataFolder
from door.store.database import BACKUPS_NAME, Database, Store, mark_bulletins_stale

# A game in play goes on, and an attempt at a daily stays spent.
_CLEARING = (
    """UPDATE attempts SET completed = 0, deleted_game = g.id FROM games g
       WHERE g.daily AND g.finished IS NOT NULL
       AND (g.player, g.day, g.game) = (attempts.player, attempts.day, attempts.game)""",
    "UPDATE players SET streak = 0, streak_day = ''",
    "DELETE FROM games WHERE finished IS NOT NULL",
    "DELETE FROM bests",
    "DELETE FROM daily_counts",
    "DELETE FROM seasons WHERE closed IS NOT NULL",
)


def count_scores(db: Database) -> int:
    """Raise if they cannot be cleared."""
    if is_in_league(db):
        raise RampdoorError(
            "that would take this board's scores out of the league's tables too; "
            "open a season instead, or leave the league first"
        )
    return int(db.execute("SELECT count(finished) FROM games").fetchone()[0])


def clear_scores(folder: DataFolder, now: float) -> Path:
    """Return the backup that `restore` takes, to undo it."""
    create_folder(folder.path / BACKUPS_NAME)
    kept = unused_name(folder.path / BACKUPS_NAME, "before-clearing", now)
    # No game can end between the copy and the clearing.
    with folder.store.transaction(write=True) as db:
        count_scores(db)
        with closing(Store(folder.store.path)) as reader:
            back_up(reader, kept, access=access_for(reader.path))
        for statement in _CLEARING:
            db.execute(statement)
        mark_bulletins_stale(db)
    return kept
