"""A player's own page."""

from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREEN, GREY, WHITE
from ansi_art.widgets import big_number, centre_sprite, key_line, panel, ribbon
from door.features.accounts.arrival import require_player
from door.features.races import screens as rivals
from door.features.races.queries import Rival
from door.features.races.queries import rivals as read_rivals
from door.features.tables.careers import Career, own_streak, read_career
from door.features.tables.picker import TABLE_STEPS
from door.session.call import Call
from door.session.screen import Screen
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.layout import in_pairs
from door.ui.page import LEAVE_KEYS
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import counted

_PANEL_COLUMNS = {1: (21,), 2: (2, 41)}  # Each panel's left edge, by how many there are.


class Careers(NamedTuple):
    by_game: list[tuple[GameSpec, Career]]
    streak: int
    rivals: list[Rival]


def read_careers(db: Database, player: PlayerRef, today: str) -> Careers:
    by_game = [(spec, read_career(db, player, spec, today)) for spec in GAMES.values()]
    return Careers(by_game, own_streak(db, player, today), read_rivals(db, player))


def _figures(spec: GameSpec, career: Career) -> list[tuple[str, object]]:
    month = career.best_this_month
    return [
        ("Place, all time", career.best.rank if career.best else "-"),
        ("Best this month", "-" if month is None else month),
        ("Games played", career.played),
        (spec.career_label, career.total_reach if spec.career_is_summed else career.highest_reach),
    ]


def _draw_career(canvas: Canvas, x: int, spec: GameSpec, career: Career) -> None:
    best, colours = career.best, (WHITE, spec.figure_colour, spec.figure_colour)
    panel(canvas, x, 6, 36, 13, spec.title, spec.frame_colour)
    centre_sprite(canvas, 8, big_number(best.score if best else 0, colours), x + 18)
    caption = f"Best {best.score}, on {best.date}" if best else "No ranked game yet"
    canvas.centre(11, cells(caption, CYAN), x + 18)
    for y, (label, figure) in enumerate(_figures(spec, career), 13):
        canvas.text(x + 5, y, label, GREY)
        canvas.right(x + 30, y, cells(str(figure), WHITE))


class OwnRecord(Screen[None]):
    def __init__(self, call: Call, careers: Careers) -> None:
        super().__init__(call)
        self._careers = careers
        self._streak = f"Daily streak: {counted(careers.streak, 'day')}"
        self._game_pages = in_pairs(careers.by_game)
        self._rival_pages = rivals.in_pages(careers.rivals)
        self._page, self._page_count = 0, len(self._game_pages) + len(self._rival_pages)

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(None)
        self._page = (self._page + TABLE_STEPS.get(key, 0)) % self._page_count

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("player")
        canvas.centre(5, cells(self.call.name, WHITE))
        if self._page < len(self._game_pages):
            page = self._game_pages[self._page]
            for x, (spec, career) in zip(_PANEL_COLUMNS[len(page)], page, strict=True):
                _draw_career(canvas, x, spec, career)
        else:
            rivals.draw_page(canvas, self._rival_pages[self._page - len(self._game_pages)])
        canvas.centre(19, cells(rivals.summary(self._careers.rivals), CYAN))
        canvas.centre(20, ribbon(self._streak, WHITE, GREEN if self._careers.streak else BLUE, 41))
        more = "rivals" if len(self._game_pages) == 1 else "more games"
        turning = f"[Left] [Right] {more}  " if self._page_count > 1 else ""
        key_line(canvas, f"{turning}[Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines = [
            f"{spec.title}. Best: {career.best.score if career.best else '-'}. "
            + " ".join(f"{label}: {figure}." for label, figure in _figures(spec, career))
            for spec, career in self._careers.by_game
        ]
        lines += rivals.as_plain_text(self._careers.rivals)
        return [f"The record of {self.call.name}.", *lines, self._streak, "Press Enter."]


async def show_own_record(call: Call) -> None:
    if player := await require_player(call, "A record of your own"):
        careers = await call.or_else(call.jobs.read(read_careers, player, call.clock.today), None)
        if careers:
            await OwnRecord(call, careers)
