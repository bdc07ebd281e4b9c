"""The hall of fame, and this month's standing in the dailies."""

from enum import Enum

from ansi_art.colours import BLUE, BROWN, CYAN, YELLOW
from door.features.champions.hall import Winners
from door.features.champions.rows import standing_table
from door.features.champions.standing import PLACE_POINTS, PLAYING_POINTS, Standing
from door.features.tables.queries import Score
from door.features.tables.rows import legend
from door.features.tables.screen import Pick, pick_keys
from door.session.call import Call
from door.session.screen import Action
from door.store.calendar import month_name
from door.ui.blocks import Panel, Text
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Column, Row, Table
from games.catalogue import GAMES
from games.words import counted, listed, listed_within

PLACES_SHOWN = 10
_HALL_ROWS = 16
_HOW_TO_EARN = (
    f"The first {len(PLACE_POINTS)} places in each daily earn "
    f"{listed([f'[{points}]' for points in PLACE_POINTS])} points.",
    f"Any other score above 0 earns [{PLAYING_POINTS}], so it pays to call every day.",
    "Whoever leads when the month ends enters the hall of fame.",
)


class StandingScreen(Page[None]):
    art = "standing"

    def __init__(self, call: Call, standing: Standing) -> None:
        super().__init__(call)
        self._tables = Tables[None]([standing_table(standing)])

    def body(self) -> Body:
        lines = (Text(line, CYAN, YELLOW) for line in _HOW_TO_EARN)
        return self._tables, Panel(*lines, width=73, title="How points are earned")

    def keys(self) -> Keys:
        return *self._tables.keys(), self.leave(None)


class Turn(Enum):
    OLDER = 1
    NEWER = -1
    TO_STANDING = 0


def contests_per_page() -> int:
    """Each needs a heading, a row for each game and a row for the standing."""
    return max(1, _HALL_ROWS // (len(GAMES) + 2))


def _prize(title: str, names: list[str], points: int, score: Score | None = None) -> Row:
    if not names:
        return Row(0, "nobody", [""], f"{title}: nobody", lead=title)
    words = f"{title}: {listed(names)}, {counted(points, 'point')}"
    return Row(0, listed_within(names, 36), [counted(points, "point")], words, score, lead=title)


def _contest_table(winners: Winners) -> Table:
    """Tied winners of a game have a row each, so that each of their games can be watched."""
    (period, dates), rows = winners.contest, []
    for spec, _, scores in winners.by_game:
        prizes = [_prize(spec.title, [each.name], each.score, each) for each in scores]
        rows += prizes or [_prize(spec.title, [], 0)]
    if (entries := winners.of_standing) is not None:
        names = [entry.name for entry in entries]
        rows.append(_prize("Daily standing", names, entries[0].points if entries else 0))
    title = f"{period.title}, {dates}" if dates else period.title
    return Table(title, BROWN if dates else BLUE, [Column("", 14)], rows, lead_width=16)


class HallOfFame(Page[Turn | Pick[Score] | None]):
    """One page of it, with the winners of a few months and seasons."""

    art = "fame"

    def __init__(self, call: Call, winners: list[Winners], page: int, pages: int) -> None:
        super().__init__(call)
        self._page, self._pages = page, pages
        self._tables = Tables[Score]([*map(_contest_table, winners)], packed=True)
        self.title = f"Hall of fame, page {page + 1} of {pages}."

    def body(self) -> Body:
        if self._tables.tables:
            return self._tables, legend(self._tables.tables)
        first = Text("Nobody is here yet. The first name could be yours.", YELLOW)
        how = (
            f"When {month_name(self.call.clock.today[:7])} ends, the best score in each game "
            "and the leader of the daily standing enter the hall for good."
        )
        return [Panel(first, "", how, width=73, height=8)]

    def keys(self) -> Keys:
        turning: Keys = [
            f"Page {self._page + 1} of {self._pages}",
            Action("tab", "older", self.closing(Turn.OLDER), also=("n", "right")),
            Action("left", "", self.closing(Turn.NEWER), button="newer"),
        ]
        return [
            *(turning if self._pages > 1 else []),
            *pick_keys(self._tables, self.close),
            Action("s", "standing", self.closing(Turn.TO_STANDING)),
            self.leave(None),
        ]
