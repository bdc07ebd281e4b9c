"""Summit's keys and its picture."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import GREEN, WHITE, YELLOW
from ansi_art.widgets import key_line, ribbon
from games.protocol import GameUI
from tests.summit.rules import CLIMBS, REST, UP


class SummitUI(GameUI):
    def __init__(self, game, draw_options, mode, can_save):
        super().__init__(draw_options, mode, can_save)
        self.game = game

    def interpret(self, key):
        return {"up": UP, "u": UP, "r": REST}.get(key)

    def draw(self, now):
        canvas = Canvas()
        heading, *lines, _ = self.describe()
        canvas.centre(0, ribbon(f"SUMMIT  {self.mode}  {heading}", WHITE, GREEN, width=79))
        for step in range(min(self.game.height, 15) + 1):
            canvas.centre(17 - step, cells("╟───╢", YELLOW))
        for y, line in enumerate(lines, 19):
            canvas.centre(y, cells(line, WHITE))
        key_line(canvas, "[Up] climb  [R] rest  [C] scores  [?] help  [Q] quit")
        return canvas

    def describe(self):
        game = self.game
        return [
            f"Climb {game.climb} of {CLIMBS}. Score {game.score}.",
            "You slipped!" if game.slipped else f"You are at height {game.height}.",
            self.remark,
            "Press Enter." if game.over else "U climbs and R rests.",
        ]

    def hint(self):
        return "Best: climb." if self.game.height < 5 else "Best: rest."

    def tally(self):
        return [("Highest climb", self.game.highest)]


UI = SummitUI
