"""The sysop's announcements, and which of them each player has seen."""

from typing import NamedTuple

from ansi_art.glyphs import safe_text
from door.board.errors import RampdoorError
from door.board.names import printable
from door.store import players
from door.store.database import Database, mark_bulletins_stale
from door.store.players import PlayerRef

MAX_LENGTH = 280  # This much fits the frame in which a caller is shown it.
KEPT = 20
_DAY_SECONDS = 86_400
# A guest cannot be remembered, and sees an announcement at every call. So theirs go stale sooner.
_DAYS_FOR_PLAYERS, _DAYS_FOR_GUESTS = 30, 3


class Announcement(NamedTuple):
    id: int
    time: float
    text: str


def cleaned(text: str) -> str:
    text = " ".join(printable(text).split())
    if not safe_text(text).strip():
        raise RampdoorError("the announcement is empty")
    if len(text) > MAX_LENGTH:
        raise RampdoorError(
            f"an announcement may have {MAX_LENGTH} characters, and this has {len(text)}"
        )
    return text


def add(db: Database, text: str, now: float) -> None:
    db.execute("INSERT INTO announcements (time, text) VALUES (?, ?)", (now, text))
    db.execute("DELETE FROM announcements WHERE id <= last_insert_rowid() - ?", (KEPT,))
    mark_bulletins_stale(db)


def since(db: Database, time: float) -> list[Announcement]:
    rows = db.execute("SELECT id, time, text FROM announcements WHERE time >= ?", (time,))
    return sorted(map(Announcement._make, rows))


def unseen(db: Database, player: PlayerRef | None, now: float) -> list[Announcement]:
    """Oldest first."""
    if player is None:
        return since(db, now - _DAYS_FOR_GUESTS * _DAY_SECONDS)
    (last_seen,) = db.execute(
        "SELECT last_announcement FROM players WHERE id = ?", (players.find(db, player),)
    ).fetchone() or (0,)
    recent = since(db, now - _DAYS_FOR_PLAYERS * _DAY_SECONDS)
    return [announcement for announcement in recent if announcement.id > last_seen]


def mark_seen(db: Database, player: PlayerRef, announcement_id: int) -> None:
    db.execute(
        "UPDATE players SET last_announcement = max(last_announcement, ?) WHERE id = ?",
        (announcement_id, players.find(db, player)),
    )
