"""Finds the games of other packages, and gives each game on offer its key."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import wraps
from importlib.metadata import EntryPoint, distributions
from inspect import isfunction, signature
from io import StringIO
from string import ascii_uppercase
from traceback import extract_tb
from typing import Any

from ansi_art.gallery import Gallery
from games.protocol import RESERVED_MENU_KEYS, DrawOptions, Game, GameUI, Lesson, ReviewUI
from games.spec import GameSpec

GROUP = "rampdoor.games"


class Unfit(Exception):
    """Its text says what is wrong with a game."""


def find(registered: Mapping[str, GameSpec]) -> tuple[dict[str, GameSpec], dict[str, str]]:
    """Every sound game by name, and why each of the others is left out."""
    installed, broken = dict(registered), {}
    for entry in _entry_points():
        try:
            # What a package prints would go to the caller, or into a command's JSON.
            with redirect_stdout(StringIO()):
                if (spec := entry.load()) in registered.values():
                    continue
                spec = _with_package(spec, entry)
                if problem := spec.problem(installed.values()):
                    raise Unfit(problem)
                load(spec)
                _contain_exits(spec)
            installed[spec.name] = spec
        except (Exception, SystemExit) as error:
            reason = error if isinstance(error, Unfit) else f"it cannot be loaded: {told(error)}"
            game = f"{entry.name} ({entry.value})"
            broken[game] = f"the game {game} is left out: {reason}"
    return installed, broken


def _entry_points() -> list[EntryPoint]:
    """One package's damaged metadata would make `entry_points()` raise for them all."""
    found: dict[tuple[str, str], EntryPoint] = {}
    for package in distributions():
        try:
            found |= {(e.name, e.value): e for e in package.entry_points if e.group == GROUP}
        except (OSError, TypeError, ValueError):
            continue
    return [found[key] for key in sorted(found)]


def _with_package(spec: object, entry: EntryPoint) -> GameSpec:
    if not isinstance(spec, GameSpec):
        raise Unfit(f"its entry point must be a GameSpec, not a {type(spec).__name__}")
    return spec._replace(package=spec.package or sys.modules[entry.module].__package__ or "")


def load(spec: GameSpec) -> None:
    """Import all of a game and read its art, so that no caller is the first to find them broken."""
    classes: list[tuple[str, object, type, str]] = [
        ("GAME", spec.rules, Game, "seed, start"),
        ("UI", spec.ui_class, GameUI, "game, draw_options, mode, can_save"),
    ]
    if spec.coach:
        classes.append(("REVIEW", spec.review_class, ReviewUI, "record, draw_options"))
    for name, found, base, arguments in classes:
        if not (isinstance(found, type) and issubclass(found, base)):
            raise Unfit(f"its {name} must be a subclass of {base.__name__}")
        if missing := sorted(getattr(found, "__abstractmethods__", ())):
            raise Unfit(f"its {name} lacks {', '.join(missing)}")
        try:
            signature(found).bind(*arguments.split())
        except TypeError:
            raise Unfit(f"its {name} must be made from ({arguments})") from None
    version = getattr(spec.rules, "RULES_VERSION", None)
    if type(version) is not int or not 0 < version < 1000:
        raise Unfit("its GAME needs a RULES_VERSION from 1 to 999")
    if not (spec.lessons and all(isinstance(lesson, Lesson) for lesson in spec.lessons)):
        raise Unfit("its LESSONS must be a tuple of at least one Lesson")
    for lesson in spec.lessons:
        lines = lesson.heading, *lesson.lines, *lesson.touch_lines
        if isinstance(lesson.lines, str) or not all(isinstance(line, str) for line in lines):
            raise Unfit("the lines of each Lesson must be a tuple of strings")
    gallery = Gallery(more=spec.pictures)
    if not all(
        isinstance(sample, bytes) for sample in spec.ui_class.colour_key(DrawOptions(gallery))
    ):
        raise Unfit("its colour_key must give rows of cells")
    for name in spec.pictures:
        if gallery.built_in_path(name).stem == name:
            gallery.picture(name)


