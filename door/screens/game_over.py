"""The end of a game: its score and the top five."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import GREY, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.widgets import big_number, centre_sprite, key_line, panel
from door.screens.page import LEAVE_KEYS
from door.screens.picker import PICK_KEYS, ScorePicker
from door.session.call import Call
from door.session.screen import Screen
from door.store.tables import Score
from games.protocol import GameUI
from games.record import Recorder

REVIEW = "review"


class GameOver(Screen[Score | str | None]):
    """Closes with a score to watch, with REVIEW, or with None."""

    def __init__(
        self, call: Call, recorder: Recorder, ui: GameUI, top_five: ScorePicker, verdict: str
    ) -> None:
        super().__init__(call)
        self._recorder, self._ui, self._top_five, self._verdict = recorder, ui, top_five, verdict
        self._coached = recorder.spec.coach

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(None)
        elif key.lower() == "r" and self._coached:
            self.close(REVIEW)
        elif score := self._top_five.press(key):
            self.close(score)

    def draw(self) -> Canvas:
        canvas, score = self.call.gallery.page("gameover"), self._recorder.game.score
        panel(canvas, 3, 6, 40, 7, f"Game over: {self._recorder.spec.title}")
        centre_sprite(canvas, 8, big_number(score, (WHITE, YELLOW, YELLOW)), 23)
        canvas.centre(11, cells(f"Score {score}", WHITE), 23)
        panel(canvas, 44, 6, 32, 7)
        tally = self._ui.tally()[:5]
        for y, (label, figure) in enumerate(tally, 7 + (5 - len(tally)) // 2):
            canvas.text(47, y, label, GREY)
            canvas.right(72, y, cells(str(figure), WHITE))
        canvas.centre(13, cells(self._verdict, LIGHT_GREEN))
        self._top_five.draw(canvas, 15, 6)
        review_key = "[R] the coach's review  " if self._coached else ""
        key_line(canvas, f"{review_key}{PICK_KEYS}  [Enter] go on")
        return canvas

    def describe(self) -> list[str]:
        tables = self._top_five.describe()
        prompt = "R for the coach's review, Enter to go on." if self._coached else "Press Enter."
        return [f"Game over. Score {self._recorder.game.score}.", self._verdict, *tables, prompt]
