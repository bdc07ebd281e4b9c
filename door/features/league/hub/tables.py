"""The league's tables and standings, from the games that the hub has counted.

A change marks the dailies that it touches as stale. Only those are worked out again, and the
month's totals move by the difference, so one game costs the same on any day of the month.
A new game below the leaders is entered directly.
"""

from door.features.champions.standing import PLACE_POINTS, PLAYING_POINTS
from door.features.league.hub.boards import FULL_NAME, GAMES_AND_BOARDS, PERSON, mark_stale
from door.features.league.packets import DayTable, Place, StandingRow
from door.features.tables.queries import ranked
from door.store.database import Database

_DAILY = "day = ? AND game = ?"
_IS_SHOWN = "NOT (g.struck OR p.struck OR hidden)"

_Entry = tuple[int, int, int]  # An entrant, which is a player or a board; its game; the score.


def count_new_game(db: Database, game_id: int) -> None:
    if not _enter_below_leaders(db, game_id):
        mark_stale(db, "id = ?", game_id)


def _enter_below_leaders(db: Database, game_id: int) -> bool:
    """Return whether it changes nobody else's points, as most games in a large league do not."""
    found = db.execute(
        f"""SELECT day, game, {PERSON}, p.board, score FROM {GAMES_AND_BOARDS}
            JOIN league_dailies USING (day, game)
            WHERE g.id = ? AND score > 0 AND players IS NOT NULL AND {_IS_SHOWN}""",
        (game_id,),
    ).fetchone()
    if found is None:
        return False
    day, game, player, board, score = found
    bests = _scores_of_boards(db, day, game)
    if sum(best > score for best in bests.values()) < len(PLACE_POINTS):
        return False
    enter = f"REPLACE INTO league_points VALUES (?, ?, ?, ?, ?, {PLAYING_POINTS}, 0)"
    db.execute(enter, (day, game, False, player, game_id))
    _add_to_total(db, (day[:7], False, player), PLAYING_POINTS, 1, 0)
    if score > bests.get(board, 0):
        db.execute(enter, (day, game, True, board, game_id))
    if board not in bests:
        _add_to_total(db, (day[:7], True, board), PLAYING_POINTS, 1, 0)
    db.execute(f"UPDATE league_dailies SET players = players + 1 WHERE {_DAILY}", (day, game))
    return True


def _scores_of_boards(db: Database, day: str, game: str) -> dict[int, int]:
    query = """SELECT entrant, score FROM league_points e JOIN league_games g ON g.id = game_id
               WHERE e.day = ? AND e.game = ? AND is_board = 1"""
    return dict(db.execute(query, (day, game)))


def redo_stale_daily(db: Database) -> bool:
    """Return whether there was one."""
    daily = db.execute("SELECT day, game FROM league_dailies WHERE players IS NULL").fetchone()
    if daily is None:
        return False
    games = _counted_games(db, *daily)
    # A board enters each daily with its best score, so a small board can beat a large one.
    best_of_board: dict[int, _Entry] = {}
    for _, board, game_id, score in games:
        if board not in best_of_board:
            best_of_board[board] = board, game_id, score
    of_players = [(player, game_id, score) for player, _, game_id, score in games]
    _award(db, *daily, is_board=False, entries=of_players)
    _award(db, *daily, is_board=True, entries=list(best_of_board.values()))
    db.execute(f"UPDATE league_dailies SET players = ? WHERE {_DAILY}", (len(games), *daily))
    return True


def _counted_games(db: Database, day: str, game: str) -> list[tuple[int, int, int, int]]:
    """Best first. Of a merged player's games, only the first to reach the hub counts."""
    return db.execute(
        f"""SELECT {PERSON}, p.board, min(g.id), score FROM league_games g
            CROSS JOIN league_players p ON p.id = g.player
            WHERE {_DAILY} AND {_IS_SHOWN}
            GROUP BY 1 HAVING score > 0 ORDER BY score DESC, 3""",
        (day, game),
    ).fetchall()


def _award(db: Database, day: str, game: str, *, is_board: bool, entries: list[_Entry]) -> None:
    """The entries come best first. The points are those of a board's standing."""
    table, where = (day, game, is_board), f"WHERE {_DAILY} AND is_board = ?"
    columns = "entrant, game_id, points, wins"
    before = set(db.execute(f"SELECT {columns} FROM league_points {where}", table))
    leaders = ranked((score for _, _, score in entries[: len(PLACE_POINTS)]), int)
    earned = {score: PLACE_POINTS[rank - 1] for rank, score in leaders}
    best = max(earned, default=0)
    after = {
        (entrant, game_id, earned.get(score, PLAYING_POINTS), score == best)
        for entrant, game_id, score in entries
    }
    for entrant, _, points, wins in before - after:
        db.execute(f"DELETE FROM league_points {where} AND entrant = ?", (*table, entrant))
        _add_to_total(db, (day[:7], is_board, entrant), -points, -1, -wins)
    for entrant, game_id, points, wins in after - before:
        row = (*table, entrant, game_id, points, wins)
        db.execute("INSERT INTO league_points VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        _add_to_total(db, (day[:7], is_board, entrant), points, 1, wins)


def _add_to_total(
    db: Database, whose: tuple[str, bool, int], points: int, dailies: int, wins: int
) -> None:
    db.execute(
        """INSERT INTO league_totals VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (month, is_board, entrant) DO UPDATE SET points = points + excluded.points,
           dailies = dailies + excluded.dailies, wins = wins + excluded.wins""",
        (*whose, points, dailies, wins),
    )


def day_table(db: Database, day: str, game: str, length: int) -> DayTable:
    """Of equal scores, the one that reached the hub first is listed first."""
    query = f"SELECT players FROM league_dailies WHERE {_DAILY}"
    (players,) = db.execute(query, (day, game)).fetchone() or (0,)
    rows = db.execute(
        f"""SELECT g.id, {FULL_NAME}, score, reach FROM {GAMES_AND_BOARDS} WHERE {_DAILY}
            AND g.id = (SELECT game_id FROM league_points e
                        WHERE (e.day, e.game, is_board, entrant) = (g.day, g.game, 0, {PERSON}))
            ORDER BY score DESC, g.id LIMIT ?""",
        (day, game, length),
    ).fetchall()
    found = ranked((Place(0, *row) for row in rows), lambda place: place.score)
    places = [place._replace(rank=rank) for rank, place in found]
    return DayTable(day, game, players, places)


def standing(db: Database, month: str, length: int, *, is_board: bool) -> list[StandingRow]:
    name, entrants = "tag", "league_boards b ON b.id = entrant"
    if not is_board:
        name = FULL_NAME
        entrants = "league_players p ON p.id = entrant CROSS JOIN league_boards b ON b.id = p.board"
    rows = db.execute(
        f"""SELECT {name}, points, dailies, wins FROM league_totals CROSS JOIN {entrants}
            WHERE month = ? AND is_board = ? AND points > 0 ORDER BY points DESC, 1 LIMIT ?""",
        (month, is_board, length),
    ).fetchall()
    found = ranked((StandingRow(0, *row) for row in rows), lambda row: row.points)
    return [row._replace(rank=rank) for rank, row in found]
