"""Tells a game's crash from the door's own, so that it need end nothing but that game."""

from traceback import walk_tb

from games.catalogue import GAMES
from games.spec import GameSpec


class GameFault(RuntimeError):
    """A game gave the door something that it cannot use."""

    def __init__(self, spec: GameSpec, what: str) -> None:
        super().__init__(what)
        self.spec = spec


def culprit(error: BaseException | None) -> GameSpec | None:
    """The game in whose code the error, or one that caused it, was raised."""
    if error is None:
        return None
    if isinstance(error, GameFault):
        return error.spec
    modules = [f"{frame.f_globals.get('__name__')}." for frame, _ in walk_tb(error.__traceback__)]
    # One game's package may lie inside another's.
    for spec in sorted(GAMES.contents.installed.values(), key=lambda spec: -len(spec.home)):
        if any(module.startswith(f"{spec.home}.") for module in modules):
            return spec
    return culprit(error.__cause__)
