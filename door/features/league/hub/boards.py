"""A hub's boards, the deals that it gives them, and what its sysop may do to their scores."""

import hmac
import re
import secrets
from typing import NamedTuple

from door.board.errors import RampdoorError
from door.board.names import clean_name
from door.features.league import limits, membership
from door.features.league.packets import Deal, KnownPlayer
from door.store.calendar import days_after
from door.store.database import Database
from games.catalogue import GAMES
from games.chance import daily_seed

DEFAULT_HUB_TAG = "HUB"
# For queries on a game `g`, its player `p` and their board `b`.
GAMES_AND_BOARDS = """league_games g CROSS JOIN league_players p ON p.id = g.player
                      CROSS JOIN league_boards b ON b.id = p.board"""
FULL_NAME = "'[' || b.tag || ']' || p.name"
PERSON = "coalesce(p.merged_into, p.id)"


class Board(NamedTuple):
    id: int
    tag: str
    secret: str
    serial: int = 0
    last_heard: float = 0
    waiting: int = 0
    expelled: bool = False
    mark: int = 0
    owed_from: str = ""

    def owing_from(self, day: str) -> "Board":
        """Whatever would have been in time on that day stays so, until the board has caught up."""
        first = days_after(day, -limits.LATE_DAYS)
        return self._replace(owed_from=min(self.owed_from or first, first))

    def __repr__(self) -> str:
        return f"Board({self.tag})"  # The secret must not reach a log by accident.


def every_board(db: Database) -> list[Board]:
    return [*map(Board._make, db.execute("SELECT * FROM league_boards ORDER BY tag"))]


def find(db: Database, tag: str) -> Board | None:
    row = db.execute("SELECT * FROM league_boards WHERE tag = ?", (tag,)).fetchone()
    return Board(*row) if row else None


def own_board(db: Database) -> Board:
    return Board(*db.execute("SELECT * FROM league_boards WHERE secret = ''").fetchone())


def become_hub(db: Database, tag: str) -> None:
    membership.begin(db, tag, "", secrets.token_hex(32))
    db.execute("INSERT INTO league_boards (tag, secret) VALUES (?, '')", (tag,))


def rename_hub(db: Database, tag: str) -> None:
    if (board := find(db, tag)) and board.secret:
        if board.last_heard:
            raise RampdoorError(f"{tag} is another board's tag")
        db.execute("DELETE FROM league_boards WHERE id = ?", (board.id,))
    db.execute("UPDATE league_boards SET tag = ? WHERE secret = ''", (tag,))
    db.execute("UPDATE league SET tag = ?", (tag,))


def close_league(db: Database, now: float) -> None:
    derived = "points", "totals", "dailies"
    for table in ("game_records", "games", "players", "refusals", "boards", *derived):
        db.execute(f"DELETE FROM league_{table}")
    membership.end(db, now)


def invite(db: Database, tag: str, *, new_secret: bool) -> str:
    """Return the board's secret. Inviting it again gives the same one, unless it was expelled."""
    board = find(db, tag)
    if board and not board.secret:
        raise RampdoorError(f"{tag} is the hub's own tag; choose another, or give --hub-tag")
    if board and not (board.expelled or new_secret):
        return board.secret
    active = sum(not each.expelled for each in every_board(db))
    if (board is None or board.expelled) and active >= limits.BOARDS:
        raise RampdoorError(f"a league can have up to {limits.BOARDS} boards")
    secret = secrets.token_hex(16) if board or new_secret else first_secret(db, tag)
    db.execute(
        """INSERT INTO league_boards (tag, secret) VALUES (?, ?)
           ON CONFLICT (tag) DO UPDATE SET secret = excluded.secret, serial = 0, expelled = 0""",
        (tag, secret),
    )
    return secret


def first_secret(db: Database, tag: str) -> str:
    """From this, a restored hub knows a board that it invited after its backup was made."""
    return hmac.digest(_hubs_secret(db).encode(), f"board {tag}".encode(), "sha256").hex()[:32]


