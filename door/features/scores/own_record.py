"""A player's own page."""

from functools import partial
from typing import NamedTuple

from ansi_art.colours import BLUE, CYAN, GREEN
from door.features.accounts.arrival import require_player
from door.features.races.queries import Rival
from door.features.races.queries import rivals as read_rivals
from door.features.races.screens import rivals_summary, rivals_table
from door.features.tables.careers import Career, own_streak, read_career
from door.session.call import Call
from door.session.screen import Action
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.blocks import (
    Beside,
    BigNumber,
    Block,
    Figures,
    Gap,
    Panel,
    Ribbon,
    Spare,
    Spoken,
    Stack,
    Text,
    Verbatim,
)
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import counted


class Careers(NamedTuple):
    by_game: list[tuple[GameSpec, Career]]
    streak: int
    rivals: list[Rival]


def read_careers(db: Database, player: PlayerRef, today: str) -> Careers:
    by_game = [(spec, read_career(db, player, spec, today)) for spec in GAMES.values()]
    return Careers(by_game, own_streak(db, player, today), read_rivals(db, player))


def _figures(spec: GameSpec, career: Career) -> list[tuple[str, object]]:
    month = career.best_this_month
    return [
        ("Place, all time", career.best.rank if career.best else "-"),
        ("Best this month", "-" if month is None else month),
        ("Games played", career.played),
        (spec.career_label, career.total_reach if spec.career_is_summed else career.highest_reach),
    ]


def _career_panel(spec: GameSpec, career: Career) -> Block:
    best = career.best
    caption = f"Best {best.score}, on {best.date}" if best else "No ranked game yet"
    return Panel(
        Spoken(f"{spec.title}:"),
        Spare(BigNumber(best.score if best else 0, spec.figure_colour)),
        Text(caption, CYAN),
        Gap(),
        Figures(_figures(spec, career)),
        width=36,
        height=13,
        title=spec.title,
        edge=spec.frame_colour,
    )


class OwnRecord(Page[None]):
    art = "player"

    def __init__(self, call: Call, careers: Careers) -> None:
        super().__init__(call)
        self._careers, self._page = careers, 0
        self._rivals = Tables[None]([rivals_table(careers.rivals)])

    def _pages(self) -> list[Block]:
        """Plain text has all of it on one."""
        panels = [(36, _career_panel(*each)) for each in self._careers.by_game]
        across = max(1, self.width // 39)
        pages: list[Block] = [
            Beside(*panels[first : first + across], gap=3)
            for first in range(0, len(panels), across)
        ]
        pages += [self._rivals] if self._careers.rivals else []
        return [Stack(*pages)] if self.is_plain else pages

    def _turn(self, step: int) -> None:
        self._page += step

    def body(self) -> Body:
        careers, pages = self._careers, self._pages()
        streak = f"Daily streak: {counted(careers.streak, 'day')}"
        return [
            Text(Verbatim(f"The record of {self.call.name}." if self.is_plain else self.call.name)),
            pages[self._page % len(pages)],
            Text(rivals_summary(careers.rivals), CYAN),
            Ribbon(streak, GREEN if careers.streak else BLUE, 41),
            Gap(),
        ]

    def keys(self) -> Keys:
        pages = self._pages()
        more = "rivals" if len(pages) == 2 and self._careers.rivals else "more"
        turning = [
            Action("left", more, partial(self._turn, -1)),
            Action("right", more, partial(self._turn, 1), also=("tab",)),
        ]
        scrolling = self._rivals.keys() if pages[self._page % len(pages)] is self._rivals else []
        return *(turning if len(pages) > 1 else []), *scrolling, self.leave(None)


async def show_own_record(call: Call) -> None:
    if player := await require_player(call, "A record of your own"):
        careers = await call.or_else(call.jobs.read(read_careers, player, call.clock.today), None)
        if careers:
            await OwnRecord(call, careers)
