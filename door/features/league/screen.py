"""The league's tables, on four tabs."""

from collections.abc import Sequence
from enum import Enum
from functools import partial

from ansi_art.colours import BLUE, CYAN, GREY, LIGHT_RED, MAGENTA, WHITE, YELLOW
from door.features.league.packets import DayTable
from door.features.league.rows import champions, day_table, standings
from door.features.league.view import Link, OwnGames, View, as_score
from door.features.tables.queries import Score
from door.features.tables.rows import NOBODY_YET
from door.features.tables.screen import Pick, pick_keys
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import ANY, Gap, Stack, Text, Verbatim
from door.ui.choices import Choice, Choices
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Table

_PLACES_IN_PLAIN_TEXT = 10
_NO_PEEKING = "No peeking! Today's best games can be watched and raced tomorrow."


class Tab(Enum):
    """The first letter of each is its key."""

    TODAY = "Today"
    STANDINGS = "Standings"
    CHAMPIONS = "Champions"
    BEST_GAMES = "Best games"


_WHILE_EMPTY = {
    Tab.TODAY: NOBODY_YET,
    Tab.STANDINGS: "Nobody yet. Play today's challenge to take the lead.",
    Tab.CHAMPIONS: "None yet. A month's champions are named on the 3rd.",
    Tab.BEST_GAMES: "None yet. A day's best games appear here when it has closed.",
}


class LeagueScreen(Page[Tab | Pick[Score] | None]):
    art = "league"

    def __init__(self, call: Call, tab: Tab, view: View, own: OwnGames) -> None:
        super().__init__(call)
        self._tab, self._view, self._own = tab, view, own
        self.title = f"The league: {tab.value}."
        found = [*map(self._marked, self._read_tables())] if view.heard else []
        self._tables = Tables[Score](
            found, packed=tab is Tab.BEST_GAMES, spoken_rows=_PLACES_IN_PLAIN_TEXT
        )

    def _read_tables(self) -> list[Table]:
        match self._tab:
            case Tab.TODAY:
                return [*map(day_table, self._view.open_tables())]
            case Tab.STANDINGS:
                return standings(self._view.report)
            case Tab.CHAMPIONS:
                return champions(self._view.report)
        return [*map(_with_games, self._view.closed_tables())]

    def _marked(self, table: Table) -> Table:
        view, own_names = self._view, (self._own.name, self._view.tag)
        rows = [row._replace(is_own=row.name in own_names) for row in table.rows]
        # A broken link must not look like a quiet day.
        is_current = view.link is Link.WORKING and view.report.day >= view.today
        nobody = "None had come when the league was last heard."
        return table._replace(
            rows=rows, while_empty=_WHILE_EMPTY[self._tab] if is_current else nobody
        )

    def _notes(self) -> Sequence[str]:
        if self._tab is Tab.STANDINGS:
            return ["Each daily earns points by place. A board's entry is its best score."]
        return self._own.notes[:4] if self._tab is Tab.TODAY else []

    def body(self) -> Body:
        tabs = [
            Choice(
                Action(tab.value[0].lower(), tab.value, self.closing(tab)),
                "",
                *((MAGENTA, WHITE) if tab is self._tab else (BLUE, GREY)),
            )
            for tab in Tab
        ]
        none = (
            _WHILE_EMPTY[self._tab]
            if self._tab is Tab.BEST_GAMES
            else "There are no tables to show."
        )
        now = self.call.clock.unix_time
        ink = LIGHT_RED if self._view.is_in_trouble(now) else CYAN
        return [
            Choices(tabs, across=4),
            self._tables if self._tables.tables else Stack(Gap(ANY), none, Gap(ANY)),
            *(Text(Verbatim(note), YELLOW) for note in self._notes()),
            Text(Verbatim(self._view.state(now)), ink),
        ]

    def keys(self) -> Keys:
        tabs = list(Tab)
        before, after = (tabs[(tabs.index(self._tab) + step) % len(tabs)] for step in (-1, 1))
        keys = pick_keys(self._tables, self.close) or self._tables.keys()
        if self._tab is Tab.TODAY:
            keys.append(Action("w", "", partial(self.call.tell, _NO_PEEKING), also=("g",)))
        elif len(self._tables.tables) > 1 and self._tables.picked:
            keys.append(Action("n", "older", self._older))
        return [
            *keys,
            Action("tab", "next", self.closing(after), also=("right",)),
            Action("left", "", self.closing(before)),
            self.leave(None),
        ]

    def _older(self) -> None:
        if not self._tables.jump(1):
            self._tables.enter_from(1)


def _with_games(table: DayTable) -> Table:
    shown = day_table(table)
    pairs = zip(shown.rows, table.places, strict=True)
    return shown._replace(rows=[row._replace(item=as_score(table, place)) for row, place in pairs])
