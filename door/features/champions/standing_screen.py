"""This month's standing in the dailies, and how its points are earned."""

from ansi_art.canvas import Canvas
from ansi_art.colours import CYAN, YELLOW
from ansi_art.widgets import key_line, panel, prose, unstressed
from door.features.champions.rows import standing_heading, standing_row, standing_title
from door.features.champions.standing import PLACE_POINTS, PLAYING_POINTS, Entry, Standing
from door.features.tables.rows import note_row
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS
from games.words import counted, listed

PLACES_SHOWN = 10
_NOBODY_YET = "Nobody yet. Play today's challenge to take the lead."
_HOW_TO_EARN = (
    f"The first {len(PLACE_POINTS)} places in each daily earn "
    f"{listed([f'[{points}]' for points in PLACE_POINTS])} points.",
    f"Any other score above 0 earns [{PLAYING_POINTS}], so it pays to call every day.",
    "Whoever leads when the month ends enters the hall of fame.",
)


def _as_sentence(entry: Entry) -> str:
    points, wins = counted(entry.points, "point"), counted(entry.wins, "win")
    rank = f"{entry.rank}. " if entry.rank else ""
    return f"{rank}{entry.name}, {points}, {entry.dailies} played, {wins}"


class StandingScreen(Screen[None]):
    def __init__(self, call: Call, standing: Standing) -> None:
        super().__init__(call)
        self._standing = standing
        # A player who is below the table gets a row under it, so that they always see their own.
        own = standing.own
        self._entries = [*standing.entries, own] if own and not own.rank else standing.entries

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(None)

    def draw(self) -> Canvas:
        canvas, own = self.call.gallery.page("standing"), self._standing.own
        rows = [standing_row(entry, highlighted=entry is own) for entry in self._entries]
        canvas.stamp(0, 5, [standing_heading(self._standing), *(rows or [note_row(_NOBODY_YET)])])
        panel(canvas, 3, 17, 73, 5, "How points are earned")
        for y, line in enumerate(_HOW_TO_EARN, 18):
            canvas.centre(y, prose(line, CYAN, YELLOW))
        key_line(canvas, "[Enter] done")
        return canvas

    def describe(self) -> list[str]:
        return [
            f"{standing_title(self._standing)}:",
            *([_as_sentence(entry) for entry in self._entries] or [_NOBODY_YET]),
            *map(unstressed, _HOW_TO_EARN),
            "Enter when done.",
        ]
