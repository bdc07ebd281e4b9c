"""The pages of a player's record that give their wins and losses against each rival."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, LIGHT_RED, WHITE
from ansi_art.widgets import panel
from door.store.races import Rival

_RIVALS_A_PAGE = 10
_COLUMNS = {"Won": 52, "Lost": 60, "Tied": 68}  # Each is given by its right edge.


def in_pages(rivals: list[Rival]) -> list[list[Rival]]:
    return [rivals[i : i + _RIVALS_A_PAGE] for i in range(0, len(rivals), _RIVALS_A_PAGE)]


def summary(rivals: list[Rival]) -> str:
    if not rivals:
        return "No races yet. G on any score races its ghost."
    return f"Races: {sum(r.won for r in rivals)} won, {sum(r.lost for r in rivals)} lost."


def draw_page(canvas: Canvas, rivals: list[Rival]) -> None:
    panel(canvas, 6, 6, 67, 13, "Races against each rival")
    for heading, x in _COLUMNS.items():
        canvas.right(x, 7, cells(heading, CYAN))
    for y, (name, *figures) in enumerate(rivals, 8):
        canvas.text(10, y, name, WHITE)
        inks = LIGHT_GREEN, LIGHT_RED, GREY
        for x, figure, ink in zip(_COLUMNS.values(), figures, inks, strict=True):
            canvas.right(x, y, cells(str(figure), ink if figure else GREY))


def as_plain_text(rivals: list[Rival]) -> list[str]:
    return [f"Against {r.name}: {r.won} won, {r.lost} lost, {r.tied} tied." for r in rivals]
