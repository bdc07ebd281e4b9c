"""The cards that the door lays over a game: the pause, the count back in and the quit question."""

from ansi_art.canvas import Canvas
from ansi_art.colours import BLUE, RED
from ansi_art.widgets import dialog
from games.protocol import Mode
from games.record import STOPS_ALLOWED, Recorder, Stop

_CARD_ROW = 12
_COUNT_ROW = 1  # The count keeps to the top, so that the player can see the position.


def _is_ranked(recorder: Recorder, mode: Mode) -> bool:
    return mode.is_ranked and not recorder.relaxed


def would_be_relaxed(recorder: Recorder, mode: Mode) -> bool:
    """Whether playing on from this stop would make the game a relaxed one."""
    is_counted = recorder.stopped_by is Stop.PLAYER
    return _is_ranked(recorder, mode) and is_counted and recorder.stops_left == 0


def tag(recorder: Recorder, mode: Mode) -> str:
    if not mode.is_ranked:
        return ""
    if recorder.relaxed:
        return "Relaxed"
    return "No pauses left" if recorder.stops_left == 0 else ""


def warning(recorder: Recorder, mode: Mode) -> list[str]:
    stage = recorder.spec.stage_name
    if would_be_relaxed(recorder, mode):
        return [
            f"That is {STOPS_ALLOWED + 1} pauses in this {stage}.",
            "If you play on, it is a [relaxed]",
            "game, which leaves today's table."
            if mode is Mode.DAILY
            else "game, with a table of its own.",
        ]
    if not _is_ranked(recorder, mode) or recorder.stopped_by is not Stop.PLAYER:
        return []
    count = f"Pause {STOPS_ALLOWED - recorder.stops_left + 1} of {STOPS_ALLOWED} in this {stage}."
    return [count, "One more makes the game [relaxed]."] if recorder.stops_left == 1 else [count]


def draw_paused(canvas: Canvas, recorder: Recorder, mode: Mode, *, names_keys: bool) -> None:
    lines = ["[Paused]", *warning(recorder, mode)]
    if names_keys:
        lines += "", "[P] or [Enter] plays on"
    dialog(canvas, _CARD_ROW, lines, RED if would_be_relaxed(recorder, mode) else BLUE)


def draw_count(canvas: Canvas, count: int, recorder: Recorder, mode: Mode) -> None:
    lines = [f"Ready... [{count}]"]
    if _is_ranked(recorder, mode) and recorder.stops_left == 0:
        lines.append("Another pause makes it [relaxed].")
    dialog(canvas, _COUNT_ROW, lines)


def cost_of_quitting(mode: Mode) -> list[str]:
    if mode is Mode.DAILY:
        return ["Your points so far count,", "but you get no streak or replays."]
    return [] if mode is Mode.PRACTICE else ["Your points so far count."]


def draw_quit_question(canvas: Canvas, mode: Mode, *, can_leave: bool, names_keys: bool) -> None:
    lines = ["Quit this game?" + " ([y]/[N])" * names_keys, *cost_of_quitting(mode)]
    if can_leave and names_keys:
        lines += "", "[L] leaves it for later."
    dialog(canvas, _CARD_ROW, lines, RED)
