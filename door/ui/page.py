"""A picture with a few lines under it and a choice of keys."""

from collections.abc import Sequence

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import WHITE
from ansi_art.widgets import KEY_ROW, key_line, key_regions, panel, prose, unstressed
from door.session.call import Call
from door.session.screen import Screen

ENTER = "enter"
LEAVE_KEYS = (ENTER, "esc", "q", " ")


class Verbatim(str):
    """A line with a caller's or sysop's words in it, whose brackets are only brackets."""


def draw_lines(canvas: Canvas, top: int, lines: Sequence[str]) -> None:
    """Centre each line. Any [key] in our own words can be clicked."""
    for y, line in enumerate(lines, top):
        if isinstance(line, Verbatim):
            canvas.centre(y, cells(line, WHITE))
        else:
            canvas.centre(y, prose(line))
            canvas.regions += key_regions(line, y)


def as_plain_text(line: str) -> str:
    return line if isinstance(line, Verbatim) else unstressed(line)


class Page(Screen[str]):
    """Closes with the key pressed: Enter, which Space also means, or one of `choices`."""

    def __init__(
        self,
        call: Call,
        art: str,
        lines: Sequence[str],
        keys: str = "[Enter] go on",
        choices: Sequence[str] = "",
    ) -> None:
        super().__init__(call)
        self._art, self._lines, self._keys = art, lines, keys
        self._choices = {ENTER: ENTER, " ": ENTER, **{choice: choice for choice in choices}}
        if "q" in choices:
            self._choices["esc"] = "q"

    def press(self, key: str) -> None:
        if key.lower() in self._choices:
            self.close(self._choices[key.lower()])

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page(self._art)
        if self._art == "banner":
            # The banner is short, so a frame keeps the words from floating in an empty screen.
            panel(canvas, 1, 10, 77, 9)
        top = (self.call.gallery.contents[self._art].rows + KEY_ROW - len(self._lines) + 1) // 2
        draw_lines(canvas, top, self._lines)
        key_line(canvas, self._keys)
        return canvas

    def describe(self) -> list[str]:
        minutes = self.call.limits.minutes_left
        # The menu tells a plain-text caller their time, but with --game there is no menu.
        status = f"Time left {minutes} min." if minutes and self.call.info.game else ""
        return [*map(as_plain_text, self._lines), status, keys_as_plain_text(self._keys)]


def keys_as_plain_text(keys: str) -> str:
    return unstressed(keys.replace("  ", ". ").replace("] ", "]: ")) + "."


def message_page(call: Call, *lines: str) -> Page:
    return Page(call, "banner", lines, choices="q")
