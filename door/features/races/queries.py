"""Reads the results of races: what to tell a ghost's owner, and each player's rivals."""

from collections.abc import Iterator
from typing import NamedTuple

from door.features.tables.queries import MARK, SCORE_COLUMNS, Score
from door.store import dailies, players
from door.store.bests import ALL_TIME, RELAXED
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES

_RIVALS_LISTED = 200
_BESTS_CONSIDERED = 5  # Enough to get past the two dailies that may still be in play.
_CHALLENGES_A_CALL = 5


class Rival(NamedTuple):
    name: str
    won: int  # The races that the player has won against the rival, whoever began them.
    lost: int
    tied: int


class Run(NamedTuple):
    """Something of a player's that can be raced."""

    score: Score  # For a race, its ID is that of the game whose deal was played.
    race_id: int = 0
    record: str = ""  # Only a race's.

    @property
    def label(self) -> str:
        return "run" if self.race_id else "daily" if self.score.daily else "best"


class Challenge(NamedTuple):
    """The newest race by one player against another's ghosts in one game."""

    race_id: int
    name: str
    game: str
    score: int
    ghost_score: int
    earlier_races: int  # The owner has not heard of these either.
    run: Run | None  # What the owner may race in return.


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


def untold(db: Database, player: PlayerRef, today: str) -> list[Challenge]:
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
        Challenge(
            race_id,
            name,
            game,
            score,
            ghost_score,
            earlier,
            next(_runs(db, player, challenger, game, today), None),
        )
        for race_id, challenger, name, game, score, ghost_score, earlier in rows
        if game in GAMES
    ]


def mark_told(db: Database, challenge: Challenge) -> None:
    db.execute(
        """UPDATE races SET told = 1 WHERE id <= :id AND (challenger, owner, game) =
           (SELECT challenger, owner, game FROM races WHERE id = :id)""",
        {"id": challenge.race_id},
    )


def run_to_race(
    db: Database, viewer: PlayerRef | None, player: PlayerRef, game: str, today: str
) -> Run | None:
    return next(_runs(db, viewer, players.find(db, player), game, today), None)


def _runs(
    db: Database, viewer: PlayerRef | None, player_id: int | None, game: str, today: str
) -> Iterator[Run]:
    """Those that the viewer may race: the player's bests, newest dailies and newest race."""
    bests = db.execute(
        f"""SELECT 0, {SCORE_COLUMNS} FROM bests b JOIN players p ON p.id = b.player
            JOIN games g ON g.id = b.game_id WHERE b.player = ? AND b.game = ? AND NOT p.banned
            AND (b.period IN ('{ALL_TIME}', '{RELAXED}') OR g.daily)
            ORDER BY g.daily, g.relaxed, b.finished DESC LIMIT {_BESTS_CONSIDERED}""",
        (player_id, game),
    )
    for score in map(Score._make, bests.fetchall()):
        if dailies.record_to_watch(db, viewer, score.id, today) is not None:
            yield Run(score)
    newest = db.execute(
        f"""SELECT r.id, r.record, r.score, 0, {SCORE_COLUMNS} FROM races r
            JOIN players p ON p.id = challenger JOIN games g ON g.id = ghost
            WHERE challenger = ? AND r.game = ? AND r.record != '' AND NOT p.banned""",
        (player_id, game),
    )
    for race_id, record, points, *ghost in newest.fetchall():
        score = Score._make(ghost)._replace(score=points)
        # A race on a daily's deal would give that deal away.
        if dailies.record_to_watch(db, viewer, score.id, today) is not None:
            yield Run(score, race_id, record)


def merge(db: Database, source: int, target: int) -> None:
    ids = {"source": source, "target": target}
    db.execute("UPDATE races SET challenger = :target WHERE challenger = :source", ids)
    db.execute("UPDATE races SET owner = :target WHERE owner = :source", ids)
    db.execute("DELETE FROM races WHERE challenger = :target AND owner = :target", ids)
