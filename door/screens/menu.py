"""The main menu."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREY, RED, WHITE, YELLOW
from ansi_art.widgets import key_line, keycap, ribbon
from door.session.call import Call
from door.session.screen import Screen
from games.catalogue import GAMES

_EXTRAS = {
    "T": "Today's challenge",
    "H": "High scores",
    "?": "How to play",
    "P": "Practice dice",
    "Y": "Your record",
    "O": "Options",
}
_KEYS = {key.lower() for key in (*_EXTRAS, *(spec.key for spec in GAMES.values()), "S", "Q")}


class Menu(Screen[str]):
    """Closes with the key chosen, in lower case."""

    def __init__(self, call: Call, news: str) -> None:
        super().__init__(call)
        self._news = news

    def press(self, key: str) -> None:
        if key.lower() in _KEYS:
            self.close(key.lower())

    def draw(self) -> Canvas:
        canvas = self.call.draw_options.gallery.page("menu")
        for spec, middle, background in zip(GAMES.values(), (19, 59), (RED, BLUE), strict=True):
            canvas.centre(14, ribbon("", background=background, width=37), middle)
            name = cells(f"[{spec.key}] ", YELLOW, background) + cells(
                spec.title, WHITE, background
            )
            canvas.centre(14, name, middle)
            canvas.centre(15, cells(spec.pitch, CYAN), middle)
        for index, (key, label) in enumerate(_EXTRAS.items()):
            row, column = divmod(index, 3)
            canvas.put(7 + 25 * column, 17 + 2 * row, keycap(key, BLUE) + cells(f" {label}", GREY))
        canvas.centre(21, cells(self._news, YELLOW))
        key_line(canvas, f"Press a key to choose  [S] sound is {self._sound}  [Q] leave")
        return canvas

    @property
    def _sound(self) -> str:
        return "on" if self.call.options.sound else "off"

    def describe(self) -> list[str]:
        minutes = self.call.limits.minutes_left
        choices = {spec.key: spec.title for spec in GAMES.values()} | _EXTRAS | {"Q": "Leave"}
        status = f"Main menu. {self.call.name}" + (f", {minutes} min left." if minutes else ".")
        return [
            status,
            self._news,
            *(f"{key}: {label}" for key, label in choices.items()),
            "Your choice?",
        ]
