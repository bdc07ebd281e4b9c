"""The end of a race against a ghost."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, GREEN, GREY, RED, WHITE, YELLOW
from ansi_art.widgets import key_line, meter, ribbon
from door.screens.game_over import draw_final_score
from door.screens.page import LEAVE_KEYS, keys_as_plain_text
from door.session.call import Call
from door.session.screen import Screen
from door.store.tables import Score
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
