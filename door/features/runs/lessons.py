"""How to play: a few illustrated pages for each game."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ansi_art.canvas import WIDE, Canvas
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import (
    ANY,
    Beside,
    Block,
    Gap,
    Picture,
    Ribbon,
    Spare,
    Spoken,
    Stack,
    Text,
    Unspoken,
)
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from games.protocol import Lesson
from games.spec import GameSpec

_TEXT_WIDTH, _PICTURE_WIDTH = 44, 34
_PICTURE_ROWS = slice(7, 21)  # A lesson draws in these rows of a whole canvas.
_OTHER_ROWS = 7  # The art, the line of keys and the status line.


class _Leaf(NamedTuple):
    spec: GameSpec
    lesson: Lesson
    is_picture: bool = False


class Lessons(Page[None]):
    art = "help"

    def __init__(self, call: Call, specs: Iterable[GameSpec]) -> None:
        super().__init__(call)
        self._lessons = [(spec, lesson) for spec in specs for lesson in spec.lessons]
        self._page, self._size, self._pages = 0, WIDE, [_Leaf(*each) for each in self._lessons]
        self.tick()

    def tick(self) -> None:
        """A picture that does not fit above its words gets the next page to itself."""
        size = WIDE if self.is_plain else self.call.terminal.display.size
        if size != self._size:
            place = self._pages[self._page]._replace(is_picture=False)
            self._size, self._pages = size, []
            for spec, lesson in self._lessons:
                self._pages.append(_Leaf(spec, lesson))
                if size.is_narrow and lesson.illustrate and not self._has_room(spec, lesson):
                    self._pages.append(_Leaf(spec, lesson, is_picture=True))
            self._page = self._pages.index(place)

    def _has_room(self, spec: GameSpec, lesson: Lesson) -> bool:
        least, _ = self._words(spec, lesson).rows(self.width)
        return least + _PICTURE_ROWS.stop - _PICTURE_ROWS.start + _OTHER_ROWS <= self._size.height

    def _turn(self, step: int) -> None:
        self._page = max(0, min(self._page + step, len(self._pages) - 1))

    def _go_on(self) -> None:
        if self._page + 1 < len(self._pages):
            self._turn(1)
        else:
            self.close(None)

    def _next_game(self) -> None:
        firsts = {spec.name: page for page, (spec, *_) in reversed([*enumerate(self._pages)])}
        self._page = min((page for page in firsts.values() if page > self._page), default=0)

    def _illustration(self, width: int) -> list[bytes]:
        canvas, lesson = Canvas(), self._pages[self._page].lesson
        if lesson.illustrate:
            lesson.illustrate(canvas, self.call.terminal.draw_options)
        return canvas.rows[_PICTURE_ROWS]

    def _heading(self, spec: GameSpec, lesson: Lesson) -> Block:
        return Unspoken(Ribbon(f"{spec.title}: {lesson.heading}", spec.colour, 45))

    def _words(self, spec: GameSpec, lesson: Lesson) -> Block:
        lines: Iterable[str] = lesson.lines_for(self.call.terminal.draw_options)
        if self.is_plain or self.width < _TEXT_WIDTH:
            # A line with wide gaps is a row of keys, which stays a line of its own.
            rows = (f"\n{line}" if "   " in line else line for line in lines)
            paragraphs = re.split(r"\n\n+", "\n".join(rows))
            lines = "\n\n".join(" ".join(each.split()) for each in paragraphs).split("\n")
        # The keys that a lesson names are the game's, and are no buttons here.
        text = (Text(line, centred=False, has_buttons=False) for line in lines)
        said = Spoken(f"How to play {spec.title}: {lesson.heading}.")
        return Stack(said, Gap(), self._heading(spec, lesson), Gap(), *text, Gap(ANY))

    def body(self) -> Body:
        spec, lesson, is_picture = self._pages[self._page]
        picture = Spare(Gap(2), Picture(self._illustration), Gap())
        if is_picture:
            return Gap(), self._heading(spec, lesson), picture, Gap(ANY)
        if _Leaf(spec, lesson, is_picture=True) in self._pages:
            return [self._words(spec, lesson)]
        return [Beside((_PICTURE_WIDTH, picture), (_TEXT_WIDTH, self._words(spec, lesson)))]

    def keys(self) -> Keys:
        has_many = len({spec.name for spec, _ in self._lessons}) > 2
        return [
            f"Page {self._page + 1} of {len(self._pages)}" if len(self._pages) > 1 else "",
            Action(
                ENTER,
                "next" if self._page + 1 < len(self._pages) else "go on",
                self._go_on,
                also=(" ",),
            ),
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
