"""Actions that stand in the body of a page, each behind its key."""

from collections.abc import Sequence
from typing import NamedTuple

from ansi_art.canvas import WIDTH, Canvas, Region, cells
from ansi_art.colours import BLUE, CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE
from ansi_art.widgets import keycap
from door.session.screen import Action
from door.ui.blocks import Block, Box, Text


def button(action: Action, x: int, y: int, width: int, height: int = 1) -> Region:
    return Region(x, y, width, height, action.key, exact=action.is_risky)


class Choice(NamedTuple):
    action: Action
    state: str = ""  # Follows the label, as in "one attempt".
    colour: int = BLUE
    ink: int = GREY
    state_ink: int = LIGHT_GREEN

    def cells(self) -> bytes:
        label = f" {self.action.label}: " if self.state else f" {self.action.label}"
        packed = keycap(self.action.key.upper(), self.colour) + cells(label, self.ink)
        return packed + cells(self.state, self.state_ink)


class Choices(Block):
    """In rows of this many, or of as many as fit."""

    def __init__(self, choices: Sequence[Choice], across: int) -> None:
        self._choices, self._across = choices, across
        self._cells = [choice.cells() for choice in choices]

    def _columns(self, width: int) -> list[int]:
        """The width of each."""
        lengths = [len(packed) // 2 for packed in self._cells]
        for across in range(min(self._across, len(lengths)), 1, -1):
            widths = [max(lengths[column::across]) for column in range(across)]
            even = [max(widths)] * (across - 1) + widths[-1:]
            for each in (even, widths):
                if sum(each) + across - 1 <= width:
                    return each
        return [min(width, max(lengths, default=0))]

    def rows(self, width: int) -> tuple[int, int]:
        count = -(-len(self._choices) // len(self._columns(width)))
        # A narrow screen is a phone's, where a finger needs more than one row.
        return count, count if width >= WIDTH - 4 else 2 * count

    def draw(self, canvas: Canvas, box: Box) -> None:
        widths, step = self._columns(box.width), max(1, box.height // self.rows(box.width)[0])
        gap = min(4, (box.width - sum(widths)) // max(1, len(widths) - 1))
        left = box.narrowed(sum(widths) + gap * (len(widths) - 1)).x
        for index, (choice, packed) in enumerate(zip(self._choices, self._cells, strict=True)):
            row, column = divmod(index, len(widths))
            x = left + sum(widths[:column]) + gap * column
            canvas.put(x, box.y + step * row, packed[: 2 * widths[column]])
            canvas.regions += (button(choice.action, x, box.y + step * row, widths[column], step),)

    def describe(self) -> list[str]:
        return [
            f"{action.key.upper()}: {action.label}" + (f", {state}" if state else "")
            for action, state, *_ in self._choices
        ]

    def actions(self) -> list[Action]:
        return [choice.action for choice in self._choices]


class Switch(Block):
    """A setting, with its value and a line that says what that means."""

    def __init__(self, action: Action, value: str, meaning: str) -> None:
        self._action, self._value, self._meaning = action, value, meaning
        self._note = Text(meaning, CYAN, centred=False)

    def rows(self, width: int) -> tuple[int, int]:
        return 1, 1 + self._note.rows(width - 4)[1]

    def draw(self, canvas: Canvas, box: Box) -> None:
        x, y, width, height = box.narrowed(57)
        canvas.put(x, y, Choice(self._action, ink=WHITE).cells())
        ink = LIGHT_CYAN if self._value == "off" else LIGHT_GREEN
        canvas.right(x + width - 1, y, cells(self._value, ink))
        if height > self._note.rows(width - 4)[1]:
            self._note.draw(canvas, Box(x + 4, y + 1, width - 4, height - 1))
        canvas.regions += (button(self._action, x, y, width, height),)

    def describe(self) -> list[str]:
        return [
            f"{self._action.key.upper()}: {self._action.label}, {self._value}. {self._meaning}."
        ]

    def actions(self) -> list[Action]:
        return [self._action]
