"""Score tables from which the caller can pick a game to watch."""

from ansi_art.canvas import Canvas
from door.score_rows import NOBODY_YET, as_plain_text, heading, note_row, score_row
from door.store.tables import Score, ScoreTable
from games.words import counted

PICK_KEYS = "[Up] [Down] pick  [W] watch"


class ScorePicker:
    def __init__(self, tables: list[ScoreTable], start_at: str = "") -> None:
        """`start_at` is the token of the game to pick first."""
        self.tables = tables
        self._scores = [score for table in tables for score in table.scores]
        tokens = [score.token for score in self._scores]
        self._index = tokens.index(start_at) if start_at in tokens else 0

    @property
    def picked(self) -> Score | None:
        return self._scores[self._index] if self._scores else None

    def press(self, key: str) -> Score | None:
        """The score to watch, when the caller asks for one."""
        # A client that sends whole lines has no arrows.
        step = {"up": -1, "-": -1, "down": 1, "+": 1}.get(key, 0)
        self._index = (self._index + step) % max(1, len(self._scores))
        return self.picked if key in ("w", "W") else None

    def describe(self) -> list[str]:
        tables = [line for table in self.tables for line in as_plain_text(table)]
        if not (picked := self.picked):
            return tables
        return [
            *tables,
            f"W watches {picked.name}, {counted(picked.score, 'point')}. + or - picks another.",
        ]

    def draw(self, canvas: Canvas, y: int, height: int) -> None:
        """The tables share this many rows equally. Each one scrolls to show the pick."""
        picked, places = self.picked, height // len(self.tables) - 1
        for table in self.tables:
            first = max(0, picked.rank - places) if picked and picked in table.scores else 0
            rows = [
                score_row(score, score is picked) for score in table.scores[first : first + places]
            ]
            canvas.stamp(0, y, [heading(table), *(rows or [note_row(NOBODY_YET)])])
            y += places + 1
