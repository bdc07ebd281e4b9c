"""The sysop's announcements, and which of them each player has seen."""

from typing import NamedTuple

from ansi_art.glyphs import safe_text, whole_text
from door.board.errors import RampdoorError
from door.store import players
from door.store.database import Database, mark_bulletins_stale
from door.store.players import PlayerRef

MAX_LENGTH = 280
_MAX_LETTERS = 700  # Once it is spelt in CP437, no more would fit on a page of the news.
KEPT = 20
_DAY_SECONDS = 86_400
# A guest cannot be remembered, and sees an announcement at every call. So theirs go stale sooner.
_DAYS_FOR_PLAYERS, _DAYS_FOR_GUESTS = 30, 3


class Announcement(NamedTuple):
    id: int
    time: float
    text: str


def cleaned(typed: str) -> str:
    """The text to store, on one line. Raise if it cannot be shown."""
    if any("\ud800" <= character <= "\udfff" for character in typed):
        raise RampdoorError("the announcement is not in this system's character set; check LANG")
    text = " ".join(whole_text(" ".join(typed.split())).split())
    letters = safe_text(text).strip()
    if not letters:
        raise RampdoorError("the announcement is empty")
    if len(text) > MAX_LENGTH:
        raise RampdoorError(
            f"an announcement may have {MAX_LENGTH} characters, and this has {len(text)}"
        )
    if len(letters) > _MAX_LETTERS:
        raise RampdoorError(
            f"spelt in Latin letters, an announcement may have {_MAX_LETTERS} characters,"
            f" and this has {len(letters)}"
        )
    return text


def add(db: Database, text: str, now: float) -> None:
    db.execute("INSERT INTO announcements (time, text) VALUES (?, ?)", (now, cleaned(text)))
    db.execute(
        """DELETE FROM announcements
           WHERE id NOT IN (SELECT id FROM announcements ORDER BY id DESC LIMIT ?)""",
        (KEPT,),
    )
    mark_bulletins_stale(db)


def reword(db: Database, announcement_id: int, text: str) -> None:
    """It keeps its date, and nobody who has had it is given it again."""
    found = find(db, announcement_id)
    db.execute("UPDATE announcements SET text = ? WHERE id = ?", (cleaned(text), found.id))
    mark_bulletins_stale(db)


def withdraw(db: Database, announcement_id: int) -> None:
    db.execute("DELETE FROM announcements WHERE id = ?", (find(db, announcement_id).id,))
    mark_bulletins_stale(db)


def find(db: Database, announcement_id: int) -> Announcement:
    for announcement in kept(db):
        if announcement.id == announcement_id:
            return announcement
    raise RampdoorError(f"there is no announcement {announcement_id}")


def kept(db: Database) -> list[Announcement]:
    """Oldest first."""
    return since(db, 0)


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
