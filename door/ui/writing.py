"""Asking for an answer that is checked, and that may be several rows long or pasted."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW
from door.board.errors import RampdoorError, as_sentence
from door.session.call import Call
from door.session.screen import Action, Ask, Field
from door.ui.blocks import Block, Box, Gap, Panel, Spoken, Text, Unspoken, Verbatim
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page

T = TypeVar("T")

# Far more than any check allows, so that a long paste is refused and never silently cut. In UTF-8
# it is still less than a line takes at once.
_ROOM = 1000
_PASTE_MS = 150  # An Enter with another key this close behind it is a line break in a paste.


class LongEntry(Block):
    """A field that grows by rows, and shows the end of whatever still does not fit."""

    def __init__(self, field: Field, first_rows: int) -> None:
        self._field, self._first_rows = field, first_rows

    def rows(self, width: int) -> tuple[int, int]:
        return 1, max(self._first_rows, len(cells(self._field.echo)) // 2 // width + 1)

    def takes(self, rows: int, width: int) -> int:
        return rows

    def draw(self, canvas: Canvas, box: Box) -> None:
        typed = cells(self._field.echo, WHITE, BLUE) + cells("_", YELLOW, BLUE)
        step = 2 * box.width
        rows = [typed[start : start + step] for start in range(0, len(typed), step)][-box.height :]
        blank = cells(" " * box.width, WHITE, BLUE)
        for y, row in enumerate([*rows, *[b""] * (box.height - len(rows))], box.y):
            canvas.put(box.x, y, row + blank[len(row) :])


class _Writing(Page[T | None]):
    field: Field

    def __init__(
        self,
        call: Call,
        heading: str,
        lines: Sequence[str],
        label: str,
        check: Callable[[str], T],
        text: str,
        is_long: bool,
    ) -> None:
        super().__init__(call)
        self._heading, self._lines, self._label = heading, lines, label
        self._check, self._old, self._is_long = check, text, is_long
        self.field = Field(_ROOM + len(text))
        # A client that sends whole lines cannot rub out what it did not type.
        self.field.text = "" if self.is_plain else text
        self._error = ""
        self._entered_at: int | None = None

    def press(self, key: str) -> None:
        if self._entered_at is not None and key != ENTER:
            self._entered_at = None
            self.field.press(" ")
        self._error = ""
        super().press(key)

    def _enter(self) -> None:
        if self._is_long:
            self._entered_at = self.call.clock.elapsed
        else:
            self._finish()

    def next_tick(self) -> int | None:
        if self._entered_at is None:
            return None
        return max(0, self._entered_at + _PASTE_MS - self.call.clock.elapsed)

    def tick(self) -> None:
        if self.next_tick() == 0:
            self._entered_at = None
            self._finish()

    def _finish(self) -> None:
        typed = self.field.text.strip()
        try:
            self.close(self._check(typed) if typed else None)
        except RampdoorError as error:
            self._error = as_sentence(str(error))
            if self.is_plain:
                self.field.clear()

    def body(self) -> Body:
        count = f" ({len(self.field.text)})" if self._is_long else ""
        parts = (
            Gap(),
            *(Text(Verbatim(line), CYAN) for line in self._lines),
            Spoken(f"Now: {self._old}" if self._old else "", "Enter alone goes back."),
            Gap(),
            Unspoken(Text(Verbatim(f"{self._label}{count}:"), LIGHT_CYAN, centred=False)),
            LongEntry(self.field, 4 if self._is_long else 1),
            Gap(),
            Text(Verbatim(self._error[:200]), LIGHT_RED),
            Gap(),
        )
        return Spoken(self._heading), Panel(*parts, width=75, title=self._heading)

    def keys(self) -> Keys:
        return [
            Action(ENTER, "go on", self._enter),
            Action("up", "clear", self.field.clear),
            Action("esc", "back", self.closing(None)),
        ]

    def question(self) -> Ask:
        return Ask(self._label, self._lines, self._error)

    def prompt(self) -> str:
        return f"{self._label}: {self.field.echo}"


async def ask(
    call: Call,
    heading: str,
    lines: Sequence[str],
    label: str,
    check: Callable[[str], T],
    *,
    text: str = "",
    is_long: bool = False,
) -> T | None:
    """What `check` makes of the answer, or None if the caller goes back or gives none.

    A RampdoorError from `check` is shown, and what was typed stays to be mended.
    """
    return await _Writing(call, heading, lines, label, check, text, is_long)
