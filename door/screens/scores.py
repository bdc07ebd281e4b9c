"""The high scores: every game's table, one period at a time."""

from ansi_art.canvas import Canvas
from ansi_art.widgets import key_line
from door.score_rows import LEGEND, note_row
from door.screens.page import LEAVE_KEYS
from door.screens.picker import PICK_KEYS, ScorePicker
from door.session.call import Call
from door.session.screen import Screen
from door.store.tables import Score, ScoreTable
from games.catalogue import GAMES

_TURNS = {"left": -1, "right": 1, "n": 1, "N": 1}


class Scores(Screen[Score | None]):
    """Closes with a score to watch, or with None."""

    def __init__(self, call: Call, tables: list[ScoreTable]) -> None:
        super().__init__(call)
        self._pages = [
            ScorePicker(tables[i : i + len(GAMES)]) for i in range(0, len(tables), len(GAMES))
        ]
        self._page = 0

    def press(self, key: str) -> None:
        self._page = (self._page + _TURNS.get(key, 0)) % len(self._pages)
        if key.lower() in LEAVE_KEYS:
            self.close(None)
        elif score := self._pages[self._page].press(key):
            self.close(score)

    def draw(self) -> Canvas:
        canvas, picker = self.call.gallery.page("scoreboard"), self._pages[self._page]
        picker.draw(canvas, 5, 16)
        if any(score.mark for table in picker.tables for score in table.scores):
            canvas.put(0, 21, note_row(LEGEND))
        key_line(canvas, f"[Left] [Right] month and dailies  {PICK_KEYS}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines = self._pages[self._page].describe()
        return ["High scores.", *lines, "N for the next tables, Enter when done."]
