"""The main menu, and the goodbye that follows it."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from ansi_art.canvas import WIDTH, Canvas
from ansi_art.colours import CYAN, LIGHT_GREEN, YELLOW
from ansi_art.gallery import NARROW, Gallery
from door.features.accounts.options import on_or_off, switch_sound
from door.features.daily.flow import begin_daily
from door.features.menu.game_list import GameList
from door.features.tables.careers import own_streak
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.hooks import MenuItem
from door.session.screen import Action
from door.store.dailies import Attempt, todays_attempts
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.blocks import Gap, Spoken, Text, Verbatim
from door.ui.choices import Choice, Choices
from door.ui.day_end import when_the_day_turns
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from games.catalogue import FEW, GAMES
from games.spec import GameSpec
from games.words import counted

_GOODBYE_MS = 1200
_ORDER = "TH?PFYNWOLI"  # Any other item follows these.


class DailyStatus(NamedTuple):
    attempts: dict[str, Attempt]
    streak: int


def read_daily_status(db: Database, player: PlayerRef, today: str) -> DailyStatus:
    return DailyStatus(todays_attempts(db, player, today), own_streak(db, player, today))


class MenuFacts(NamedTuple):
    daily: DailyStatus | None = None
    listed: frozenset[str] = frozenset()  # The keys of the items that are not always listed.


def read_menu_facts(
    db: Database, info: CallInfo, player: PlayerRef | None, today: str, items: list[MenuItem]
) -> MenuFacts:
    listed = frozenset(
        item.key
        for item in items
        if (item.is_listed and item.is_listed(db, player))
        or (item.is_allowed and item.is_allowed(db, info, player))
    )
    return MenuFacts(read_daily_status(db, player, today) if player else None, listed)


def _daily_line(status: DailyStatus | None) -> str:
    if status is None:
        return ""
    named = [(GAMES[game].title, attempt) for game, attempt in status.attempts.items()]
    if len(named) > 2:  # There is room only to count them.
        tally = Counter(status.attempts.values())
        named = [(str(tally[attempt]), attempt) for attempt in Attempt if tally[attempt]]
    states = [
        f"{name} {attempt.value if attempt is Attempt.DONE else f'[{attempt.value}]'}"
        for name, attempt in named
    ]
    streak = counted(status.streak, "day", stress=status.streak > 0)
    return f"Today's daily: {', '.join(states)}. Streak: {streak}."


def _art(gallery: Gallery) -> str:
    """The menu's own art shows the built-in games, and leaves no room for many others."""
    shown = [spec.name for spec in GAMES.registered.values() if spec.menu_picture]
    if len(GAMES) <= FEW and all(name in GAMES for name in shown):
        return "menu"
    is_ours = gallery.is_built_in("menu") and gallery.is_built_in("menu" + NARROW)
    return "banner" if is_ours else "menu"


class Menu(Page[MenuItem | GameSpec | None]):
    """Closes with None when the caller leaves."""

    def __init__(self, call: Call, news: str, items: list[MenuItem], facts: MenuFacts) -> None:
        super().__init__(call)
        self.art = _art(call.gallery)
        attempts = facts.daily.attempts if facts.daily else {}
        self._dailies = [
            MenuItem(f"daily {spec.name}", f"{spec.title} daily", partial(begin_daily, spec=spec))
            for spec in GAMES.values()
            if attempts.get(spec.name, Attempt.DONE) is not Attempt.DONE
        ][:2]
        # A thumb's first choice is a daily that is still to be played.
        games = [spec.key.lower() for spec in GAMES.values()][:2]
        self.commonest = [item.key for item in self._dailies] or games
        self._news, self._daily = news, _daily_line(facts.daily)
        items = sorted(items, key=lambda item: (_ORDER + item.key).index(item.key))
        self._listed = [
            item
            for item in items
            if item.key in facts.listed or not (item.is_listed or item.is_allowed)
        ]
        self._unlisted = [item for item in items if item not in self._listed]

    def _games(self) -> GameList:
        return GameList(
            [
                (each, Action(each.key.lower(), each.title, self.closing(each)))
                for each in GAMES.values()
            ]
        )

    def _action(self, item: MenuItem) -> Action:
        return Action(item.key.lower(), item.label, self.closing(item))

    def body(self) -> Body:
        minutes = self.call.limits.minutes_left
        time_left = f", {minutes} min left" if minutes else ""
        choices = [Choice(self._action(item)) for item in self._listed]
        return [
            Spoken(f"Main menu. {self.call.name}{time_left}."),
            Gap(),
            self._games(),
            Gap(),
            Choices(choices, across=3 if len(choices) <= 9 else 4),
            Gap(0 if self._news else 1),
            Text(self._daily, CYAN, LIGHT_GREEN),
            *([Text(Verbatim(self._news), YELLOW)] if self._news else []),
        ]

    def keys(self) -> Keys:
        sound = f"sound is {on_or_off(self.call.terminal.options.sound)}"
        return [
            "" if self.is_touched else "Press a key to choose",
            *(self._action(item)._replace(label="") for item in self._unlisted),
            *(self._action(item)._replace(label="", button=item.label) for item in self._dailies),
            Action("s", sound, partial(switch_sound, self.call), button=None),  # Options has one.
            Action("q", "leave", self.closing(None), asks="Leave the door?"),
        ]

    def picture(self) -> Canvas:
        canvas = super().picture()
        if self.art == "menu" and canvas.width == WIDTH and self.call.gallery.is_built_in(self.art):
            for spec in GAMES.values():
                if spec.menu_picture:
                    canvas.add_region(*spec.menu_picture, spec.key.lower())
        return canvas

    def sentences(self) -> list[str]:
        return [*super().sentences(), "Q: Leave"]

    def prompt(self) -> str:
        return "Your choice?"


class Goodbye(Page[None]):
    """It stays for a moment, because a host redraws as soon as the door exits."""

    art, key_elsewhere = "goodbye", ENTER

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._until = call.clock.now + _GOODBYE_MS

    def body(self) -> Body:
        call, board = self.call, self.call.settings.board_name
        thanks = f"Thanks for playing, {call.name}." if call.player else "Thanks for playing."
        return Verbatim(thanks), "", Verbatim(f"Back to {board}" if board else "Goodbye!")

    def keys(self) -> Keys:
        return [f"A new daily challenge is dealt {when_the_day_turns(self.call.clock)}"]

    def prompt(self) -> str:
        return f"{self.keys()[0]}."

    def press(self, key: str) -> None:
        self.close(None)

    def tick(self) -> None:
        if self.call.clock.now >= self._until:
            self.close(None)

    def next_tick(self) -> int:
        return self._until - self.call.clock.now
