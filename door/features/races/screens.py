"""The end of a race against a ghost."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREEN, GREY, LIGHT_GREEN, LIGHT_RED, RED, WHITE, YELLOW
from ansi_art.widgets import key_line, meter, panel, ribbon
from door.features.races.queries import Rival
from door.features.runs.final import draw_final_score
from door.features.tables.queries import Score
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS, keys_as_plain_text
from games.protocol import GameUI
from games.record import Recorder
from games.words import counted

_KEYS = "[A] race again  [Enter] go on"
_METER_WIDTH = 32


class RaceOver(Screen[bool]):
    """Closes with whether the player wants to race again."""

    def __init__(self, call: Call, recorder: Recorder, ui: GameUI, rival: Score) -> None:
        super().__init__(call)
        self._spec, self._ui, self._score = recorder.spec, ui, recorder.game.score
        self._lead = self._score - rival.score
        self._runners = [("You", self._score), (rival.name, rival.score)]

    def press(self, key: str) -> None:
        if key.lower() in (*LEAVE_KEYS, "a"):
            self.close(key.lower() == "a")

    def _verdict(self) -> str:
        if self._lead == 0:
            return "The race is a dead heat."
        margin = counted(abs(self._lead), "point")
        return f"You win the race by {margin}!" if self._lead > 0 else f"You lose by {margin}."

    def draw(self) -> Canvas:
        canvas = draw_final_score(self.call, self._spec, self._ui, self._score)
        colour = GREEN if self._lead > 0 else RED if self._lead < 0 else BLUE
        canvas.centre(14, ribbon(self._verdict(), WHITE, colour, 49))
        highest = max(1, *(score for _, score in self._runners))
        for y, (name, score) in zip((17, 19), self._runners, strict=True):
            canvas.right(33, y, cells(name, WHITE))
            ink = YELLOW if score == highest else GREY
            canvas.put(35, y, meter(score, highest, _METER_WIDTH, ink) + cells(f" {score}", ink))
        key_line(canvas, _KEYS)
        return canvas

    def describe(self) -> list[str]:
        runners = [f"{name}: {counted(score, 'point')}." for name, score in self._runners]
        return ["Game over.", *runners, self._verdict(), keys_as_plain_text(_KEYS)]


_RIVALS_A_PAGE = 10
_COLUMNS = {"Won": 52, "Lost": 60, "Tied": 68}  # Each is given by its right edge.


def in_pages(rivals: list[Rival]) -> list[list[Rival]]:
    return [rivals[i : i + _RIVALS_A_PAGE] for i in range(0, len(rivals), _RIVALS_A_PAGE)]


def summary(rivals: list[Rival]) -> str:
    if not rivals:
        return "No races yet. G on any score races its ghost."
    return f"Races: {sum(r.won for r in rivals)} won, {sum(r.lost for r in rivals)} lost."


def draw_page(canvas: Canvas, rivals: list[Rival]) -> None:
    panel(canvas, 6, 6, 67, 13, "Races against each rival")
    for heading, x in _COLUMNS.items():
        canvas.right(x, 7, cells(heading, CYAN))
    for y, (name, *figures) in enumerate(rivals, 8):
        canvas.text(10, y, name, WHITE)
        inks = LIGHT_GREEN, LIGHT_RED, GREY
        for x, figure, ink in zip(_COLUMNS.values(), figures, inks, strict=True):
            canvas.right(x, y, cells(str(figure), ink if figure else GREY))


def as_plain_text(rivals: list[Rival]) -> list[str]:
    return [f"Against {r.name}: {r.won} won, {r.lost} lost, {r.tied} tied." for r in rivals]
