"""The games on offer. Adding one means a subpackage and an entry here."""

from importlib import import_module
from typing import NamedTuple, cast

from games.protocol import DrawOptions, Game, GameUI, Lesson


class GameSpec(NamedTuple):
    """A game's code is imported when it is first played, which keeps a door's launch short."""

    name: str
    title: str
    key: str
    designer: str
    pitch: str
    stage_name: str
    reach_name: str
    real_time: bool

    @property
    def rules(self) -> type[Game]:
        return cast(type[Game], import_module(f"games.{self.name}.rules").GAME)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(import_module(f"games.{self.name}.lessons").LESSONS)

    def make_ui(
        self, game: Game, draw_options: DrawOptions, mode: str = "", can_save: bool = False
    ) -> GameUI:
        make = import_module(f"games.{self.name}.ui").UI
        return cast(GameUI, make(game, draw_options, mode, can_save))


DICE = GameSpec(
    name="dice",
    title="Dice Rollers",
    key="D",
    designer="Tim Rivers",
    pitch="Roll two dice and shut the box",
    stage_name="round",
    reach_name="Cleared",
    real_time=False,
)
RAMPCUBE = GameSpec(
    name="rampcube",
    title="Rampcube",
    key="R",
    designer="William Soleau",
    pitch="Catch the tiles and build Cubes",
    stage_name="level",
    reach_name="Level",
    real_time=True,
)
GAMES = {spec.name: spec for spec in (DICE, RAMPCUBE)}
