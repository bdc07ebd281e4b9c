"""Reads the results of races: what to tell a ghost's owner, and each player's rivals."""

from typing import NamedTuple

from door.features.tables.queries import MARK, SCORE_COLUMNS, Score
from door.store import players
from door.store.bests import ALL_TIME, RELAXED
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES

_RIVALS_LISTED = 200

_CHALLENGES_A_CALL = 5


class Rival(NamedTuple):
    name: str
    won: int  # These are the races that the player has won against the rival, whoever began them.
    lost: int
    tied: int


class Challenge(NamedTuple):
    """The newest race by one player against another's ghosts in one game."""

    race_id: int
    name: str
    game: str
    score: int
    ghost_score: int
    earlier_races: int  # The owner has not heard of these either.
    best: Score | None  # This is the challenger's best game, which the owner may race in return.


def rivals(db: Database, player: PlayerRef) -> list[Rival]:
    """Those who have been raced most come first."""
    rows = db.execute(
        f"""SELECT {MARK} || p.name, sum(lead > 0), sum(lead < 0), sum(lead = 0) FROM (
                SELECT owner AS rival, score - ghost_score AS lead FROM races
                WHERE challenger = :player UNION ALL
                SELECT challenger, ghost_score - score FROM races WHERE owner = :player
            ) CROSS JOIN players p ON p.id = rival WHERE NOT p.banned
            GROUP BY rival ORDER BY count(*) DESC, rival LIMIT {_RIVALS_LISTED}""",
        {"player": players.find(db, player)},
    )
    return [Rival(*row) for row in rows]


def untold(db: Database, player: PlayerRef) -> list[Challenge]:
    """Only the newest few are given. The rest wait for later calls."""
    # With max(), SQLite takes the other columns from the newest race of each group.
    rows = db.execute(
        f"""SELECT max(r.id), p.id, {MARK} || p.name, game, score, ghost_score, count(*) - 1
            FROM races r CROSS JOIN players p ON p.id = challenger
            WHERE owner = ? AND told = 0 AND NOT p.banned
            GROUP BY challenger, game ORDER BY 1 DESC LIMIT {_CHALLENGES_A_CALL}""",
        (players.find(db, player),),
    ).fetchall()
    return [
        Challenge(race_id, name, game, score, ghost_score, earlier, _best(db, challenger, game))
        for race_id, challenger, name, game, score, ghost_score, earlier in rows
        if game in GAMES
    ]


def mark_told(db: Database, challenge: Challenge) -> None:
    db.execute(
        """UPDATE races SET told = 1 WHERE id <= :id AND (challenger, owner, game) =
           (SELECT challenger, owner, game FROM races WHERE id = :id)""",
        {"id": challenge.race_id},
    )


def best_of(db: Database, player: PlayerRef, game: str) -> Score | None:
    """A player's best ranked game, or failing that their best relaxed one."""
    return _best(db, players.find(db, player), game)


def _best(db: Database, player_id: int | None, game: str) -> Score | None:
    row = db.execute(
        f"""SELECT 0, {SCORE_COLUMNS} FROM bests b JOIN players p ON p.id = b.player
            JOIN games g ON g.id = b.game_id WHERE b.player = ? AND b.game = ?
            AND b.period IN ('{ALL_TIME}', '{RELAXED}') ORDER BY g.relaxed LIMIT 1""",
        (player_id, game),
    ).fetchone()
    return Score._make(row) if row else None


def merge(db: Database, source: int, target: int) -> None:
    ids = {"source": source, "target": target}
    db.execute("UPDATE races SET challenger = :target WHERE challenger = :source", ids)
    db.execute("UPDATE races SET owner = :target WHERE owner = :source", ids)
    db.execute("DELETE FROM races WHERE challenger = :target AND owner = :target", ids)
