"""The caller's own settings. They take effect at once, so their effect can be seen."""

from contextlib import suppress
from enum import Enum, auto

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, LIGHT_CYAN, LIGHT_GREEN, WHITE
from ansi_art.widgets import key_line, keycap, panel
from door.board.options import ENCODING_CHOICES
from door.features.accounts import key_queries as ssh_keys
from door.features.accounts.key_flow import forget_keys
from door.features.accounts.password_flow import change_password
from door.session.call import Call
from door.session.screen import Screen
from door.store.database import StoreError
from door.ui.page import LEAVE_KEYS
from games.catalogue import GAMES
from games.protocol import Cue


def _on_or_off(value: bool) -> str:
    return "on" if value else "off"


def switch_sound(call: Call) -> str:
    call.save_options(call.terminal.options._replace(sound=not call.terminal.options.sound))
    call.play_sounds(Cue.SCORE)
    return f"Sound is {_on_or_off(call.terminal.options.sound)}."


class AccountChange(Enum):
    PASSWORD = auto()
    SSH_KEYS = auto()


class OptionsScreen(Screen[AccountChange | None]):
    def __init__(self, call: Call, *, has_ssh_keys: bool = False) -> None:
        super().__init__(call)
        self._has_ssh_keys = has_ssh_keys

    @property
    def _has_password(self) -> bool:
        return self.call.player is not None and self.call.info.identity is None

    def press(self, key: str) -> None:
        call, options = self.call, self.call.terminal.options
        match key.lower():
            case "s":
                switch_sound(call)
            case "m":
                call.save_options(options._replace(marks=not options.marks))
            case "e" if not call.info.own_page:
                place = ENCODING_CHOICES.index(options.encoding)
                following = ENCODING_CHOICES[(place + 1) % len(ENCODING_CHOICES)]
                call.terminal.confirm_encoding()
                call.save_options(options._replace(encoding=following))
            case "p" if call.info.ansi:
                call.save_options(options._replace(plain=not options.plain))
            case "c" if self._has_password:
                self.close(AccountChange.PASSWORD)
            case "k" if self._has_ssh_keys:
                self.close(AccountChange.SSH_KEYS)
            case "w":
                call.save_options(options._replace(watchers=not options.watchers))
            case "u" if not call.info.own_page:
                call.save_options(options._replace(mouse=not options.mouse))
            case leave if leave in LEAVE_KEYS:
                self.close(None)

    def _rows(self) -> list[tuple[str, str, str, str]]:
        """Each option's key, label, value and explanation."""
        terminal = self.call.terminal
        sound, marks = _on_or_off(terminal.options.sound), _on_or_off(terminal.draw_options.marks)
        plain, encoding = _on_or_off(terminal.display.plain), terminal.display.encoding.upper()
        if terminal.options.encoding == "auto":
            encoding += " (auto)"
        watchers, mouse = _on_or_off(terminal.options.watchers), _on_or_off(terminal.options.mouse)
        rows = [
            ("S", "Sound", sound, "Music on SyncTERM and in a browser, a bell elsewhere"),
            ("M", "Colour marks", marks, "A glyph for each colour; always on in ASCII"),
            ("E", "Character set", encoding, "Change it if the pictures look scrambled"),
            ("P", "Plain text", plain, "Lines and no pictures, for screen readers"),
            ("W", "Watchers", watchers, "Other callers may watch you play, live"),
            ("U", "Use the mouse", mouse, "Click to choose and play; Shift selects text"),
        ]
        # Our own web page has one character set, and its mouse is always on.
        return [row for row in rows if not (row[0] in "EU" and self.call.info.own_page)]

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("options")
        panel(canvas, 7, 5, 65, 17)
        rows = self._rows()
        for index, (key, label, value, about) in enumerate(rows):
            y = 7 + 12 // len(rows) * index
            canvas.add_region(8, y, 63, 2, key.lower())
            canvas.put(11, y, keycap(key, BLUE) + cells(f" {label}", WHITE))
            canvas.right(67, y, cells(value, LIGHT_CYAN if value == "off" else LIGHT_GREEN))
            canvas.text(15, y + 1, about, CYAN)
        keys = (
            spec.ui_class.colour_key(self.call.terminal.draw_options) for spec in GAMES.values()
        )
        for place, sample in enumerate(next(filter(None, keys), [])):
            canvas.put(11 + 12 * place, 20, sample)
        kept = "Kept for your next call" if self.call.player else "For this call only"
        password = "[C] change password  " if self._has_password else ""
        ssh_keys = "[K] SSH keys  " if self._has_ssh_keys else ""
        key_line(canvas, f"{kept}  {password}{ssh_keys}[Enter] done")
        return canvas

    def describe(self) -> list[str]:
        rows = [f"{key}: {label} is {value}. {about}." for key, label, value, about in self._rows()]
        if self._has_password:
            rows.append("C: Change your password.")
        if self._has_ssh_keys:
            rows.append("K: Forget SSH keys.")
        return ["Options.", *rows, "Press a letter to change it, or Enter when done."]


async def show_options(call: Call) -> None:
    while change := await OptionsScreen(call, has_ssh_keys=await _has_ssh_keys(call)):
        assert call.player, "a guest has no account to change"
        if change is AccountChange.SSH_KEYS:
            await forget_keys(call, call.player)
        else:
            await change_password(call, call.player)


async def _has_ssh_keys(call: Call) -> bool:
    """The options do not wait for a locked store."""
    if call.player:
        with suppress(StoreError):
            jobs = call.jobs.with_options(timeout=0)
            return bool(await jobs.read(ssh_keys.of_player, call.player))
    return False
