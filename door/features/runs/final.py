"""The position in which a game ended, shown once its score is stored."""

from ansi_art.canvas import Canvas, Region, cells
from ansi_art.colours import GREY, WHITE, YELLOW
from ansi_art.widgets import big_number, centre_sprite, key_line, panel
from door.session.call import Call
from door.session.screen import Screen
from games.protocol import GameUI
from games.spec import GameSpec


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


def draw_final_score(call: Call, spec: GameSpec, ui: GameUI, score: int) -> Canvas:
    """Draw the screen down to row 12."""
    canvas = call.gallery.page("gameover")
    panel(canvas, 3, 6, 40, 7, f"Game over: {spec.title}")
    centre_sprite(canvas, 8, big_number(score, (WHITE, YELLOW, YELLOW)), 23)
    canvas.centre(11, cells(f"Score {score}", WHITE), 23)
    panel(canvas, 44, 6, 32, 7)
    tally = ui.tally()[:5]
    for y, (label, figure) in enumerate(tally, 7 + (5 - len(tally)) // 2):
        canvas.text(47, y, label, GREY)
        canvas.right(72, y, cells(str(figure), WHITE))
    return canvas
