"""A game's entry in the catalogue, which is all that the door knows about that game."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, cast

from ansi_art.colours import BLUE, LIGHT_CYAN
from ansi_art.gallery import NARROW, Picture
from games.protocol import DrawOptions, Game, GameUI, Lesson, Mode, ReviewUI

OPENING_ROWS, NARROW_OPENING_ROWS = 16, 10


class GameSpec(NamedTuple):
    """A game's code is imported when it is first needed, which keeps a door's launch short."""

    name: str  # In the store, in JSON and after --game, so it must never change.
    title: str
    key: str  # The capital letter that chooses it in the menus.
    designer: str  # The title and the opening screen credit this person, unless it is empty.
    pitch: str  # The line under the title in the menu.
    stage_name: str  # What `Game.stage` counts, such as "round".
    reach_name: str  # The heading for `Game.reach` in the tables.
    real_time: bool = False  # Its clock runs between moves, so it can be paused.

    package: str = ""  # Where its code and art are, if not in games/NAME.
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
        return {name: Picture(height, self._package) for name, height in rows.items()}

    def make_ui(
        self,
        game: Game,
        draw_options: DrawOptions,
        mode: Mode = Mode.ORDINARY,
        can_save: bool = False,
    ) -> GameUI:
        ui_class: Any = self.ui_class  # Each game's UI takes its own kind of Game first.
        return cast(GameUI, ui_class(game, draw_options, mode, can_save))

    @property
    def _package(self) -> str:
        return self.package or f"games.{self.name}"

    def _module(self, name: str) -> ModuleType:
        return import_module(f"{self._package}.{name}")
