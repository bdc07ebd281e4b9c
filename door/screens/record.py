"""A player's own page."""

from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, BROWN, CYAN, GREEN, GREY, LIGHT_CYAN, WHITE, YELLOW
from ansi_art.widgets import big_number, centre_sprite, key_line, panel, ribbon
from door.names import Identity
from door.screens.page import LEAVE_KEYS
from door.session.call import Call
from door.session.screen import Screen
from door.store import tables
from door.store.database import Database
from door.store.tables import Career
from games.catalogue import GAMES, GameSpec
from games.words import counted


class Careers(NamedTuple):
    by_game: dict[GameSpec, Career]
    streak: int


def read_careers(db: Database, identity: Identity, today: str) -> Careers:
    by_game = {spec: tables.career(db, identity, spec, today) for spec in GAMES.values()}
    return Careers(by_game, tables.own_streak(db, identity, today))


def _figures(spec: GameSpec, career: Career) -> list[tuple[str, object]]:
    reach = (
        ("Highest level", career.highest_reach)
        if spec.real_time
        else ("Boards cleared", career.total_reach)
    )
    month = career.best_this_month
    return [
        ("Place, all time", career.best.rank if career.best else "-"),
        ("Best this month", "-" if month is None else month),
        ("Games played", career.played),
        reach,
    ]


class OwnRecord(Screen[None]):
    def __init__(self, call: Call, careers: Careers) -> None:
        super().__init__(call)
        self._careers = careers
        self._streak = f"Daily streak: {counted(careers.streak, 'day')}"

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(None)

    def draw(self) -> Canvas:
        canvas = self.call.draw_options.gallery.page("player")
        canvas.centre(5, cells(self.call.name, WHITE))
        styles = ((2, BROWN, YELLOW), (41, BLUE, LIGHT_CYAN))
        for (spec, career), (x, edge, foreground) in zip(
            self._careers.by_game.items(), styles, strict=True
        ):
            panel(canvas, x, 6, 36, 13, spec.title, edge)
            best = career.best
            centre_sprite(
                canvas,
                8,
                big_number(best.score if best else 0, (WHITE, foreground, foreground)),
                x + 18,
            )
            caption = f"Best {best.score}, on {best.date}" if best else "No ranked game yet"
            canvas.centre(11, cells(caption, CYAN), x + 18)
            for y, (label, figure) in enumerate(_figures(spec, career), 13):
                canvas.text(x + 5, y, label, GREY)
                canvas.right(x + 30, y, cells(str(figure), WHITE))
        canvas.centre(20, ribbon(self._streak, WHITE, GREEN if self._careers.streak else BLUE, 41))
        key_line(canvas, "[Enter] done")
        return canvas

    def describe(self) -> list[str]:
        lines = [
            f"{spec.title}. Best: {career.best.score if career.best else '-'}. "
            + " ".join(f"{label}: {figure}." for label, figure in _figures(spec, career))
            for spec, career in self._careers.by_game.items()
        ]
        return [f"The record of {self.call.name}.", *lines, self._streak, "Press Enter."]
