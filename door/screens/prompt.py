"""One line of typing."""

import unicodedata

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import key_line, panel
from door.screens.page import as_plain_text, draw_lines
from door.session.call import Call
from door.session.screen import Screen

_FIELD_WIDTH = 32


def edit(text: str, key: str, limit: int) -> str:
    if key == "backspace":
        return text[:-1]
    # Some keyboards send a letter and its accent separately, and it must mean the same from them.
    return unicodedata.normalize("NFC", text + key)[:limit] if len(key) == 1 else text


def field(text: str, width: int) -> bytes:
    shown = safe_text(text)[-(width - 1) :]
    return cells(f" {shown}", WHITE, BLUE) + cells("_".ljust(width - len(shown)), YELLOW, BLUE)


class Prompt(Screen[str]):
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
        self._label, self._lines, self._limit = label, lines, limit
        self._secret, self._error, self._title = secret, error, title
        self._text = ""
        self.typing = "password" if secret else "text"

    @property
    def _echo(self) -> str:
        return "*" * len(self._text) if self._secret else self._text

    def press(self, key: str) -> None:
        if key == "enter":
            self.close(self._text)
        elif key == "esc" and self._secret:
            self.close("")  # An empty password goes back to the handle.
        elif key == "esc":
            self._text = ""
        self._text = edit(self._text, key, self._limit)

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("banner")
        panel(canvas, 7, 8, 65, 13, self._title)
        draw_lines(canvas, 10, self._lines)
        canvas.right(26, 15, cells(f"{self._label}:", LIGHT_CYAN))
        canvas.put(28, 15, field(self._echo, _FIELD_WIDTH))
        canvas.centre(18, cells(self._error, LIGHT_RED))
        key_line(canvas, "[Enter] go on  [Backspace] rub out")
        return canvas

    def describe(self) -> list[str]:
        return [self._error, *map(as_plain_text, self._lines), f"{self._label}: {self._echo}"]
