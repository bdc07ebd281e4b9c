"""What a restore must not undo, carried from the store that it replaces into the backup's copy.

That store may be damaged, or in an earlier format, so each part is carried whole or not at all.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from door.board.names import BBS, TELNET
from door.features.league.hub import boards
from door.store import attempts, bests, calendar, dailies
from door.store.database import Database, Store, get_meta
from games.words import counted

_HAS_ACCOUNT = f"id IN (SELECT player FROM identities WHERE kind = '{TELNET}')"


def carry_over(replaced: Path, backup: Store, now: float) -> list[str]:
    """Return what was carried, in words such as "2 bans"."""
    carried = []
    with backup.transaction(write=False) as db:
        closed = calendar.read(db).last_closed(now)
    parts: list[tuple[Callable[[Database, Database], int], str]] = [
        (partial(_newcomers, closed), "newer player"),
        (partial(_attempts, closed), "daily attempt"),
        (_bans, "ban"),
        (_passwords, "new password"),
        (_forgotten_keys, "forgotten key"),
        (_boards, "changed league invitation"),
        (_own_secret, "new league secret"),
        (_strikes, "league strike"),
    ]
    for carry, noun in parts:
        with closing(sqlite3.connect(replaced)) as live, backup.transaction(write=True) as db:
            db.execute("SAVEPOINT part")
            try:
                if get_meta(live, "secret") == get_meta(db, "secret") and (n := carry(live, db)):
                    carried.append(counted(n, noun))
            except (sqlite3.DatabaseError, ValueError, TypeError):
                # Caught here, or the backup would be taken for the damaged one.
                db.execute("ROLLBACK TO part")
    return carried


def cautions(replaced: Path, backup: Store) -> list[str]:
    """What a sysop would not expect to lose by this restore."""
    if not (replaced.is_file() and replaced.stat().st_size):
        return []
    with backup.transaction(write=False) as db:
        secret, is_in_league = get_meta(db, "secret"), dailies.is_in_league(db)
    try:
        with closing(sqlite3.connect(replaced)) as live:
            if get_meta(live, "secret") != secret:
                return ["It is not a backup of the store that is there now."]
            has_leagues = live.execute("PRAGMA user_version").fetchone()[0] > 1
            was_in_league = has_leagues and dailies.is_in_league(live)
    except (sqlite3.DatabaseError, ValueError):
        return ["The store cannot be read, so later bans, passwords and dailies may be lost."]
    if was_in_league == is_in_league:
        return []
    change = (
        "takes the board out of its league" if was_in_league else "puts the board back in a league"
    )
    return [f"Restoring it {change}."]


def _same_players(
    live: Database, db: Database, which: str, *values: object
) -> Iterator[tuple[int, int]]:
    """These live players' IDs in the backup and in the live store, unless it knows them later."""
    for old_id, token, live_id, last_call in live.execute(
        f"""WITH chosen AS (SELECT id, token, last_call FROM players WHERE {which})
            SELECT id, token, id, last_call FROM chosen UNION ALL
            SELECT old_id, old_token, id, last_call FROM merged_players
            JOIN chosen ON id = player""",
        values,
    ).fetchall():
        query = "SELECT 1 FROM players WHERE id = ? AND token = ? AND last_call <= ?"
        if db.execute(query, (old_id, token, last_call)).fetchone():
            yield old_id, live_id


def _newcomers(closed: str, live: Database, db: Database) -> int:
    """Those whom the backup lacks, if starting afresh would lift a ban or give a second attempt."""
    count, (newest,) = 0, db.execute("SELECT coalesce(max(id), 0) FROM players").fetchone()
    names = "SELECT kind, board, key, number FROM identities WHERE"
    known = f"{names} (kind, board, key, number) = (?, ?, ?, ?)"
    for (player,) in live.execute(
        """SELECT id FROM players WHERE id > ?
           AND (banned = 1 OR id IN (SELECT player FROM attempts WHERE day > ?))""",
        (newest, closed),
    ).fetchall():
        theirs = live.execute(f"{names} player = ?", (player,)).fetchall()
        if not all(db.execute(known, each).fetchone() for each in theirs):
            count += _copy(live, db, "players", "id = ?", player)
            _copy(live, db, "identities", "player = ?", player)
            attempts.update_streak(db, player)
    return count


