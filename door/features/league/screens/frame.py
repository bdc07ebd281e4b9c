"""What the league's screens share: the banner, the tabs, and the line about the link."""

from abc import abstractmethod
from enum import Enum
from typing import ClassVar

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREY, MAGENTA, RED, WHITE
from ansi_art.widgets import button, key_line, keycap
from door.features.league.view import OwnGames, View
from door.features.tables.picker import TABLE_STEPS
from door.features.tables.queries import Score
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS

TOP, HEIGHT = 6, 15  # A screen has these rows to itself.


class Tab(Enum):
    """The first letter of each is its key."""

    TODAY = "Today"
    STANDINGS = "Standings"
    CHAMPIONS = "Champions"
    BEST_GAMES = "Best games"

    @property
    def key(self) -> str:
        return self.value[0]


class LeagueScreen(Screen[Tab | Score | None]):
    """Closes with another tab, with a game to watch or race, or with None."""

    is_list = True
    tab: ClassVar[Tab]

    def __init__(self, call: Call, view: View, own: OwnGames) -> None:
        super().__init__(call)
        self.view, self.own = view, own

    @abstractmethod
    def press_in_body(self, key: str) -> None: ...

    @abstractmethod
    def draw_body(self, canvas: Canvas) -> str:
        """Return the keys that it adds to the line of keys."""

    @abstractmethod
    def describe_body(self) -> list[str]: ...

    def press(self, key: str) -> None:
        tabs = list(Tab)
        if key.lower() in LEAVE_KEYS:
            self.close(None)
        elif key in TABLE_STEPS:
            self.close(tabs[(tabs.index(self.tab) + TABLE_STEPS[key]) % len(tabs)])
        elif chosen := [tab for tab in tabs if tab.key == key.upper()]:
            self.close(chosen[0])
        else:
            self.press_in_body(key)

    def draw(self) -> Canvas:
        canvas, now = self.call.gallery.page("league"), self.call.clock.unix_time
        for index, tab in enumerate(Tab):
            colour, ink = (MAGENTA, WHITE) if tab is self.tab else (BLUE, GREY)
            label = keycap(tab.key, colour) + cells(f" {tab.value}", ink)
            button(canvas, TOP - 1, label, tab.key.lower(), 11 + 18 * index)
        keys = self.draw_body(canvas)
        state = self.view.state(now)
        is_bad = self.view.is_in_trouble(now)
        canvas.centre(
            TOP + HEIGHT, cells(f" {state} ", WHITE, RED) if is_bad else cells(state, CYAN)
        )
        key_line(canvas, "  ".join(filter(None, (keys, "[Tab] next", "[Enter] done"))))
        return canvas

    def describe(self) -> list[str]:
        others = ", ".join(f"{tab.key}: {tab.value}" for tab in Tab if tab is not self.tab)
        return [
            f"The league: {self.tab.value}.",
            self.view.state(self.call.clock.unix_time),
            *self.describe_body(),
            f"{others}. Enter when done.",
        ]
