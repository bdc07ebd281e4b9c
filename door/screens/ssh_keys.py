"""The SSH keys that sign a player in. It closes with one to forget, or with None."""

from datetime import date

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, LIGHT_GREEN, WHITE
from ansi_art.widgets import key_line, keycap, panel
from door.screens.page import LEAVE_KEYS
from door.session.call import Call
from door.session.screen import Screen
from door.store.ssh_keys import SshKey

_ABOUT = "Each of these signs you in with no password."


class SshKeysScreen(Screen[SshKey | None]):
    def __init__(self, call: Call, keys: list[SshKey]) -> None:
        super().__init__(call)
        self._keys = {str(number): key for number, key in enumerate(keys, 1)}

    def press(self, key: str) -> None:
        if key in self._keys:
            self.close(self._keys[key])
        elif key.lower() in LEAVE_KEYS:
            self.close(None)

    def _is_in_use(self, key: SshKey) -> bool:
        return key.fingerprint == self.call.info.ssh_key

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("options")
        panel(canvas, 0, 5, 79, 17, "SSH keys")
        canvas.centre(7, cells(_ABOUT, WHITE))
        canvas.text(7, 9, "Fingerprint", CYAN)
        canvas.text(59, 9, "Added", CYAN)
        for y, (number, key) in enumerate(self._keys.items(), 10):
            canvas.put(3, y, keycap(number, BLUE) + cells(f" {key.fingerprint}", WHITE))
            canvas.text(59, y, str(date.fromtimestamp(key.added)), CYAN)
            canvas.add_region(3, y, 73, 1, number)
            if self._is_in_use(key):
                canvas.text(70, y, "in use", LIGHT_GREEN)
        numbers = "[1]" if len(self._keys) == 1 else f"[1]-[{len(self._keys)}]"
        key_line(canvas, f"{numbers} forget that key  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        rows = [
            f"{number}: Added {date.fromtimestamp(key.added)}"
            f"{', in use' if self._is_in_use(key) else ''}. {key.fingerprint}"
            for number, key in self._keys.items()
        ]
        return [f"SSH keys. {_ABOUT}", *rows, "Press a number to forget it, or Enter when done."]
