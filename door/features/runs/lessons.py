"""How to play: a few illustrated pages for each game."""

import re
from collections.abc import Iterable
from functools import partial

from ansi_art.canvas import Canvas
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import ANY, Beside, Gap, Picture, Ribbon, Spare, Spoken, Stack, Text, Unspoken
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from games.spec import GameSpec

_TEXT_WIDTH, _PICTURE_WIDTH = 44, 34
_PICTURE_ROWS = slice(7, 21)  # A lesson draws in these rows of a whole canvas.


class Lessons(Page[None]):
    art = "help"

    def __init__(self, call: Call, specs: Iterable[GameSpec]) -> None:
        super().__init__(call)
        self._pages = [(spec, lesson) for spec in specs for lesson in spec.lessons]
        self._page = 0

    def _turn(self, step: int) -> None:
        self._page = max(0, min(self._page + step, len(self._pages) - 1))

    def _go_on(self) -> None:
        if self._page + 1 < len(self._pages):
            self._turn(1)
        else:
            self.close(None)

    def _next_game(self) -> None:
        firsts = {spec.name: page for page, (spec, _) in reversed([*enumerate(self._pages)])}
        self._page = min((page for page in firsts.values() if page > self._page), default=0)

    def _illustration(self, width: int) -> list[bytes]:
        canvas, (_, lesson) = Canvas(), self._pages[self._page]
        if lesson.illustrate:
            lesson.illustrate(canvas, self.call.terminal.draw_options)
        return canvas.rows[_PICTURE_ROWS]

    def body(self) -> Body:
        spec, lesson = self._pages[self._page]
        lines: Iterable[str] = lesson.lines_for(self.call.terminal.draw_options)
        if self.is_plain or self.width < _TEXT_WIDTH:
            # A line with wide gaps is a row of keys, which stays a line of its own.
            rows = (f"\n{line}" if "   " in line else line for line in lines)
            paragraphs = re.split(r"\n\n+", "\n".join(rows))
            lines = "\n\n".join(" ".join(each.split()) for each in paragraphs).split("\n")
        # The keys that a lesson names are the game's, and are no buttons here.
        text = (Text(line, centred=False, has_buttons=False) for line in lines)
        heading = Unspoken(Ribbon(f"{spec.title}: {lesson.heading}", spec.colour, 45))
        said = Spoken(f"How to play {spec.title}: {lesson.heading}.")
        picture = Spare(Gap(2), Picture(self._illustration), Gap())
        words = Stack(said, Gap(), heading, Gap(), *text, Gap(ANY))
        return [Beside((_PICTURE_WIDTH, picture), (_TEXT_WIDTH, words))]

    def keys(self) -> Keys:
        has_many = len({spec.name for spec, _ in self._pages}) > 2
        return [
            f"Page {self._page + 1} of {len(self._pages)}" if len(self._pages) > 1 else "",
            Action(ENTER, "next" if len(self._pages) > 1 else "go on", self._go_on, also=(" ",)),
            Action("right", "", partial(self._turn, 1), also=("down",)),
            Action(
                "left",
                "back",
                partial(self._turn, -1),
                also=("up", "backspace"),
                button="" if self._page else None,
            ),
            *([Action("n", "next game", self._next_game, also=("tab",))] if has_many else []),
            Action("q", "done", self.closing(None), also=("esc",)),
        ]
