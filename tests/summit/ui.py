"""Summit's keys and its picture."""

from ansi_art.canvas import Canvas, Region, cells
from ansi_art.colours import GREEN, WHITE, YELLOW
from ansi_art.widgets import key_line, ribbon
from games.protocol import DrawOptions, GameUI, Mode
from tests.summit.rules import CLIMBS, REST, UP, SummitGame


class SummitUI(GameUI):
    def __init__(
        self, game: SummitGame, draw_options: DrawOptions, mode: Mode, can_save: bool
    ) -> None:
        super().__init__(draw_options, mode, can_save)
        self.game = game

    def interpret(self, key: str) -> str | None:
        return {"up": UP, "u": UP, "r": REST}.get(key)

    def click_regions(self) -> list[Region]:
        return [Region(x=30, y=2, width=19, height=16, key="up")]  # This is the ladder.

    def draw(self, now: int) -> Canvas:
        canvas = Canvas()
        heading, *lines, _ = self.describe()
        title = f"SUMMIT  {self.mode}{self.tag}  {heading}"
        canvas.centre(0, ribbon(title, WHITE, GREEN, width=79))
        for step in range(min(self.game.height, 15) + 1):
            canvas.centre(17 - step, cells("╟───╢", YELLOW))
        for y, line in enumerate(lines, 19):
            canvas.centre(y, cells(line, WHITE))
        key_line(canvas, self._keys())
        return canvas

    def _keys(self) -> str:
        if self.game.over:
            return "That was the last climb. Press [Enter]."
        save = "[S] save  " if self.can_save and self.game.save_point() else ""
        hint = "[H] hint  " if self.allows_hints else ""
        return f"[Up] climb  [R] rest  {save}{hint}[C] scores  [?] help  [Q] quit"

    def describe(self) -> list[str]:
        game = self.game
        return [
            f"Climb {game.climb} of {CLIMBS}. Score {game.score}.",
            "You slipped!" if game.slipped else f"You are at height {game.height}.",
            self.remark,
            "Press Enter." if game.over else "U climbs and R rests.",
        ]

    def hint(self) -> str:
        return "Best: climb." if self.game.height < 5 else "Best: rest."

    def tally(self) -> list[tuple[str, int]]:
        return [("Highest climb", self.game.highest)]


UI = SummitUI