def _hubs_secret(db: Database) -> str:
    return str(db.execute("SELECT secret FROM league").fetchone()[0])


def known_players(db: Database, board: Board) -> list[KnownPlayer]:
    query = "SELECT key, name FROM league_players WHERE board = ? ORDER BY id DESC LIMIT ?"
    return [*map(KnownPlayer._make, db.execute(query, (board.id, limits.PLAYERS_PER_ANSWER)))]


def expel(db: Database, board: Board) -> None:
    """Its scores stay out of the tables even if its tag is invited again."""
    db.execute("UPDATE league_boards SET expelled = 1, waiting = 0 WHERE id = ?", (board.id,))
    theirs = "player IN (SELECT id FROM league_players WHERE board = ?)"
    db.execute(f"UPDATE league_games SET struck = 1 WHERE {theirs}", (board.id,))
    mark_stale(db, theirs, board.id)


class Target(NamedTuple):
    """Something that the hub's sysop can strike from the tables."""

    table: str
    ids: list[int]
    description: str


def choose_target(db: Database, typed: str) -> Target:
    if re.fullmatch("[0-9]{1,18}", typed):
        for name, game, day, score in db.execute(
            f"""SELECT {FULL_NAME}, game, day, score FROM {GAMES_AND_BOARDS} WHERE g.id = ?""",
            (int(typed),),
        ):
            return Target("league_games", [int(typed)], f"{name}'s {score} at {game} on {day}")
        raise RampdoorError(f"the league has no game {typed}; see rampdoor league scores")
    tag, _, name = typed.strip().removeprefix("[").partition("]")
    rows = db.execute(
        """SELECT p.id, name FROM league_players p JOIN league_boards b ON b.id = p.board
           WHERE tag = ?""",
        (clean_name(tag).upper(),),
    )
    found = [row for row in rows if row[1].casefold() == clean_name(name).casefold()]
    if not found:
        raise RampdoorError(f"the league has no player {typed!r}; write one as '[TAG]name'")
    return Target("league_players", [row[0] for row in found], f"[{tag.upper()}]{found[0][1]}")


def set_struck(db: Database, target: Target, struck: bool) -> None:
    """Nothing is deleted, so a game that is sent again is still known, and stays out."""
    for each in target.ids:
        db.execute(f"UPDATE {target.table} SET struck = ? WHERE id = ?", (struck, each))
        mark_stale(db, "id = ?" if target.table == "league_games" else "player = ?", each)


def mark_stale(db: Database, which_games: str, *values: object) -> None:
    """It commits with the change, so a crash cannot leave old points looking current."""
    dailies = f"SELECT DISTINCT day, game, NULL FROM league_games WHERE {which_games}"
    db.execute(f"REPLACE INTO league_dailies {dailies}", values)


def open_day(db: Database, day: str) -> None:
    """A day's seeds are worked out only when it opens, and are never sent early."""
    for game in list(GAMES)[: limits.DEALS]:
        deal(db, day, game, GAMES[game].rules.RULES_VERSION)


def deal(db: Database, day: str, game: str, rules: int) -> None:
    """The day keeps these rules even if the hub is upgraded before it ends."""
    row = day, game, seed_of(db, day, game), rules
    if len(deals_of(db, day)) < limits.DEALS:  # The hub's games may change in the course of a day.
        db.execute("INSERT OR IGNORE INTO league_deals VALUES (?, ?, ?, ?)", row)


def seed_of(db: Database, day: str, game: str) -> str:
    """It comes from a secret, so a hub that is restored from a backup deals the same again."""
    return daily_seed(_hubs_secret(db), game, day)


def deals_of(db: Database, day: str) -> list[Deal]:
    rows = db.execute("SELECT game, seed, rules FROM league_deals WHERE day = ?", (day,))
    return [*map(Deal._make, rows)]
