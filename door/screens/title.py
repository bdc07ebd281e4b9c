"""The first screen. Any key closes it."""

from door.screens.page import Page
from door.session.call import Call
from games.catalogue import GAMES


class Title(Page):
    def __init__(self, call: Call) -> None:
        lines = [
            "[Rampdoor]: two games from 1991",
            ", and ".join(f"[{spec.title}] after {spec.designer}" for spec in GAMES.values()),
        ]
        other_way = "ANSI" if call.display.plain else "plain text, for screen readers"
        switch = f"  [P] {other_way}" if call.info.ansi else ""
        super().__init__(call, "title", lines, f"Press [Enter] to begin{switch}")

    def describe(self) -> list[str]:
        *lines, _ = super().describe()
        return [
            *lines,
            "Press Enter to begin" + (", or P for ANSI." if self.call.info.ansi else "."),
        ]

    def press(self, key: str) -> None:
        self.close(key.lower())