def _attempts(closed: str, live: Database, db: Database) -> int:
    """An open daily cannot be played again, so it keeps its game, finished or not."""
    count = 0
    which = "daily AND player = ? AND game = ? AND day = ?"
    has_one = "id IN (SELECT player FROM attempts WHERE day > ?)"
    for player, live_id in _same_players(live, db, has_one, closed):
        # A later handle, or somebody who has been merged into them, is no new caller.
        _copy(live, db, "identities", "player = ? AND kind = ?", live_id, BBS, player=player)
        query = "SELECT game, day, completed FROM attempts WHERE player = ? AND day > ?"
        for game, day, completed in live.execute(query, (live_id, closed)).fetchall():
            attempt = player, game, day
            if db.execute(f"SELECT 1 FROM games WHERE {which} AND finished", attempt).fetchone():
                continue
            count += 1
            db.execute(f"DELETE FROM games WHERE {which}", attempt)
            attempts.begin(db, *attempt)
            if completed:
                attempts.complete(db, *attempt)
            _copy(live, db, "deals", "game = ? AND day = ?", game, day)
            theirs = live.execute(f"SELECT id FROM games WHERE {which}", (live_id, game, day))
            for (game_id,) in theirs:
                _copy_daily(live, db, game_id, player)
    return count


def _copy_daily(live: Database, db: Database, game_id: int, player: int) -> None:
    if not _copy(live, db, "games", "id = ?", game_id, player=player):
        return
    _copy(live, db, "moves", "game = ?", game_id)
    _copy(live, db, "exclusions", "game_id = ?", game_id)
    if db.execute("SELECT finished FROM games WHERE id = ?", (game_id,)).fetchone()[0]:
        bests.enter_game(db, game_id)
    # The hub may have it already, and then gives the same verdict again.
    if dailies.is_in_league(db) and not bests.is_withdrawn(db, game_id):
        db.execute(
            """INSERT INTO league_outbox SELECT id, NULL FROM games JOIN deals USING (day, game)
               WHERE id = ? AND league_seed IS NOT NULL""",
            (game_id,),
        )


def _copy(
    live: Database, db: Database, table: str, which: str, *values: object, **changes: object
) -> int:
    found = live.execute(f"SELECT * FROM {table} WHERE {which}", values)
    columns = [column[0] for column in found.description]
    rows = [dict(zip(columns, row, strict=True)) | changes for row in found]
    marks = ", ".join(f":{column}" for column in columns)
    insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    return db.executemany(insert, rows).rowcount


def _bans(live: Database, db: Database) -> int:
    return sum(
        db.execute("UPDATE players SET banned = 1 WHERE id = ? AND banned != 1", (player,)).rowcount
        for player, _ in _same_players(live, db, "banned = 1")
    )


def _passwords(live: Database, db: Database) -> int:
    count, theirs = 0, f"player = ? AND kind = '{TELNET}'"
    query = f"SELECT key, password FROM identities WHERE {theirs}"
    for player, live_id in _same_players(live, db, _HAS_ACCOUNT):
        now = dict(live.execute(query, (live_id,)))
        for key, then in db.execute(query, (player,)).fetchall():
            # The account may have been renamed since.
            if (password := now.get(key) or next(iter(now.values()))) != then:
                update = f"UPDATE identities SET password = ? WHERE {theirs} AND key = ?"
                count += db.execute(update, (password, player, key)).rowcount
    return count


def _forgotten_keys(live: Database, db: Database) -> int:
    query = "SELECT fingerprint FROM ssh_keys WHERE player = ?"
    return sum(
        db.execute("DELETE FROM ssh_keys WHERE fingerprint = ?", key).rowcount
        for player, live_id in _same_players(live, db, _HAS_ACCOUNT)
        for key in set(db.execute(query, (player,))) - set(live.execute(query, (live_id,)))
    )


