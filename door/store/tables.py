"""Reads the score tables, streaks and a player's own figures."""

from collections.abc import Iterable
from typing import NamedTuple

from door.names import BBS, TELNET, TELNET_MARK, default_initials
from door.store import players
from door.store.bests import ALL_TIME, day_before
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES, was_removed
from games.spec import GameSpec

UNLIMITED = -1

# On a board that has both kinds of player, a telnet account is marked wherever it is named.
_MARK = f"""CASE WHEN p.kind = '{TELNET}' AND EXISTS (SELECT 1 FROM players WHERE kind = '{BBS}')
            THEN '{TELNET_MARK}' ELSE '' END"""
_SCORE = f"""g.id, g.game, p.name, p.kind, {_MARK}, g.initials, g.score, g.reach,
             CASE WHEN g.daily THEN g.day ELSE g.date END, g.daily, g.token"""


class Score(NamedTuple):
    rank: int
    id: int
    game: str
    player: str
    kind: str
    mark: str
    typed_initials: str
    score: int
    reach: int
    date: str
    daily: bool
    token: str

    @property
    def name(self) -> str:
        return self.mark + self.player

    @property
    def initials(self) -> str:
        """In a game that has initials, the top five stand with theirs."""
        if not GAMES[self.game].initials or self.daily or not 1 <= self.rank <= 5:
            return ""
        return self.typed_initials or default_initials(self.player)


class Period(NamedTuple):
    key: str
    title: str
    closed: bool = False  # No new game can begin in it.


class ScoreTable(NamedTuple):
    spec: GameSpec
    period: Period
    scores: list[Score]


class Career(NamedTuple):
    """One player's figures for one game."""

    played: int
    best: Score | None
    best_this_month: int | None
    total_reach: int
    highest_reach: int


class Periods(NamedTuple):
    all_time: Period
    month: Period
    today: Period
    yesterday: Period


def periods(today: str) -> Periods:
    yesterday = day_before(today)
    return Periods(
        Period(ALL_TIME, "All time"),
        Period(today[:7], f"This month, {today[:7]}"),
        Period(today, f"Today's daily, {today}"),
        Period(yesterday, f"Yesterday's daily, {yesterday}", closed=True),
    )


def table(db: Database, spec: GameSpec, period: Period, length: int) -> ScoreTable:
    """Each player's best. Of equal scores, the earlier stands higher."""
    rows = db.execute(
        f"""SELECT {_SCORE} FROM bests b CROSS JOIN players p ON p.id = b.player
            CROSS JOIN games g ON g.id = b.game_id
            WHERE b.period = ? AND b.game = ? AND NOT p.banned
            ORDER BY b.score DESC, b.finished LIMIT ?""",
        (period.key, spec.name, length),
    )
    return ScoreTable(spec, period, [Score(rank, *row) for rank, row in enumerate(rows, 1)])


def tables(db: Database, wanted: Iterable[Period], length: int) -> list[ScoreTable]:
    return [table(db, spec, period, length) for period in wanted for spec in GAMES.values()]


def every_score(db: Database) -> list[Score]:
    """All finished games, best first and unranked. A game that was uninstalled is left out."""
    rows = db.execute(
        f"""SELECT {_SCORE} FROM games g JOIN players p ON p.id = g.player
            WHERE g.finished IS NOT NULL ORDER BY g.score DESC, g.finished"""
    )
    scores = (Score(0, *row) for row in rows)
    return [score for score in scores if not was_removed(score.game)]


def streaks(db: Database, today: str, length: int) -> list[tuple[str, int]]:
    """A streak lives until a whole day has passed with no daily."""
    return db.execute(
        f"""SELECT {_MARK} || p.name, streak FROM players p
            WHERE streak_day IN (?, ?) AND NOT banned
            ORDER BY streak DESC, streak_day DESC, id LIMIT ?""",
        (today, day_before(today), length),
    ).fetchall()


def own_streak(db: Database, player: PlayerRef, today: str) -> int:
    row = db.execute(
        "SELECT streak FROM players WHERE id = ? AND streak_day >= ?",
        (players.find(db, player), day_before(today)),
    ).fetchone()
    return row[0] if row else 0


def career(db: Database, player: PlayerRef, spec: GameSpec, today: str) -> Career:
    mine = {
        "player": players.find(db, player),
        "game": spec.name,
        "all": ALL_TIME,
        "month": today[:7],
    }
    played, total_reach, highest_reach = db.execute(
        """SELECT count(*), total(reach), max(reach) FROM games
           WHERE player = :player AND game = :game AND finished IS NOT NULL""",
        mine,
    ).fetchone()
    best = db.execute(
        f"""SELECT 1 + (SELECT count(*) FROM bests o JOIN players op ON op.id = o.player
                        WHERE o.period = :all AND o.game = :game AND NOT op.banned
                        AND o.score >= b.score
                        AND (o.score > b.score OR o.finished < b.finished)), {_SCORE}
            FROM bests b JOIN players p ON p.id = b.player JOIN games g ON g.id = b.game_id
            WHERE b.player = :player AND b.period = :all AND b.game = :game""",
        mine,
    ).fetchone()
    (month,) = db.execute(
        "SELECT max(score) FROM bests WHERE player = :player AND period = :month AND game = :game",
        mine,
    ).fetchone()
    return Career(played, best and Score(*best), month, int(total_reach), highest_reach or 0)


def overtakers(db: Database, player: PlayerRef, since: float) -> list[tuple[str, str]]:
    """The name and game of each player who has gone above this one's best since then."""
    # The + stops SQLite from searching by score. Few bests are recent, but any number may be
    # higher, so the search by time is quicker.
    return db.execute(
        f"""SELECT {_MARK} || p.name, mine.game FROM bests mine
            CROSS JOIN bests b ON b.period = :all AND b.game = mine.game AND +b.score > mine.score
            CROSS JOIN players p ON p.id = b.player
            WHERE mine.player = :player AND mine.period = :all AND NOT p.banned
            AND b.finished > max(:since, mine.finished)
            AND NOT EXISTS (SELECT 1 FROM games g WHERE g.player = b.player AND g.game = b.game
                            AND NOT g.daily AND g.score > mine.score
                            AND g.finished <= max(:since, mine.finished))
            ORDER BY b.finished DESC LIMIT 100""",
        {"player": players.find(db, player), "all": ALL_TIME, "since": since},
    ).fetchall()
