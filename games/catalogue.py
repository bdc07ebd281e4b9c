"""The games on offer: those that are registered here, and those of other packages.

Looking for other packages would slow a door's launch. So `GAMES` does that when it is first read,
and the title makes do with `at_a_glance`.
"""

import logging
import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from threading import RLock
from typing import NamedTuple

from ansi_art.gallery import Picture
from games.dice import DICE
from games.rampcube import RAMPCUBE
from games.spec import NAME_PATTERN, GameSpec
from games.words import listed

__all__ = ["DICE", "GAMES", "RAMPCUBE", "register"]

FEW = 4  # With more games than this, screens say less of each, or show this many at a time.

log = logging.getLogger("rampdoor")


class Contents(NamedTuple):
    installed: dict[str, GameSpec]
    offered: dict[str, GameSpec]  # In the order in which the screens show them, each with its key.
    left_out: list[str]  # A sentence for each game that cannot be offered.


class Credit(NamedTuple):
    """What the title says of a game."""

    title: str
    designer: str
    year: int


class Catalogue(Mapping[str, GameSpec]):
    """The games on offer, by name."""

    def __init__(self) -> None:
        self.registered: dict[str, GameSpec] = {}
        self.chosen: Sequence[str] = ()  # The sysop's `games` setting.
        self.remembered: list[Credit] = []  # As an earlier process found them.
        self.reading: Callable[[], AbstractContextManager[None]] = nullcontext
        self._contents: Contents | None = None
        self._lock = RLock()  # The store's thread may be the first to ask.

    def choose(self, chosen: Sequence[str]) -> None:
        if chosen != self.chosen:
            self.chosen = chosen
            self.forget()

    def forget(self) -> None:
        self._contents = None

    @property
    def is_loaded(self) -> bool:
        return self._contents is not None

    @property
    def contents(self) -> Contents:
        with self._lock:
            if self._contents is None:
                from games import plug_ins

                # A package may read the catalogue while it is being imported.
                self._contents = Contents(self.registered, self.registered, [])
                with self.reading():
                    installed, broken = plug_ins.find(self.registered)
                offered, unoffered = plug_ins.offer(installed, self.chosen, broken)
                self._contents = Contents(installed, offered, [*broken.values(), *unoffered])
                for reason in self._contents.left_out if log.hasHandlers() else ():
                    log.warning("%s", reason)
            return self._contents

    def installed(self, name: str) -> GameSpec | None:
        """A game that is not on offer can still play its records."""
        return self.registered.get(name) or self.contents.installed.get(name)

    def at_a_glance(self) -> list[Credit]:
        """It may miss a game that has been installed or removed since the last call."""
        if self.remembered and not self.is_loaded:
            return self.remembered
        specs = self if self.is_loaded or self.chosen else self.registered
        return [Credit(spec.title, spec.designer, spec.year) for spec in specs.values()]

    def __getitem__(self, name: str) -> GameSpec:
        spec = self.registered.get(name)
        return spec if spec and spec.key and not self.chosen else self.contents.offered[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.contents.offered)

    def __len__(self) -> int:
        return len(self.contents.offered)


GAMES = Catalogue()


def register(spec: GameSpec) -> None:
    """Add a game that has no entry point. Raise ValueError if it would break a screen."""
    others = GAMES.registered.values()
    if problem := spec.problem(others) or spec.key_problem(others):
        raise ValueError(f"the game {spec.name!r} cannot be added: {problem}")
    GAMES.registered[spec.name] = spec
    GAMES.forget()


def was_removed(name: str) -> bool:
    """Whether a name from the store could be that of a game that is no longer on offer."""
    return name not in GAMES and bool(re.fullmatch(NAME_PATTERN, name))


class _InstalledPictures(Mapping[str, Picture]):
    def _all(self) -> dict[str, Picture]:
        return _pictures_of(GAMES.contents.installed)

    def __getitem__(self, name: str) -> Picture:
        return self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


def _pictures_of(specs: Mapping[str, GameSpec]) -> dict[str, Picture]:
    return {name: picture for spec in specs.values() for name, picture in spec.pictures.items()}


def game_pictures() -> Mapping[str, Picture]:
    return ChainMap(_pictures_of(GAMES.registered), _InstalledPictures())  # type: ignore[arg-type]


def tagline() -> str:
    """For example, "two games from 1991"."""
    credits = GAMES.at_a_glance()
    in_words = {1: "one game", 2: "two games", 3: "three games", 4: "four games"}
    count, years = in_words.get(len(credits), f"{len(credits)} games"), {c.year for c in credits}
    return f"{count} from {years.pop()}" if len(years) == 1 and 0 not in years else count


def titles() -> str:
    """For example, "Dice Rollers and Rampcube"."""
    return listed([credit.title for credit in GAMES.at_a_glance()])


register(DICE)
register(RAMPCUBE)