def _contain_exits(spec: GameSpec) -> None:
    """The door enters a game by its classes and lessons, and survives only an `Exception`."""
    lessons: Any = sys.modules[f"{spec.home}.lessons"]
    lessons.LESSONS = [
        each._replace(illustrate=each.illustrate and _without_exit(each.illustrate))
        for each in spec.lessons
    ]
    classes: list[type] = [spec.rules, spec.ui_class, *([spec.review_class] if spec.coach else [])]
    for owner in {base for each in classes for base in each.__mro__}:
        if f"{owner.__module__}.".startswith(f"{spec.home}."):
            for name, member in list(vars(owner).items()):
                if isfunction(member):
                    setattr(owner, name, _without_exit(member))
                elif isinstance(member, property) and member.fget:
                    setattr(owner, name, member.getter(_without_exit(member.fget)))
                elif isinstance(member, staticmethod | classmethod):
                    setattr(owner, name, type(member)(_without_exit(member.__func__)))


def _without_exit(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def contained(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except SystemExit as error:
            if type(error) is not SystemExit:  # A signal is stopping the command.
                raise
            raise RuntimeError("a game must not call sys.exit") from error

    return contained


def told(error: BaseException, folder: str = "") -> str:
    """An exception and where it was raised, or where it last passed through this folder."""
    frames = [frame for frame in extract_tb(error.__traceback__)[1:] if frame.line]
    frames = [frame for frame in frames if frame.filename.startswith(folder)] or frames
    is_placed = frames and not isinstance(error, SyntaxError | ImportError)
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if is_placed else ""
    return f"{type(error).__name__}: {error}{place}"


def offer(
    installed: Mapping[str, GameSpec], chosen: Sequence[str], broken: Mapping[str, str]
) -> tuple[dict[str, GameSpec], list[str]]:
    """The games on offer, and why any other that is wanted is not.

    Each of `chosen` is a name, or a name, a colon and a key. With none, every game is wanted.
    """
    wanted, keyed, reasons = {}, dict[str, GameSpec](), []
    for choice in chosen or installed:
        name, _, key = choice.partition(":")
        if spec := installed.get(name):
            wanted[name] = spec._replace(key=key.upper() or spec.key)
        elif not any(game.startswith(f"{name} ") for game in broken):
            known = ", ".join(installed)
            reasons.append(f"the games setting names {name!r}, which is not one of these: {known}")
    # A game that asks for a key is served before any that takes what is left.
    for spec in sorted(wanted.values(), key=lambda spec: not spec.key):
        spec = spec._replace(key=spec.key or _free_key(spec, keyed))
        if not spec.key:
            reasons.append(f"the game {spec.name} is left out: every key on the menu is in use")
        elif problem := spec.key_problem(keyed.values()):
            reasons.append(f"the game {spec.name} is left out: {problem}{_cure(spec, wanted)}")
        else:
            keyed[spec.name] = spec
    if chosen and not keyed:
        reasons.append("the games setting leaves no game to play, so all are offered")
        return offer(installed, (), broken)[0], reasons
    return {name: keyed[name] for name in wanted if name in keyed}, reasons


def _free_key(spec: GameSpec, others: Mapping[str, GameSpec]) -> str:
    """The initial of a word in its title, or else a digit, or else any letter."""
    initials = [word[0] for word in spec.title.upper().split() if word[0] in ascii_uppercase]
    taken = RESERVED_MENU_KEYS | {other.key for other in others.values()}
    return next((k for k in (*initials, *"1234567890", *ascii_uppercase) if k not in taken), "")


def _cure(spec: GameSpec, wanted: Mapping[str, GameSpec]) -> str:
    key = _free_key(spec, wanted)
    return key and f'; list it as "{spec.name}:{key}" in the games setting to give it another'
