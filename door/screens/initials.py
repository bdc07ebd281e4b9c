"""Asks for initials, over the game-over screen."""

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import CYAN, YELLOW
from ansi_art.widgets import KEY_ROW, button, key_line
from door.screens.game_over import GameOver
from door.screens.prompt import edit, field
from door.session.call import Call
from door.session.screen import Screen

_ROW = 13


class Initials(Screen[str]):
    typing = "text"

    def __init__(self, call: Call, backdrop: GameOver, default: str) -> None:
        super().__init__(call)
        self._backdrop, self._default = backdrop, default
        self._typed = ""

    @property
    def _initials(self) -> str:
        return self._typed.strip() or self._default

    def press(self, key: str) -> None:
        if key == "enter":
            self.close(self._initials)
        elif key == "esc":
            self.close(self._default)
        self._typed = edit(self._typed, key.upper() if len(key) == 1 else key, 3)

    def draw(self) -> Canvas:
        canvas = Canvas(self._backdrop.draw().rows)  # The backdrop's regions are left behind.
        canvas.fill(0, _ROW, WIDTH, 1)
        question = cells("You are in the top five! Your initials: ", YELLOW)
        canvas.centre(_ROW, question + field(self._typed, 4))
        # The line of keys is drawn by hand, because the initials could be brackets.
        key_line(canvas, "")
        keys = cells("Type up to three characters  ", CYAN) + cells("Enter", YELLOW)
        button(canvas, KEY_ROW, keys + cells(f" keeps {self._initials}", CYAN), "enter")
        return canvas

    def describe(self) -> list[str]:
        return [f"Game over. Your initials, or Enter for {self._default}: {self._typed}"]
