"""The review of a finished game by that game's coach."""

from typing import Any

from ansi_art.canvas import Canvas
from door.session.buttons import Button, Place
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import ENTER
from door.ui.questions import BACK
from games.protocol import ReviewUI
from games.record import Recorder


class Review(Screen[None]):
    takes_wheel = True

    def __init__(self, call: Call, recorder: Recorder) -> None:
        super().__init__(call)
        self.shows = recorder.spec
        review_class: Any = recorder.spec.review_class
        self._ui: ReviewUI = review_class(recorder.record(), call.terminal.draw_options)

    def press(self, key: str) -> None:
        if key.lower() in (ENTER, " ", *BACK):
            self.close(None)
        else:
            self._ui.press(key.lower())

    def buttons(self) -> list[Button]:
        shown = {region.key for region in self.click_regions()}
        arrows = (Button(key, key.capitalize()) for key in ("up", "down") if key in shown)
        return [*arrows, Button(ENTER, "Done", Place.THUMB)]

    def draw(self) -> Canvas:
        return self._ui.draw()

    def describe(self) -> list[str]:
        return self._ui.describe()
