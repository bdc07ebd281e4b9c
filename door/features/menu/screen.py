"""The main menu."""

from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.widgets import key_line, keycap, prose, ribbon, unstressed
from door.features.accounts.options import switch_sound
from door.features.tables.careers import own_streak
from door.session.call import Call
from door.session.hooks import MenuItem
from door.session.screen import Screen
from door.store.dailies import Attempt, todays_attempts
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.day_end import when_the_day_turns
from door.ui.layout import two_abreast
from door.ui.page import ENTER, Page, Verbatim
from games.catalogue import GAMES
from games.words import counted

# These are the columns of choices, each with its left edge and its width.
_COLUMNS = (5, 24), (30, 24), (55, 24)
_COLUMNS_IN_A_LEAGUE = (0, 23), (24, 17), (42, 17), (60, 19)


_ORDER = "TH?PFYNWO"  # Any other item follows these.


class DailyStatus(NamedTuple):
    attempts: dict[str, Attempt]
    streak: int


def read_daily_status(db: Database, player: PlayerRef, today: str) -> DailyStatus:
    return DailyStatus(todays_attempts(db, player, today), own_streak(db, player, today))


class MenuFacts(NamedTuple):
    daily: DailyStatus | None = None
    listed: frozenset[str] = frozenset()  # The keys of the items that are not always listed.


def read_menu_facts(
    db: Database, player: PlayerRef | None, today: str, items: list[MenuItem]
) -> MenuFacts:
    listed = frozenset(item.key for item in items if item.is_listed and item.is_listed(db))
    return MenuFacts(read_daily_status(db, player, today) if player else None, listed)


def _daily_line(status: DailyStatus | None) -> str:
    if status is None:
        return ""
    # With more than two games there is room only for their keys.
    names = {name: spec.title if len(GAMES) <= 2 else spec.key for name, spec in GAMES.items()}
    states = [
        f"{names[game]} {attempt.value if attempt is Attempt.DONE else f'[{attempt.value}]'}"
        for game, attempt in status.attempts.items()
    ]
    streak = counted(status.streak, "day", stress=status.streak > 0)
    return f"Today's daily: {', '.join(states)}. Streak: {streak}."


class Menu(Screen[str]):
    """Closes with the key that was chosen, in lower case."""

    def __init__(self, call: Call, news: str, items: list[MenuItem], facts: MenuFacts) -> None:
        super().__init__(call)
        self._news, self._daily = news, _daily_line(facts.daily)
        self._in_league = "L" in facts.listed
        self._games = list(GAMES.values())
        self._others = {i.key: i.label for key in _ORDER for i in items if i.key == key}
        self._choices = {spec.key: spec.title for spec in self._games} | self._others
        if self._in_league:
            self._choices["L"] = "The league"

    def press(self, key: str) -> None:
        if key.upper() == "S":
            switch_sound(self.call)
        elif key.upper() in (*self._choices, "L", "Q"):
            self.close(key.lower())

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("menu")
        # A second row of games takes up the blank rows.
        games_top = 14 if len(self._games) <= 2 else 13
        for spec, row, middle in two_abreast(self._games, 20):
            y, colour = games_top + 2 * row, spec.colour
            canvas.centre(y, ribbon("", background=colour, width=37), middle)
            name = cells(f"[{spec.key}] ", YELLOW, colour) + cells(spec.title, WHITE, colour)
            canvas.centre(y, name, middle)
            canvas.centre(y + 1, cells(spec.pitch, CYAN), middle)
            canvas.add_region(middle - 18, y, 37, 2, spec.key.lower())
        for index, (key, label) in enumerate(self._others.items()):
            self._draw_choice(canvas, *divmod(index, 3), key, label)
        canvas.centre(20 if self._news else 21, prose(self._daily, CYAN, LIGHT_GREEN))
        canvas.centre(21, cells(self._news, YELLOW))
        sound = "on" if self.call.terminal.options.sound else "off"
        if self._in_league:
            # The league needs a fourth column, which the keys from the bottom line fill up.
            fourth = {"L": "The league", "S": f"Sound is {sound}", "Q": "Leave"}
            for row, (key, label) in enumerate(fourth.items()):
                self._draw_choice(canvas, row, 3, key, label)
            key_line(canvas, "Press a key to choose")
        else:
            key_line(canvas, f"Press a key to choose  [S] sound is {sound}  [Q] leave")
        return canvas

    def _draw_choice(self, canvas: Canvas, row: int, column: int, key: str, label: str) -> None:
        left, width = (_COLUMNS_IN_A_LEAGUE if self._in_league else _COLUMNS)[column]
        canvas.put(left + 2, 17 + row, keycap(key, BLUE) + cells(f" {label}", GREY))
        canvas.add_region(left, 17 + row, width, 1, key.lower())

    def describe(self) -> list[str]:
        minutes = self.call.limits.minutes_left
        time_left = f", {minutes} min left" if minutes else ""
        return [
            f"Main menu. {self.call.name}{time_left}.",
            self._news,
            unstressed(self._daily),
            *(f"{key}: {label}" for key, label in self._choices.items()),
            "Q: Leave",
            "Your choice?",
        ]


_SHOWN_MS = 1200


class Goodbye(Page):
    key_elsewhere = ENTER

    def __init__(self, call: Call) -> None:
        board = call.settings.board_name
        thanks = f"Thanks for playing, {call.name}." if call.player else "Thanks for playing."
        lines = [Verbatim(thanks), "", Verbatim(f"Back to {board}" if board else "Goodbye!")]
        next_daily = f"A new daily challenge is dealt {when_the_day_turns(call.clock)}"
        super().__init__(call, "goodbye", lines, next_daily)
        self._until = call.clock.now + _SHOWN_MS

    def press(self, key: str) -> None:
        self.close(ENTER)

    def tick(self) -> None:
        if self.call.clock.now >= self._until:
            self.close(ENTER)

    def next_tick(self) -> int:
        return self._until - self.call.clock.now
