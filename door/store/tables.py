"""Reads the score tables, streaks and a player's own figures."""

from collections.abc import Iterable
from typing import NamedTuple

from door.names import BBS, TELNET, TELNET_MARK, default_initials
from door.store import players
from door.store.attempts import day_before
from door.store.bests import ALL_TIME
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.spec import GameSpec

# On a large board, news of who has passed a player looks at no more than twice this many rivals.
_RIVALS_CONSIDERED = 200

# On a board that has both kinds of player, a telnet account is marked wherever it is named.
_MARK = f"""CASE WHEN p.kind = '{TELNET}' AND EXISTS (SELECT 1 FROM players WHERE kind = '{BBS}')
            THEN '{TELNET_MARK}' ELSE '' END"""
SCORE_COLUMNS = f"""g.id, g.game, p.name, p.kind, {_MARK}, g.initials, g.score, g.reach,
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
        f"""SELECT {SCORE_COLUMNS} FROM bests b CROSS JOIN players p ON p.id = b.player
            CROSS JOIN games g ON g.id = b.game_id
            WHERE b.period = ? AND b.game = ? AND NOT p.banned
            ORDER BY b.score DESC, b.finished LIMIT ?""",
        (period.key, spec.name, length),
    )
    return ScoreTable(spec, period, [Score(rank, *row) for rank, row in enumerate(rows, 1)])


def tables(db: Database, wanted: Iterable[Period], length: int) -> list[ScoreTable]:
    return [table(db, spec, period, length) for period in wanted for spec in GAMES.values()]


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


# Counting these from the index and taking the banned away is far quicker than looking each one up.
_STANDS_ABOVE = """o.period = b.period AND o.game = b.game AND o.score >= b.score
                   AND (o.score > b.score OR o.finished < b.finished)"""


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
        f"""SELECT 1 + (SELECT count(*) FROM bests o WHERE {_STANDS_ABOVE})
                     - (SELECT count(*) FROM players op CROSS JOIN bests o ON o.player = op.id
                        WHERE op.banned AND {_STANDS_ABOVE}), {SCORE_COLUMNS}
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
    SELECT b.finished, {_MARK} || p.name, b.game FROM bests b JOIN players p ON p.id = b.player
    WHERE b.player = :rival AND b.period = :all AND b.game = :game AND NOT p.banned
    AND b.score > :score AND b.finished > :since
    AND NOT EXISTS (SELECT 1 FROM games WHERE player = :rival AND game = :game AND daily = 0
                    AND score > :score AND finished IS NOT NULL AND finished <= :since)"""
