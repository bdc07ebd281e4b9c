"""The list of callers, from which a game can be picked to watch."""

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import BLACK, CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, MAGENTA, WHITE
from ansi_art.glyphs import safe_text
from ansi_art.widgets import band, key_line
from door.features.presence.folder import Listing
from door.features.presence.heartbeat import Heartbeat
from door.features.tables.picker import PICK_KEYS, clicked_row, row_key
from door.session.call import Call
from door.session.screen import Screen
from door.ui.page import LEAVE_KEYS
from games.words import counted

_REFRESH_MS = 1000
_TOP, _ROWS = 6, 14
_STEPS = {"up": -1, "-": -1, "down": 1, "+": 1, "left": -_ROWS, "right": _ROWS}
_ALONE = "You have the door to yourself just now."


class CallerToRace(Listing):
    """A caller who was chosen with G. Any other was chosen with W, to be watched."""


class WhoIsOn(Screen[Listing | None]):
    """Closes with a caller to watch or race, or with None."""

    is_list = True

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._callers: list[Listing] = []
        self._index = 0
        self.refresh()

    def refresh(self) -> "WhoIsOn":
        """The pick stays with its caller while others come and go."""
        picked = self._picked
        self._callers = self.call.service(Heartbeat).audience.callers()
        self._refresh_at = self.call.clock.elapsed + _REFRESH_MS
        places = (i for i, each in enumerate(self._callers) if picked and each.call == picked.call)
        self._index = next(places, 0)
        return self

    @property
    def _picked(self) -> Listing | None:
        return self._callers[self._index] if self._callers else None

    def _is_own(self, listing: Listing) -> bool:
        return (listing.began, listing.name) == (self.call.clock.began, self.call.name)

    def tick(self) -> None:
        if self.next_tick() == 0:
            self.refresh()

    def next_tick(self) -> int | None:
        # In plain text a list that changed by itself would keep interrupting its reader.
        if self.call.terminal.display.plain:
            return None
        return max(0, self._refresh_at - self.call.clock.elapsed)

    def press(self, key: str) -> None:
        key = key.lower()
        if key in LEAVE_KEYS:
            self.close(None)
        elif key in _STEPS:
            self._index = max(0, min(self._index + _STEPS[key], len(self._callers) - 1))
        elif (row := clicked_row(key)) is not None:
            self._index += row - self._index % _ROWS
        elif key == "r":
            self.refresh()
        elif key == "g" and (picked := self._picked):
            self.close(CallerToRace(*picked))
        elif key == "w" and (picked := self._picked):
            if picked.feed:
                self.close(picked)
            elif picked.game:
                self.call.tell(f"{picked.name}'s game is not open to watchers.")
            else:
                self.call.tell(f"{picked.name} is not playing just now.")

    def _page(self) -> list[Listing]:
        first = self._index - self._index % _ROWS
        return self._callers[first : first + _ROWS]

    def _row(self, listing: Listing) -> bytes:
        is_picked = listing is self._picked
        name = safe_text(listing.name)[:19] + " (you)" if self._is_own(listing) else listing.name
        minutes = listing.seconds(self.call.clock.unix_time) // 60
        parts = (
            (" » " if is_picked else "   ", WHITE),
            (f"{safe_text(name):<26.25}", WHITE),
            ("■ " if listing.feed else "  ", LIGHT_GREEN),
            (f"{safe_text(listing.doing):<39.39}", LIGHT_CYAN if listing.game else GREY),
            (f"{minutes:>4}   ", WHITE if is_picked else CYAN),
        )
        background = MAGENTA if is_picked else BLACK
        return b"".join(cells(text, colour, background) for text, colour in parts)

    def draw(self) -> Canvas:
        canvas, count = self.call.gallery.page("who"), len(self._callers)
        canvas.put(0, _TOP - 1, band(f"{counted(count, 'caller'):<25} Doing", "Minutes"))
        canvas.stamp(1, _TOP, map(self._row, self._page()))
        for row, listing in enumerate(self._page()):
            key = "w" if listing is self._picked else row_key(row)
            canvas.add_region(0, _TOP + row, WIDTH, 1, key)
        if count <= 1:
            canvas.centre(_TOP + 6, cells(_ALONE, GREY))
        if any(listing.feed for listing in self._page()):
            canvas.put(4, 21, cells("■", LIGHT_GREEN) + cells(" marks a game to watch.", CYAN))
        if count > _ROWS:
            pages = f"Page {self._index // _ROWS + 1} of {(count - 1) // _ROWS + 1}"
            canvas.right(74, 21, cells(pages, CYAN))
        turn = "[Left] [Right] page  " if count > _ROWS else ""
        key_line(canvas, f"{turn}{PICK_KEYS}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines = [f"Who is on: {counted(len(self._callers), 'caller')}."]
        lines += [f"{each.name}: {each.doing}." for each in self._page()]
        if len(self._callers) <= 1:
            lines.append(_ALONE)
        elif picked := self._picked:
            lines.append(f"W watches and G races {picked.name}. + or - picks another.")
        return [*lines, "R reads the list again. Enter when done."]
