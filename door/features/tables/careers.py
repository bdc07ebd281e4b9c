"""Reads one player's own figures, and how they stand against their rivals."""

from typing import NamedTuple

from door.features.tables.queries import MARK, SCORE_COLUMNS, Score
from door.store import players
from door.store.bests import ALL_TIME
from door.store.calendar import day_before
from door.store.database import Database
from door.store.players import PlayerRef
from games.spec import GameSpec

# On a large board, news of who has passed a player looks at no more than twice this many rivals.
_RIVALS_CONSIDERED = 50


class Place(NamedTuple):
    """A player's best in one table."""

    best: Score
    next_up: tuple[str, int] | None  # The name and score of the nearest player above.


class Career(NamedTuple):
    """One player's figures for one game."""

    played: int
    best: Score | None
    best_this_month: int | None
    total_reach: int
    highest_reach: int


def own_place(db: Database, player: PlayerRef, spec: GameSpec, period: str) -> Place | None:
    row = db.execute(
        f"""SELECT {SCORE_COLUMNS} FROM bests b JOIN players p ON p.id = b.player
            JOIN games g ON g.id = b.game_id WHERE b.player = ? AND b.period = ? AND b.game = ?""",
        (players.find(db, player), period, spec.name),
    ).fetchone()
    if row is None:
        return None
    best = Score._make((0, *row))
    values = {"period": period, "game": spec.name, "score": best.score}
    is_above = "b.period = :period AND b.game = :game AND b.score > :score"
    # Counting from the index, and taking the banned away, is far quicker than looking each one up.
    (above,) = db.execute(
        f"""SELECT (SELECT count(*) FROM bests b WHERE {is_above})
            - (SELECT count(*) FROM players p CROSS JOIN bests b ON b.player = p.id
               WHERE p.banned AND {is_above})""",
        values,
    ).fetchone()
    next_up = db.execute(
        f"""SELECT {MARK} || p.name, b.score FROM bests b CROSS JOIN players p ON p.id = b.player
            WHERE {is_above} AND NOT p.banned ORDER BY b.score LIMIT 1""",
        values,
    ).fetchone()
    return Place(best._replace(rank=above + 1), next_up)


def own_streak(db: Database, player: PlayerRef, today: str) -> int:
    row = db.execute(
        "SELECT streak FROM players WHERE id = ? AND streak_day >= ?",
        (players.find(db, player), day_before(today)),
    ).fetchone()
    return row[0] if row else 0


def highest_reach(db: Database, player: PlayerRef, spec: GameSpec) -> int:
    """Dailies are left out, because one may begin at a stage that the player has not earned."""
    theirs = "player = :player AND game = :game AND daily = 0"
    rows = db.execute(
        f"""SELECT max(reach) FROM games INDEXED BY games_finished
            WHERE {theirs} AND finished IS NOT NULL UNION ALL
            SELECT max(reach) FROM games INDEXED BY games_unfinished
            WHERE {theirs} AND finished IS NULL""",
        {"player": players.find(db, player), "game": spec.name},
    )
    return max(reach or 0 for (reach,) in rows)


def read_career(db: Database, player: PlayerRef, spec: GameSpec, today: str) -> Career:
    theirs = {"player": players.find(db, player), "game": spec.name, "month": today[:7]}
    played, total_reach = db.execute(
        """SELECT count(*), total(reach) FROM games
           WHERE player = :player AND game = :game AND finished IS NOT NULL""",
        theirs,
    ).fetchone()
    (month,) = db.execute(
        "SELECT max(score) FROM bests WHERE player = :player AND period = :month AND game = :game",
        theirs,
    ).fetchone()
    place = own_place(db, player, spec, ALL_TIME)
    best = place.best if place else None
    return Career(played, best, month, int(total_reach), highest_reach(db, player, spec))


def overtakers(db: Database, player: PlayerRef, since: float) -> list[tuple[str, str]]:
    """The name and game of each player who has gone above this one's best since then."""
    bests = db.execute(
        "SELECT game, score, finished FROM bests WHERE player = ? AND period = ?",
        (players.find(db, player), ALL_TIME),
    )
    found: set[tuple[float, str, str]] = set()
    for game, score, finished in bests.fetchall():
        values = {"all": ALL_TIME, "game": game, "score": score, "since": max(since, finished)}
        rivals = "SELECT player FROM bests WHERE period = :all AND game = :game AND"
        limit = f"LIMIT {_RIVALS_CONSIDERED}"
        newest = db.execute(f"{rivals} finished > :since ORDER BY finished DESC {limit}", values)
        candidates = newest.fetchall()
        if len(candidates) == _RIVALS_CONSIDERED:
            # There are too many to look at them all, so add those who stand just above.
            candidates += db.execute(f"{rivals} score > :score ORDER BY score {limit}", values)
        for (rival,) in candidates:
            found.update(db.execute(_HAS_OVERTAKEN, values | {"rival": rival}))
    return [(name, game) for _, name, game in sorted(found, reverse=True)]


_HAS_OVERTAKEN = f"""
    SELECT b.finished, {MARK} || p.name, b.game FROM bests b JOIN players p ON p.id = b.player
    WHERE b.player = :rival AND b.period = :all AND b.game = :game AND NOT p.banned
    AND b.score > :score AND b.finished > :since
    AND NOT EXISTS (SELECT 1 FROM games WHERE player = :rival AND game = :game AND relaxed = 0
                    AND daily = 0 AND score > :score AND finished IS NOT NULL
                    AND finished <= :since)"""
