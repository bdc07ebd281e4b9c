"""The league's tables and standings, from the games that the hub has counted."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from door.features.champions.standing import PLACE_POINTS, PLAYING_POINTS
from door.features.league.hub.boards import FULL_NAME, GAMES_AND_BOARDS
from door.features.league.packets import DayTable, Place, StandingRow
from door.store.database import Database

K = TypeVar("K", bound=Hashable)


class Counted(NamedTuple):
    id: int
    player: int
    name: str
    tag: str
    score: int
    reach: int


def games_of(db: Database, day: str, game: str) -> list[Counted]:
    """Best first. Of equal scores, the one that reached the hub first is listed first."""
    rows = db.execute(
        f"""SELECT g.id, p.id, {FULL_NAME}, tag, score, reach FROM {GAMES_AND_BOARDS}
            WHERE day = ? AND game = ? AND score > 0 AND NOT (g.struck OR p.struck OR expelled)
            ORDER BY score DESC, g.id""",
        (day, game),
    )
    return [*map(Counted._make, rows)]


def _ranks(scores: Iterable[int]) -> Iterator[int]:
    """Equal scores share a rank."""
    rank, above = 0, None
    for place, score in enumerate(scores, 1):
        if score != above:
            rank, above = place, score
        yield rank


def day_table(day: str, game: str, games: list[Counted], length: int) -> DayTable:
    places = [
        Place(rank, each.id, each.name, each.score, each.reach)
        for each, rank in zip(games[:length], _ranks(each.score for each in games), strict=False)
    ]
    return DayTable(day, game, len(games), places)


class Tally(Generic[K]):
    """Adds up a month's dailies, with the points that a board's own standing uses."""

    def __init__(self) -> None:
        self._points: Counter[K] = Counter()
        self._dailies: Counter[K] = Counter()
        self._wins: Counter[K] = Counter()
        self._names: dict[K, str] = {}

    def add_daily(self, entrants: list[tuple[K, str, int]]) -> None:
        """Each has a key, a name and a score. The best comes first."""
        ranks = _ranks(score for _, _, score in entrants)
        for (key, name, _), rank in zip(entrants, ranks, strict=True):
            is_placed = rank <= len(PLACE_POINTS)
            self._points[key] += PLACE_POINTS[rank - 1] if is_placed else PLAYING_POINTS
            self._dailies[key] += 1
            self._wins[key] += rank == 1
            self._names[key] = name

    def rows(self, length: int) -> list[StandingRow]:
        top = self._points.most_common(length)
        return [
            StandingRow(rank, self._names[key], points, self._dailies[key], self._wins[key])
            for (key, points), rank in zip(top, _ranks(points for _, points in top), strict=True)
        ]


class Standings:
    """A board enters each daily with its best score, so a small board can beat a large one."""

    def __init__(self) -> None:
        self.players, self.boards = Tally[int](), Tally[str]()

    def add_daily(self, games: list[Counted]) -> None:
        self.players.add_daily([(each.player, each.name, each.score) for each in games])
        best: dict[str, int] = {}
        for each in games:
            best.setdefault(each.tag, each.score)
        self.boards.add_daily([(tag, tag, score) for tag, score in best.items()])
