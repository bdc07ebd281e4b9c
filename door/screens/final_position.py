"""The position in which a game ended, shown once its score is stored."""

from ansi_art.canvas import Canvas, Region
from ansi_art.widgets import key_line
from door.session.call import Call
from door.session.screen import Screen
from games.protocol import GameUI


class FinalPosition(Screen[None]):
    def __init__(self, call: Call, ui: GameUI) -> None:
        super().__init__(call)
        self._ui = ui
        call.play_sounds(*ui.take_cues())

    def press(self, key: str) -> None:
        if key in ("enter", "esc", "q", "Q"):
            self.close(None)

    def click_regions(self) -> tuple[Region, ...]:
        return *self._ui.click_regions(), *self.draw().regions

    def next_tick(self) -> int | None:
        return self._ui.next_frame(self.call.clock.now)

    def draw(self) -> Canvas:
        canvas = self._ui.draw(self.call.clock.now)
        key_line(canvas, "[Enter] go on")  # The game's own keys no longer do anything.
        return canvas

    def describe(self) -> list[str]:
        return self._ui.describe() or ["Press Enter."]
