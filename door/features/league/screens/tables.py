"""A league screen whose tables share its rows, and scroll together."""

from abc import abstractmethod
from functools import cached_property
from textwrap import wrap
from typing import ClassVar

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import YELLOW
from ansi_art.glyphs import safe_text
from door.features.league.listings import Line, Listing
from door.features.league.screens.frame import HEIGHT, TOP, LeagueScreen
from door.features.league.view import Link
from door.features.tables.picker import ROW_STEPS
from door.features.tables.rows import note_row

_NOTE_ROWS = 4
_PLACES_IN_PLAIN_TEXT = 10


class TablesScreen(LeagueScreen):
    while_empty: ClassVar[str]
    _first = 0  # Each table is shown from this line on, or as near to it as fills its rows.

    @abstractmethod
    def read_listings(self) -> list[Listing]: ...

    def notes(self) -> tuple[str, ...]:
        """These go under the tables."""
        return ()

    @cached_property
    def _listings(self) -> list[Listing]:
        return self.read_listings() if self.view.heard else []

    @cached_property
    def _note_rows(self) -> list[str]:
        rows = [row for note in self.notes() for row in wrap(safe_text(note), WIDTH - 2)]
        return rows[:_NOTE_ROWS]

    @property
    def _places(self) -> int:
        if self.call.terminal.display.plain:
            return _PLACES_IN_PLAIN_TEXT
        return (HEIGHT - len(self._note_rows)) // max(1, len(self._listings)) - 1

    @property
    def _last_first(self) -> int:
        return max([0, *(len(listing.lines) - self._places for listing in self._listings)])

    def _is_own(self, line: Line) -> bool:
        return line.name in (self.own.name, self.view.tag)

    def _shown(self, listing: Listing) -> list[Line]:
        """Until they scroll, a caller who is further down takes the last row."""
        first = max(0, min(self._first, len(listing.lines) - self._places))
        shown = listing.lines[first : first + self._places]
        if not self._first and not any(map(self._is_own, shown)):
            for own in filter(self._is_own, listing.lines):
                return [*shown[:-1], own]
        return shown

    def _nobody(self) -> str:
        """A broken link must not look like a quiet day."""
        is_current = self.view.link is Link.WORKING and self.view.report.day >= self.view.today
        return self.while_empty if is_current else "None had come when the league was last heard."

    def press_in_body(self, key: str) -> None:
        # One place is shown twice, since the caller's own row may have covered it.
        step = ROW_STEPS.get(key, 0) * max(1, self._places - 1)
        self._first = max(0, min(self._first + step, self._last_first))

    def draw_body(self, canvas: Canvas) -> str:
        for index, listing in enumerate(self._listings):
            rows = [line.as_cells(highlighted=self._is_own(line)) for line in self._shown(listing)]
            top = TOP + index * (self._places + 1)
            canvas.stamp(0, top, [listing.heading(), *(rows or [note_row(self._nobody())])])
        if not self._listings:
            canvas.centre(TOP + 5, cells("There are no tables to show."))
        for y, row in enumerate(self._note_rows, TOP + HEIGHT - len(self._note_rows)):
            canvas.centre(y, cells(row, YELLOW))
        return "[Up] [Down] more places" if self._last_first else ""

    def describe_body(self) -> list[str]:
        lines: list[str] = []
        for listing in self._listings:
            shown = [
                line.as_sentence() + (" (yours)" if self._is_own(line) else "")
                for line in self._shown(listing)
            ]
            lines += f"{listing.title}:", *(shown or [self._nobody()])
        more = ["+ or - shows more places."] if self._last_first else []
        return [*lines, *more, *self.notes()]
