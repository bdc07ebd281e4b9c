"""One line of typing."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import key_line, panel
from door.session.call import Call
from door.session.screen import Field, Screen
from door.ui.page import as_plain_text, draw_lines

_FIELD_WIDTH = 32


def field(text: str, width: int) -> bytes:
    shown = safe_text(text)[-(width - 1) :]
    return cells(f" {shown}", WHITE, BLUE) + cells("_".ljust(width - len(shown)), YELLOW, BLUE)


class Prompt(Screen[str]):
    field: Field

    def __init__(
        self,
        call: Call,
        label: str,
        lines: list[str],
        limit: int,
        *,
        secret: bool = False,
        error: str = "",
        title: str = "Sign in",
    ) -> None:
        super().__init__(call)
        self._label, self._lines = label, lines
        self._error, self._title = error, title
        self.field = Field(limit, secret=secret)

    def press(self, key: str) -> None:
        if key == "enter":
            self.close(self.field.text)
        elif key == "esc" and self.field.secret:
            self.close("")  # An empty password goes back to the handle.
        elif key == "esc":
            self.field.text = ""
        self.field.press(key)

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("banner")
        panel(canvas, 7, 8, 65, 13, self._title)
        draw_lines(canvas, 10, self._lines)
        canvas.right(26, 15, cells(f"{self._label}:", LIGHT_CYAN))
        canvas.put(28, 15, field(self.field.echo, _FIELD_WIDTH))
        canvas.centre(18, cells(self._error, LIGHT_RED))
        key_line(canvas, "[Enter] go on  [Backspace] rub out")
        return canvas

    def describe(self) -> list[str]:
        return [self._error, *map(as_plain_text, self._lines), f"{self._label}: {self.field.echo}"]
