"""The high scores, one period at a time, from which a game can be picked to watch or race."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from door.features.tables.careers import own_place
from door.features.tables.queries import Score, ScoreTable, current_tables, running_season
from door.features.tables.rows import as_table, legend
from door.session.call import Call
from door.session.screen import Action
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.blocks import Spoken
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Table
from games.catalogue import FEW, GAMES

T = TypeVar("T")


class Pick(NamedTuple, Generic[T]):
    item: T
    to_race: bool  # Otherwise it is to be watched.


OnPick = Callable[[Call, Pick[Score]], Awaitable[None]]


def pick_keys(tables: Tables[T], close: Callable[[Pick[T]], None]) -> list[Action]:
    if (item := tables.picked) is None:
        return []
    return [
        *tables.keys(),
        Action("w", "watch", partial(close, Pick(item, to_race=False))),
        Action("g", "race", partial(close, Pick(item, to_race=True))),
    ]


def with_own_rows(db: Database, player: PlayerRef | None, found: list[ScoreTable]) -> list[Table]:
    places = (player and own_place(db, player, each.spec, each.period.key) for each in found)
    return [
        as_table(each, place.best if place else None)
        for each, place in zip(found, places, strict=True)
    ]


def _read_pages(
    db: Database, player: PlayerRef | None, today: str, length: int
) -> tuple[list[list[Table]], bool]:
    """And whether the first is a running season's."""
    by_period = groupby(current_tables(db, today, length), key=lambda table: table.period)
    pages = [with_own_rows(db, player, list(found)) for _, found in by_period]
    return pages, running_season(db) is not None


def _own_game(table: Table) -> int:
    return max((row.item.id for row in table.rows if row.is_own), default=0)


class Scores(Page[Pick[Score] | None]):
    art = "scoreboard"

    def __init__(self, call: Call, pages: list[list[Table]], has_season: bool) -> None:
        super().__init__(call)
        self._pages = [Tables[Score](tables) for tables in pages]
        filled = [
            (page, table) for page, tables in enumerate(pages) for table in tables if table.rows
        ]
        # It opens on the table that has the caller's newest game, or else on the first with any.
        # Until they have played in this call, a season comes before that.
        if not call.history.entries:
            filled = [each for each in filled if each[0] == 0 and has_season] or filled
        self._page, first = max(filled, key=lambda each: _own_game(each[1]), default=(0, None))
        if first:
            self._tables.pick(first.rows[0].item)

    @property
    def _tables(self) -> Tables[Score]:
        return self._pages[self._page]

    def _next_table(self, step: int) -> None:
        if not self._tables.jump(step):
            self._turn_page(step)

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        self._tables.enter_from(step)

    def body(self) -> Body:
        place = Spoken(f"High scores. Page {self._page + 1} of {len(self._pages)}.")
        return place, self._tables, legend(self._tables.tables)

    def keys(self) -> Keys:
        return [
            Action("left", "next table", partial(self._next_table, -1)),
            Action("right", "next table", partial(self._next_table, 1)),
            Action("tab", "next table", partial(self._next_table, 1)),
            Action(
                "n",
                "next tables" if self.is_plain else "next period" * (len(GAMES) > FEW),
                partial(self._turn_page, 1),
            ),
            *pick_keys(self._tables, self.close),
            self.leave(None),
        ]


async def browse_scores(call: Call, on_pick: OnPick) -> None:
    length = call.settings.bulletin_length
    reading = call.jobs.read(_read_pages, call.player, call.clock.today, length)
    if found := await call.or_else(reading, None):
        screen = Scores(call, *found)
        while pick := await screen:
            await on_pick(call, pick)
