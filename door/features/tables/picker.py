"""Score tables from which the caller can pick a game to watch or race."""

from ansi_art.canvas import WIDTH, Canvas
from door.features.tables.queries import Score, ScoreTable
from door.features.tables.rows import NOBODY_YET, as_plain_text, heading, note_row, score_row
from games.words import counted

PICK_KEYS = "[Up] [Down] pick  [W] watch  [G] race"
TABLE_STEPS = {"left": -1, "right": 1, "tab": 1}
# Plus and minus are for a client that sends whole lines, and so has no arrows.
ROW_STEPS = {"up": -1, "-": -1, "down": 1, "+": 1}


def row_key(index: int) -> str:
    """A click on a row of a list means this key, which no keyboard has."""
    return f"row {index}"


def clicked_row(key: str) -> int | None:
    return int(key.removeprefix("row ")) if key.startswith("row ") else None


class ChosenToRace(Score):
    """A score that was chosen with G. Any other was chosen with W, to be watched."""


class ScorePicker:
    def __init__(
        self,
        tables: list[ScoreTable],
        *,
        own_row: Score | None = None,
        highlights_pick: bool = True,
    ) -> None:
        """`own_row` is picked first. It is the one highlighted, unless the pick is."""
        self.tables = tables
        self._scores = [score for table in tables for score in table.scores]
        self._own_id = own_row.id if own_row else None
        self._highlights_pick = highlights_pick
        ids = [score.id for score in self._scores]
        self._index = ids.index(own_row.id) if own_row else 0
        # An arrow beside a stranger's row would look like the player's, so it waits for a key.
        self._shows_pick = highlights_pick or own_row is not None
        self._clicked: int | None = None
        self._first_shown = [0] * len(tables)

    @property
    def picked(self) -> Score | None:
        return self._scores[self._index] if self._scores else None

    def press(self, key: str) -> Score | None:
        """The score to watch or race, when the caller asks for one."""
        if key in ROW_STEPS:
            step = ROW_STEPS[key] if self._shows_pick else 0
            self._index, self._shows_pick = (self._index + step) % max(1, len(self._scores)), True
        elif (row := clicked_row(key)) is not None:
            self._index = self._clicked = row
            self._shows_pick = True
        if key in ("g", "G") and self.picked:
            return ChosenToRace(*self.picked)
        return self.picked if key in ("w", "W") else None

    def key_for(self, score: Score) -> str:
        """A click picks a score, and a click on the one that is picked watches it."""
        if self._shows_pick and score is self.picked:
            return "w"
        return row_key(next(i for i, each in enumerate(self._scores) if each is score))

    def _table_tops(self) -> list[int]:
        return [self._scores.index(table.scores[0]) for table in self.tables if table.scores]

    def jump(self, step: int) -> bool:
        """Pick the top of the next or previous table with scores. Return whether there is one."""
        tops = self._table_tops()
        wanted = sum(top <= self._index for top in tops) - 1 + step
        if not 0 <= wanted < len(tops):
            return False
        self._index = tops[wanted]
        return True

    def enter_from(self, step: int) -> None:
        """Pick the first table when coming from the left, and the last from the right."""
        tops = self._table_tops() or [0]
        self._index = tops[0] if step > 0 else tops[-1]

    def describe(self) -> list[str]:
        lines = [line for table in self.tables for line in as_plain_text(table)]
        if picked := self.picked:
            points = counted(picked.score, "point")
            lines.append(f"W watches and G races {picked.name}, {points}. + or - picks another.")
        return lines

    def draw(self, canvas: Canvas, y: int, height: int) -> None:
        """The tables share this many rows equally. Each one scrolls to show the pick."""
        picked, places = self.picked, height // len(self.tables) - 1
        # Nothing scrolls after a click, so that a second click finds the same row.
        if self._index != self._clicked:
            self._clicked = None
            self._first_shown = [
                max(0, table.scores.index(picked) + 1 - places) if picked in table.scores else 0
                for table in self.tables
            ]
        for table, first in zip(self.tables, self._first_shown, strict=True):
            shown = table.scores[first : first + places]
            rows = [self._row(score) for score in shown]
            canvas.stamp(0, y, [heading(table), *(rows or [note_row(NOBODY_YET)])])
            for row, score in enumerate(shown, y + 1):
                canvas.add_region(0, row, WIDTH, 1, self.key_for(score))
            y += places + 1

    def _row(self, score: Score) -> bytes:
        is_picked = self._shows_pick and score is self.picked
        highlighted = is_picked if self._highlights_pick else score.id == self._own_id
        return score_row(score, picked=is_picked, highlighted=highlighted)
