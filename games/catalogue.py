"""The games on offer. Adding one means a subpackage and an entry here."""

from importlib import import_module
from typing import NamedTuple, cast

from games.protocol import Game, Lesson, Look, Table


class Kind(NamedTuple):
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

    def table(self, game: Game, look: Look, mode: str = "", can_save: bool = False) -> Table:
        make = import_module(f"games.{self.name}.table").TABLE
        return cast(Table, make(game, look, mode, can_save))


DICE = Kind(
    name="dice",
    title="Dice Rollers",
    key="D",
    designer="Tim Rivers",
    pitch="Roll two dice and shut the box",
    stage_name="round",
    reach_name="Cleared",
    real_time=False,
)
RAMPCUBE = Kind(
    name="rampcube",
    title="Rampcube",
    key="R",
    designer="William Soleau",
    pitch="Catch the tiles and build Cubes",
    stage_name="level",
    reach_name="Level",
    real_time=True,
)
KINDS = {kind.name: kind for kind in (DICE, RAMPCUBE)}
