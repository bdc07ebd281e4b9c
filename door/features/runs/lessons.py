"""How to play: a few illustrated pages for each game."""

from collections.abc import Iterable

from ansi_art.canvas import Canvas
from ansi_art.colours import WHITE
from ansi_art.widgets import key_line, prose, ribbon, unstressed
from door.session.call import Call
from door.session.screen import Screen
from games.spec import GameSpec

_TEXT_X = 35


class Lessons(Screen[None]):
    def __init__(self, call: Call, specs: Iterable[GameSpec]) -> None:
        super().__init__(call)
        self._pages = [(spec, lesson) for spec in specs for lesson in spec.lessons]
        self._page = 0

    def press(self, key: str) -> None:
        if key in ("left", "up", "backspace"):
            self._page = max(0, self._page - 1)
        elif key in ("enter", " ", "right", "down") and self._page + 1 < len(self._pages):
            self._page += 1
        elif key in ("enter", " ", "esc", "q", "Q"):
            self.close(None)

    def draw(self) -> Canvas:
        spec, lesson = self._pages[self._page]
        canvas = self.call.gallery.page("help")
        heading = f"{spec.title}: {lesson.heading}"
        canvas.put(_TEXT_X - 1, 6, ribbon(heading, WHITE, spec.colour, 45))
        if lesson.illustrate:
            lesson.illustrate(canvas, self.call.terminal.draw_options)
        for y, line in enumerate(lesson.lines, 8):
            canvas.put(_TEXT_X, y, prose(line))
        place = f"Page {self._page + 1} of {len(self._pages)}"
        key_line(canvas, f"{place}  [Enter] next  [Left] back  [Q] done")
        return canvas

    def describe(self) -> list[str]:
        spec, lesson = self._pages[self._page]
        paragraphs = unstressed("\n".join(lesson.lines)).split("\n\n")
        text = [" ".join(paragraph.split()) for paragraph in paragraphs]
        return [
            f"How to play {spec.title}: {lesson.heading}.",
            *text,
            "Enter for more, Q when done.",
        ]
