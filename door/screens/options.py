"""The caller's own settings. They take effect at once, so their effect can be seen."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, LIGHT_CYAN, LIGHT_GREEN, WHITE
from ansi_art.glyphs import ENCODINGS
from ansi_art.widgets import key_line, keycap, panel
from door.screens.page import LEAVE_KEYS
from door.session.call import Call
from door.session.screen import Screen
from games.protocol import Cue
from games.rampcube.sprites import NAMES, brick

_CHOICES = ("auto", *ENCODINGS)


def switch_sound(call: Call) -> str:
    call.choose(call.options._replace(sound=not call.options.sound))
    call.sound(Cue.SCORE)
    return f"Sound is {'on' if call.options.sound else 'off'}."


class OptionsScreen(Screen[None]):
    def press(self, key: str) -> None:
        call, options = self.call, self.call.options
        match key.lower():
            case "s":
                switch_sound(call)
            case "m":
                call.choose(options._replace(marks=not options.marks))
            case "e":
                following = _CHOICES[(_CHOICES.index(options.encoding) + 1) % len(_CHOICES)]
                call.chose_encoding = True
                call.choose(options._replace(encoding=following))
            case "p" if call.info.ansi:
                call.choose(options._replace(plain=not options.plain))
            case leave if leave in LEAVE_KEYS:
                self.close(None)

    def _rows(self) -> list[tuple[str, str, str, str]]:
        call, switch = self.call, ("off", "on")
        encoding = call.display.encoding.upper() + " (auto)" * (call.options.encoding == "auto")
        return [
            ("S", "Sound", switch[call.options.sound], "Music on SyncTERM, and a bell elsewhere"),
            (
                "M",
                "Colour marks",
                switch[call.draw_options.marks],
                "A glyph for each colour; always on in ASCII",
            ),
            ("E", "Character set", encoding, "Change it if the pictures look scrambled"),
            (
                "P",
                "Plain text",
                switch[call.display.plain],
                "Lines and no pictures, for screen readers",
            ),
        ]

    def draw(self) -> Canvas:
        canvas = self.call.draw_options.gallery.page("options")
        panel(canvas, 7, 6, 65, 15)
        for index, (key, label, value, about) in enumerate(self._rows()):
            y = 7 + 3 * index
            canvas.put(11, y, keycap(key, BLUE) + cells(f" {label}", WHITE))
            canvas.right(67, y, cells(value, LIGHT_CYAN if value == "off" else LIGHT_GREEN))
            canvas.text(15, y + 1, about, CYAN)
        for colour, name in enumerate(NAMES):
            canvas.put(
                11 + 12 * colour,
                19,
                brick(colour, self.call.draw_options.marks) + cells(f" {name}"),
            )
        kept = "Kept for your next call" if self.call.identity else "For this call only"
        key_line(canvas, f"{kept}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        rows = [f"{key}: {label} is {value}. {about}." for key, label, value, about in self._rows()]
        return ["Options.", *rows, "Press a letter to change it, or Enter when done."]
