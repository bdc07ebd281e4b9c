"""Plays seeded random games, and says in plain words what is wrong with the game."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from random import Random

from ansi_art.canvas import MAX_HEIGHT, NARROW_WIDTH, WIDE, Size
from ansi_art.gallery import Gallery
from door.features.authoring.other_process import check_in_another_process, figures
from door.features.authoring.pictures import check_lesson
from door.features.authoring.random_game import RandomGame, require_strings
from games.catalogue import GAMES
from games.faults import GameFault
from games.plug_ins import Unfit, load, told
from games.protocol import DAILY_START, QUIT, DrawOptions, Game, GameUI, IllegalMove, Mode
from games.record import DamagedRecord, Playback, Record, Recorder, RulesCrashed
from games.spec import GameSpec

GAMES_PLAYED = 12
_MOST_TURNS = 250
_OUTSIDE_CHANCE = (
    "it takes chance from outside the seed: the same seed and moves gave two different games. "
    "Use games.chance.draw, and no random, clock or variable that two games share"
)
_REPLAYS_DIFFERENTLY = (
    "its record replays differently from how it was played. Only play and advance may change "
    "the game, never the UI, and advance must give the same in one step as in many"
)


def check_game(spec: GameSpec, games: int = GAMES_PLAYED) -> None:
    """Raise AssertionError, with a line for each thing that is wrong with this game."""
    if problems := problems_with(spec, games):
        raise AssertionError("\n".join(problems))


def problems_with(spec: GameSpec, games: int = GAMES_PLAYED) -> list[str]:
    if not spec.package and (installed := GAMES.installed(spec.name)):
        spec = spec._replace(package=installed.package)
    found = _problems(spec, [partial(_check_entry, spec)])
    if not found:
        gallery = Gallery(more=spec.pictures)
        checks = [partial(check_lesson, lesson, DrawOptions(gallery)) for lesson in spec.lessons]
        played: list[Recorder] = []
        check = partial(_check_a_game, spec, gallery, played)
        checks += [partial(check, *each) for each in _trials(spec, games)]
        with _in_the_catalogue(spec):
            found = _problems(spec, checks)
        found = found or _problems(spec, [partial(_check_all_played, spec, played)])
    return [f"{spec.title}: {problem}." for problem in found]


def _problems(spec: GameSpec, checks: "list[partial[None]]") -> list[str]:
    """One of each kind, since most faults show in every game."""
    found: dict[str, str] = {}
    for check in checks:
        try:
            check()
        except Exception as error:
            words = _in_words(spec, error)
            found.setdefault(words.partition(":")[0], words)
    return list(found.values())


def _in_words(spec: GameSpec, error: BaseException) -> str:
    if isinstance(error, RulesCrashed) and error.__cause__:
        return _in_words(spec, error.__cause__)
    if isinstance(error, Unfit | GameFault):
        return str(error)
    folder = next(iter(getattr(sys.modules.get(spec.home), "__path__", [])), "")
    if isinstance(error, IllegalMove) and "a record can" in str(error):
        return f"it makes a move or a start that cannot be stored: {error}"
    if isinstance(error, IllegalMove):
        return f"its rules refused a move from interpret, or a start: {told(error, folder)}"
    return f"it crashed with {told(error, folder)}"


def _check_entry(spec: GameSpec) -> None:
    others = [other for other in GAMES.registered.values() if other.home != spec.home]
    if problem := spec.problem(others) or spec.key_problem(others):
        raise Unfit(problem)
    load(spec)
    for name in ("over", "running", "score", "stage", "reach", "milestone"):
        if callable(getattr(spec.rules, name)):
            raise Unfit(f"its {name} must be a property, not a method")
    for option, is_inherited, method in (
        ("real_time", spec.rules.advance is Game.advance, "advance"),
        ("saves", spec.rules.save_point is Game.save_point, "save_point"),
        ("hints", spec.ui_class.hint is GameUI.hint, "hint"),
    ):
        if getattr(spec, option) and is_inherited:
            raise Unfit(f"its entry has {option}=True, but it has no {method}")


def _check_all_played(spec: GameSpec, played: list[Recorder]) -> None:
    if spec.real_time and not any(recorder.game.now for recorder in played):
        raise Unfit("its clock never ran: running must become true, and advance must move now")
    check_in_another_process(spec, played)


@contextmanager
def _in_the_catalogue(spec: GameSpec) -> Iterator[None]:
    """A record names its game, which need not be installed to be checked."""
    before = GAMES.registered
    GAMES.registered = before | {spec.name: spec}
    GAMES.forget()
    try:
        yield
    finally:
        GAMES.registered = before
        GAMES.forget()


def _trials(spec: GameSpec, games: int) -> Iterator[tuple[int, Mode, Size | None]]:
    sizes: list[Size | None] = [WIDE]
    sizes += [Size(NARROW_WIDTH), Size(NARROW_WIDTH, MAX_HEIGHT)] if spec.narrow else []
    sizes += [None] if spec.plain_text else []
    modes = Mode.ORDINARY, Mode.DAILY, Mode.PRACTICE if spec.practice else Mode.RACE
    trials = cycle((mode, size) for mode in modes for size in sizes)
    return ((number, *trial) for number, trial in enumerate(islice(trials, games)))


def _check_a_game(
    spec: GameSpec,
    gallery: Gallery,
    played: list[Recorder],
    number: int,
    mode: Mode,
    size: Size | None,
) -> None:
    luck, start = Random(number), DAILY_START if mode is Mode.DAILY else {}
    if mode is Mode.PRACTICE:
        start = spec.rules.practice_start(luck.randint(2, 6)) or {}
    recorder = Recorder(spec, f"{luck.getrandbits(128):032x}", start)
    played.append(recorder)
    game, position = recorder.game, partial(_position, spec, gallery)
    if game.over:
        raise Unfit("it is over before its first move")
    _check_quit(recorder.record())
    with closing(RandomGame(recorder, mode, size, gallery, luck)) as call:
        call.try_every_key()
        for turn in range(_MOST_TURNS):
            call.take_a_turn()
            if game.over or turn in (1, 4, 20, 80, _MOST_TURNS - 1):
                _check_replay(recorder.record(), game, position)
                _check_quit(recorder.record())
            if game.over:
                break
            if spec.saves and (saved := game.save_point()):
                Recorder(spec, "loaded", saved)
        call.finish()
        _check_replay(recorder.record(), game, position)
        require_strings("feats", game.feats())
        require_strings("squares", call.ui.squares())


def _position(spec: GameSpec, gallery: Gallery, game: Game) -> object:
    """A picture that differs each time that it is drawn says nothing of the position."""
    one, other = (spec.make_ui(game, DrawOptions(gallery)).draw(0).rows for _ in range(2))
    return figures(game), one == other and one


def _check_replay(record: Record, played: Game, position: Callable[[Game], object]) -> None:
    """Two replays go in step, as two callers' games do on a server."""
    one, other = Playback(record), Playback(record)
    while not one.done:
        is_legal = _step(one), _step(other)
        if is_legal[0] != is_legal[1] or figures(one.recorder.game) != figures(other.recorder.game):
            raise Unfit(_OUTSIDE_CHANCE)
        if not is_legal[0]:
            break
    again = position(one.recorder.game)
    if one.done and again == position(other.recorder.game) == position(played):
        return
    # Two games of chance may agree by luck, but hardly ten.
    for _ in range(10):
        another = Playback(record)
        while not another.done and _step(another):
            pass
        if position(another.recorder.game) != again:
            raise Unfit(_OUTSIDE_CHANCE)
    raise Unfit(_REPLAYS_DIFFERENTLY)


def _step(playback: Playback) -> bool:
    """Return whether the step was legal."""
    try:
        playback.step()
    except RulesCrashed:
        raise
    except DamagedRecord:
        return False
    return True


def _check_quit(record: Record) -> None:
    with suppress(DamagedRecord):  # `_check_replay` explains that better.
        recorder = Playback(record).finish()
        try:
            if not recorder.game.over:
                recorder.play(QUIT)
        except (IllegalMove, GameFault):
            if recorder.game.over:
                raise
            raise Unfit(
                "quitting does not end it: play must take QUIT at any moment, and be over after it"
            ) from None
