"""A game's entry in the catalogue, which is all that the door knows about that game."""

import re
from collections.abc import Collection, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, cast

from ansi_art.colours import BLUE, BRIGHT, LIGHT_CYAN
from ansi_art.gallery import NARROW, PICTURES, Picture
from games.protocol import RESERVED_MENU_KEYS, DrawOptions, Game, GameUI, Lesson, Mode, ReviewUI

__all__ = ["GameSpec"]

OPENING_ROWS, NARROW_OPENING_ROWS = 16, 10
NAME_PATTERN = "[a-z][a-z0-9_]*"

_SCORE_KEYS = "id game player player_kind score initials date daily rank relaxed"
_LONGEST = {
    "name": 32,
    "title": 16,
    "designer": 30,
    "pitch": 37,
    "stage_name": 16,
    "reach_name": 8,
    "career_label": 18,
    "daily_pitch": 79,
    "why_ansi": 79,
    "reach_key": 32,
}


class GameSpec(NamedTuple):
    """A game's code is imported when it is first needed, which keeps a door's launch short."""

    name: str  # In the store, in JSON and after --game, so it must never change.
    title: str
    key: str  # The capital letter or digit that chooses it in the menus. "" takes any free one.
    designer: str  # The title and the opening screen credit this person, unless it is empty.
    pitch: str  # The line under the title in the menu.
    stage_name: str  # What `Game.stage` counts, such as "round".
    reach_name: str  # The heading for `Game.reach` in the tables.
    real_time: bool = False  # Its clock runs between moves, so it can be paused.

    package: str = ""  # Where its code and art are, if not beside its entry point.
    year: int = 0  # When the original game came out, if there was one.
    daily_pitch: str = "one attempt"
    reach_key: str = "reach"  # The key for `Game.reach` in `rampdoor scores --json`.
    # A player's own page shows their highest reach under this label, or else their total.
    career_label: str = "Best reach"
    career_is_summed: bool = False

    colour: int = BLUE  # The background of its headings, so it must be a dark colour.
    frame_colour: int = BLUE
    figure_colour: int = LIGHT_CYAN
    # Its pictures besides the opening one, with the rows that each may fill.
    art: Mapping[str, int] = {}

    plain_text: bool = False  # Its UI has `describe`, so it can be played without ANSI.
    why_ansi: str = "it is drawn as a picture"  # What a plain-text caller is told if not.
    initials: bool = False  # Its top five enter initials.
    saves: bool = False  # Its rules have `save_point`.
    practice: bool = False  # It can be played unranked.
    hints: bool = False  # Its UI has `hint`, which H shows in practice.
    coach: bool = False  # It has a review.py, whose REVIEW is a ReviewUI.
    narrow: bool = False  # Its UI also draws the narrow layout, when `DrawOptions.size` asks.
    # Where the menu's built-in art shows it, as x, y, width and height. A click there chooses it.
    menu_picture: tuple[int, int, int, int] | None = None

    @property
    def can_be_relaxed(self) -> bool:
        return self.real_time or self.saves

    @property
    def rules(self) -> type[Game]:
        return cast(type[Game], self._module("rules").GAME)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(self._module("lessons").LESSONS)

    @property
    def ui_class(self) -> type[GameUI]:
        return cast(type[GameUI], self._module("ui").UI)

    @property
    def review_class(self) -> type[ReviewUI]:
        return cast(type[ReviewUI], self._module("review").REVIEW)

    @property
    def pictures(self) -> dict[str, Picture]:
        rows = {self.name: OPENING_ROWS, self.name + NARROW: NARROW_OPENING_ROWS, **self.art}
        return {name: Picture(height, self.home) for name, height in rows.items()}

    def make_ui(
        self,
        game: Game,
        draw_options: DrawOptions,
        mode: Mode = Mode.ORDINARY,
        can_save: bool = False,
    ) -> GameUI:
        ui_class: Any = self.ui_class  # Each game's UI takes its own kind of Game first.
        ui = cast(GameUI, ui_class(game, draw_options, mode, can_save))
        ui.is_real_time = self.real_time
        return ui

    def problem(self, others: Collection["GameSpec"]) -> str | None:
        """Why this entry would break a screen or a command, if it would."""
        for field, longest in _LONGEST.items():
            text = getattr(self, field)
            if not (isinstance(text, str) and text.isprintable()):
                return f"its {field} must be one line of text"
            if len(text) > longest:
                return f"its {field} has room for only {longest} characters"
        if not re.fullmatch(NAME_PATTERN, self.name):
            return "its name must be a word in lower case"
        if any(self.name == other.name for other in others):
            return f"there is already a game called {self.name}"
        if not self.title.strip() or {"[", "]"} & set(self.title + self.designer):
            return "it needs a title, and neither that nor its designer may hold brackets"
        if not isinstance(self.key, str):
            return "its key must be one capital letter or digit"
        if self.reach_key in _SCORE_KEYS.split():
            return f"its reach_key, {self.reach_key}, already has a meaning in the JSON"
        if type(self.year) is not int:
            return "its year must be a whole number"
        return self._picture_problem(others)

    def _picture_problem(self, others: Collection["GameSpec"]) -> str | None:
        colours = self.colour, self.frame_colour, self.figure_colour
        if any(type(colour) is not int or not 0 <= colour < 16 for colour in colours):
            return "its colours must be from ansi_art.colours"
        if self.colour & BRIGHT:
            return "its colour is a background, so it cannot be a bright one"
        if self.menu_picture and [*map(type, self.menu_picture)] != [int] * 4:
            return "its menu_picture must be x, y, width and height"
        in_use = {*PICTURES, *(name for other in others for name in other.pictures)}
        if taken := self.pictures.keys() & in_use:
            return f"there is already a picture called {min(taken)}"
        return None

    def key_problem(self, others: Collection["GameSpec"]) -> str | None:
        if not re.fullmatch("[A-Z0-9]?", self.key):
            return "its key must be one capital letter or digit"
        if self.key and self.key in RESERVED_MENU_KEYS | {other.key for other in others}:
            return f"the key {self.key} is already in use"
        return None

    @property
    def home(self) -> str:
        """The package that holds its code and art."""
        return self.package or f"games.{self.name}"

    def _module(self, name: str) -> ModuleType:
        return import_module(f"{self.home}.{name}")