def _own_secret(live: Database, db: Database) -> int:
    """A member's, if it has joined again with a new invitation."""
    update = """UPDATE league SET secret = ?1, url = ?2
                WHERE tag = ?3 AND url != '' AND (secret, url) != (?1, ?2) AND last_heard <= ?4"""
    rows = live.execute("SELECT secret, url, tag, last_heard FROM league WHERE url != ''")
    return db.executemany(update, rows.fetchall()).rowcount


def _is_same_hub(live: Database, db: Database) -> bool:
    query = "SELECT secret FROM league WHERE url = ''"
    secret = db.execute(query).fetchone()
    return bool(secret and secret == live.execute(query).fetchone())


def _boards(live: Database, db: Database) -> int:
    """Expulsions and new secrets, also of a board that was first invited after the backup."""
    if not _is_same_hub(live, db):
        return 0
    count = 0
    for tag, secret, serial, expelled, last_heard in live.execute(
        "SELECT tag, secret, serial, expelled, last_heard FROM league_boards WHERE secret != ''"
    ):
        board = boards.find(db, tag) or boards.Board(0, tag, boards.first_secret(db, tag))
        is_changed = (board.secret, board.expelled) != (secret, expelled)
        if is_changed and board.secret and board.last_heard <= last_heard:
            count += 1
            board = _board(db, tag)
            db.execute(
                "UPDATE league_boards SET secret = ?, serial = ?, expelled = 0 WHERE id = ?",
                (secret, serial, board.id),
            )
            if expelled:
                boards.expel(db, board)
    return count


def _board(db: Database, tag: str) -> boards.Board:
    """One that the backup lacks is added. The hub has lost all its games, so none is late."""
    db.execute(
        "INSERT OR IGNORE INTO league_boards (tag, secret, owed_from) VALUES (?, ?, '1970-01-01')",
        (tag, boards.first_secret(db, tag)),
    )
    board = boards.find(db, tag)
    assert board
    return board


def _strikes(live: Database, db: Database) -> int:
    """What the backup lacks is added as struck, since its board will send it again."""
    if not _is_same_hub(live, db):
        return 0
    count, who = 0, "b.tag, b.secret, p.key, p.name"
    for row in live.execute(
        f"SELECT {who} FROM league_players p JOIN league_boards b ON b.id = p.board WHERE p.struck"
    ):
        count += _strike(db, "league_players", _league_player(db, *row))
    for *row, day, game, score, reach, record in live.execute(
        f"""SELECT {who}, day, game, score, reach, record FROM {boards.GAMES_AND_BOARDS}
            LEFT JOIN league_game_records ON game_id = g.id WHERE g.struck"""
    ):
        which = _league_player(db, *row), day, game
        db.execute(
            """INSERT OR IGNORE INTO league_games (player, day, game, score, reach)
               VALUES (?, ?, ?, ?, ?)""",
            (*which, score, reach),
        )
        query = "SELECT id FROM league_games WHERE (player, day, game) = (?, ?, ?)"
        (game_id,) = db.execute(query, which).fetchone()
        db.execute("INSERT OR IGNORE INTO league_game_records VALUES (?, ?)", (game_id, record))
        count += _strike(db, "league_games", game_id)
    return count


def _league_player(db: Database, tag: str, secret: str, key: str, name: str) -> int:
    board = _board(db, tag) if secret else boards.own_board(db)
    insert = "INSERT OR IGNORE INTO league_players (board, key, name) VALUES (?, ?, ?)"
    db.execute(insert, (board.id, key, name))
    query = "SELECT id FROM league_players WHERE board = ? AND key = ?"
    return int(db.execute(query, (board.id, key)).fetchone()[0])


def _strike(db: Database, table: str, row_id: int) -> bool:
    if db.execute(f"SELECT 1 FROM {table} WHERE id = ? AND struck", (row_id,)).fetchone():
        return False
    boards.set_struck(db, boards.Target(table, [row_id], ""), True)
    return True
