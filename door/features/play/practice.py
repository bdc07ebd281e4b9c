"""Unranked games, from any stage that the player has reached."""

from door.features.play.results import show_results
from door.features.runs.opening import show_opening
from door.features.runs.run import GameRun, first_snapshot
from door.features.tables import careers
from door.session.call import Call
from door.ui.page import ENTER
from games.catalogue import FEW, GAMES
from games.protocol import Mode
from games.record import Recorder
from games.spec import GameSpec
from games.words import listed

_NEXT_GAME = "n"
_STEPS = {"left": -1, "-": -1, "right": 1, "+": 1}


def can_practise() -> bool:
    return any(spec.practice for spec in GAMES.values())


async def practise(call: Call) -> None:
    """The first game's opening offers the others."""
    specs = {spec.key.lower(): spec for spec in GAMES.values() if spec.practice}
    keys = list(specs)
    choice = keys[0]
    while spec := specs.get(choice):
        following = keys.index(choice) + 1
        others = {key: specs[key] for key in keys[following:] + keys[: following - 1]}
        choice, stage = await _open(call, spec, others)
        if choice == _NEXT_GAME:
            choice = next(iter(others))
        elif choice == ENTER:
            await _play(call, spec, stage)


async def _open(call: Call, spec: GameSpec, others: dict[str, GameSpec]) -> tuple[str, int]:
    """Return the key that left the opening, and the stage that was chosen."""
    pitch, touch = "Practice is unranked.", call.terminal.draw_options.touch
    if spec.hints:
        hint = "Hint" if touch else "H"
        pitch = f"Practice is unranked, and [{hint}] asks the coach for the best move."
    offers = [f"[{other.key}] for {other.title}" for other in others.values()]
    titles = {key: other.title for key, other in others.items()}
    if len(others) >= FEW:
        offers = [f"[N] for {next(iter(titles.values()))}", "any game's own key"]
        titles = dict.fromkeys(titles, "") | {_NEXT_GAME: "next game"}
    stage, highest = 1, await _highest_stage(call, spec)
    while True:
        lines = [pitch]
        if highest > 1:
            how = "" if touch else " [Left] and [Right] change it."
            lines.append(f"Start at {spec.stage_name} [{stage}] of {highest}.{how}")
        if offers and not touch:
            lines.append(f"To practise another game, press {listed(offers, 'or')}.")
        buttons = dict.fromkeys(_STEPS, "") | titles
        if highest > 1:
            buttons |= {"left": "earlier", "right": "later"}
        choice = await show_opening(call, spec, lines, buttons)
        if choice not in _STEPS:
            return choice, stage
        stage = (stage - 1 + _STEPS[choice]) % highest + 1


async def _highest_stage(call: Call, spec: GameSpec) -> int:
    if call.player is None or spec.rules.practice_start(2) is None:
        return 1
    return max(1, await call.or_else(call.jobs.read(careers.highest_reach, call.player, spec), 1))


async def _play(call: Call, spec: GameSpec, stage: int) -> None:
    start = spec.rules.practice_start(stage) if stage > 1 else None
    again = True
    while again:
        recorder = Recorder(spec, call.new_seed(), start or {})
        snapshot = first_snapshot(call, recorder, daily=False)
        run = GameRun(call, recorder, snapshot, unranked=Mode.PRACTICE)
        again = await show_results(call, await run.play())
