"""Reads the score tables and the streaks."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from door.board.names import BBS, TELNET, TELNET_MARK, default_initials
from door.store import seasons
from door.store.bests import ALL_TIME, RELAXED
from door.store.calendar import day_before, last_closed_day
from door.store.database import Database
from games.catalogue import GAMES
from games.spec import GameSpec

T = TypeVar("T")

TOP_PLACES = 5  # In a game that has initials, these places stand with theirs.
MAX_WINNERS = 100

# On a board that has both kinds of player, a telnet account is marked wherever it is named.
MARK = f"""CASE WHEN p.kind = '{TELNET}' AND EXISTS (SELECT 1 FROM players WHERE kind = '{BBS}')
           THEN '{TELNET_MARK}' ELSE '' END"""
# All of a Score but its rank, from a game `g` and its player `p`.
SCORE_COLUMNS = f"""g.id, g.game, p.name, p.kind, {MARK}, g.initials, g.score, g.reach,
                    CASE WHEN g.daily THEN g.day ELSE g.date END, g.daily, g.token, g.relaxed"""


class Score(NamedTuple):
    rank: int  # Equal scores share a rank. It is 0 for a game that holds no place.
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
    relaxed: bool

    @property
    def name(self) -> str:
        return self.mark + self.player

    @property
    def has_initials(self) -> bool:
        in_a_daily_table = self.daily and not self.relaxed
        return GAMES[self.game].initials and not in_a_daily_table and 1 <= self.rank <= TOP_PLACES

    @property
    def initials(self) -> str:
        return self.typed_initials or default_initials(self.player) if self.has_initials else ""


class Period(NamedTuple):
    key: str
    title: str


class ScoreTable(NamedTuple):
    spec: GameSpec
    period: Period
    scores: list[Score]


class Periods(NamedTuple):
    all_time: Period
    month: Period
    today: Period
    yesterday: Period
    relaxed: Period


def periods(today: str) -> Periods:
    yesterday = day_before(today)
    return Periods(
        Period(ALL_TIME, "All time"),
        Period(today[:7], f"This month, {today[:7]}"),
        Period(today, f"Today's daily, {today}"),
        Period(yesterday, f"Yesterday's daily, {yesterday}"),
        Period(RELAXED, "Relaxed games"),
    )


def of_season(season: seasons.Season) -> Period:
    # A heading has no room for both the label and a long name.
    title = f"Season: {season.name}" if len(season.name) <= 23 else season.name
    return Period(season.period_key, title)


def running_season(db: Database) -> Period | None:
    season = seasons.running(db)
    return of_season(season) if season else None


def current_periods(db: Database, today: str) -> list[Period]:
    """While a season runs, it comes first."""
    season = running_season(db)
    return [season, *periods(today)] if season else [*periods(today)]


def ranked(rows: Iterable[T], figure: Callable[[T], int]) -> Iterator[tuple[int, T]]:
    """Each of the rows, which come best first, with its rank. Equal figures share a rank."""
    rank, above = 0, None
    for place, row in enumerate(rows, 1):
        if figure(row) != above:
            rank, above = place, figure(row)
        yield rank, row


def table(db: Database, spec: GameSpec, period: Period, length: int, lowest: int = 0) -> ScoreTable:
    """Each player's best. Of equal scores, the earlier is listed first."""
    rows = db.execute(
        f"""SELECT 0, {SCORE_COLUMNS} FROM bests b CROSS JOIN players p ON p.id = b.player
            CROSS JOIN games g ON g.id = b.game_id
            WHERE b.period = ? AND b.game = ? AND b.score >= ? AND NOT p.banned
            ORDER BY b.score DESC, b.finished LIMIT ?""",
        (period.key, spec.name, lowest, length),
    )
    places = ranked(map(Score._make, rows), lambda each: each.score)
    return ScoreTable(spec, period, [score._replace(rank=rank) for rank, score in places])


def public_score(db: Database, game_id: int) -> Score | None:
    """A finished game, with no rank. A banned player's games are hidden."""
    row = db.execute(
        f"""SELECT 0, {SCORE_COLUMNS} FROM games g CROSS JOIN players p ON p.id = g.player
            WHERE g.id = ? AND g.finished IS NOT NULL AND NOT p.banned""",
        (game_id,),
    ).fetchone()
    return score if row and (score := Score._make(row)).game in GAMES else None


def tables(db: Database, wanted: Iterable[Period], length: int) -> list[ScoreTable]:
    return [
        table(db, spec, period, length)
        for period in wanted
        for spec in GAMES.values()
        if period.key != RELAXED or spec.can_be_relaxed
    ]


def current_tables(db: Database, today: str, length: int) -> list[ScoreTable]:
    return tables(db, current_periods(db, today), length)


def season_tables(db: Database, length: int) -> list[ScoreTable]:
    """The running season's table for each game. With no season running, there are none."""
    season = running_season(db)
    return tables(db, [season], length) if season else []


def winners(db: Database, period: Period) -> list[ScoreTable]:
    """For each game, everybody who shares the first place."""
    return [
        table(db, top.spec, period, MAX_WINNERS, top.scores[0].score) if top.scores else top
        for top in tables(db, [period], 1)
    ]


def last_closed_daily(db: Database, today: str) -> Period:
    """Yesterday's, or the one before while yesterday's can still be played."""
    day = last_closed_day(db, today)
    return Period(
        day, f"Yesterday's winner, {day}" if day == day_before(today) else f"Winner, {day}"
    )


def streaks(db: Database, today: str, length: int) -> list[tuple[str, int]]:
    """A streak lives until a whole day has passed with no daily."""
    return db.execute(
        f"""SELECT {MARK} || p.name, streak FROM players p
            WHERE streak_day IN (?, ?) AND NOT banned
            ORDER BY streak DESC, streak_day DESC, id LIMIT ?""",
        (today, day_before(today), length),
    ).fetchall()
