"""The screens between playfields: a level's start, its tally, bonus rounds and the last chance."""

from typing import NamedTuple

from ansi_art.canvas import HEIGHT, WIDTH, Canvas, cells
from ansi_art.colours import (
    BLACK,
    BLUE,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_CYAN,
    RED,
    WHITE,
    YELLOW,
)
from ansi_art.widgets import big_number, centre_sprite, dialog, key_line, panel, prose, ribbon
from games.messages import wrapped_ribbon
from games.protocol import DrawOptions
from games.rampcube import sprites
from games.rampcube.rules import (
    BONUS_CUBE_POINTS,
    PICKS,
    SQUARE_BONUS,
    Phase,
    RampcubeGame,
    Verdict,
    cube_bonus,
)
from games.rampcube.view import PlayView
from games.words import counted

TALLY_STEPS = 20
_OTHER_KEYS = "[C] scores  [?] help  [Q] quit"
_GO_ON = f"[Enter] go on  {_OTHER_KEYS}"


def _draw_keys(canvas: Canvas, draw_options: DrawOptions, keys: str) -> None:
    key_line(canvas, "" if draw_options.touch else keys)


def _spare_rows(canvas: Canvas) -> int:
    return len(canvas.rows) - HEIGHT


def _draw_sentence(canvas: Canvas, y: int, start: str, end: str) -> None:
    """The narrow layout gives it two rows."""
    for row, text in enumerate([start, end] if canvas.width < WIDTH else [f"{start} {end}"], y):
        canvas.centre(row, prose(text))


def _page(name: str, draw_options: DrawOptions) -> tuple[Canvas, int]:
    """A picture with a third of any spare rows above it, and the first row under it."""
    canvas = Canvas.blank(draw_options.size)
    picture = draw_options.gallery.picture_for(name, draw_options.size)
    top = _spare_rows(canvas) // 3
    canvas.stamp(0, top, picture)
    return canvas, top + len(picture)


def draw_ready(
    view: PlayView, game: RampcubeGame, draw_options: DrawOptions, can_save: bool
) -> Canvas:
    canvas, deal = view.still().copy(), game.field.deal
    news = [
        "Grey matches any colour." if deal.greys else "",
        f"Bonus squares pay {SQUARE_BONUS}." if deal.squares else "",
        "Black tiles hide their colour." if deal.black_percent else "",
    ]
    heading = f"Get ready for [level {game.level}]"
    prompt = "[Enter] starts, [S] saves" if can_save else "[Enter] starts"
    if draw_options.touch:
        prompt = "Tap [Start] or [Save]" if can_save else "Tap [Start]"
    dialog(canvas, view.layout.catcher_row - 6, [heading, *filter(None, news), "", prompt])
    keys = f"[S] save the game  {_OTHER_KEYS}" if can_save else _OTHER_KEYS
    if can_save and view.layout.is_narrow:
        keys = "[S] save  [?] help  [Q] quit"
    _draw_keys(canvas, draw_options, f"[Enter] start  {keys}")
    return canvas


def draw_final_grid(view: PlayView, game: RampcubeGame) -> Canvas:
    """The grid as play left it, with the bonus points still waiting."""
    canvas = view.still().copy()
    view.panels.draw_points(canvas, game.score - game.bonus_waiting)
    if game.in_bonus_round:
        view.panels.draw_countdown(canvas)
    why = "The grid is full" if game.field.full else "Time is up"
    canvas.centre(view.layout.catcher_row, ribbon(why))
    key_line(canvas, "")  # The tally comes by itself, and Enter would skip it.
    return canvas


def draw_tally(view: PlayView, game: RampcubeGame, draw_options: DrawOptions, step: int) -> Canvas:
    """The bonuses move into the total as `step` goes from 0 to TALLY_STEPS."""
    early, cubes = game.field.early_drops, counted(game.cubes, "Cube")
    lines = (
        ("Carried forward", game.score - game.points - game.bonus_waiting, WHITE),
        (cubes, game.points - early, WHITE),
        ("Early drops", early, WHITE),
        (f"Bonus for {cubes}", cube_bonus(game.cubes) * step // TALLY_STEPS, YELLOW),
        ("Bonus squares", SQUARE_BONUS * game.squares_paid * step // TALLY_STEPS, YELLOW),
    )
    total = sum(figure for _, figure, _ in lines)
    canvas, layout = view.frame().copy(), view.layout
    view.panels.draw_points(canvas, total)
    view.panels.draw_waiting(canvas, game.score - total)
    top, height = layout.ramp_top, layout.floor_row + 2 - layout.ramp_top
    left = (canvas.width - layout.floor_width) // 2
    panel(canvas, left, top, layout.floor_width, height, edge=CYAN)
    heading, margin = f"The grid is full: end of level {game.level}", 4
    if layout.is_narrow:
        heading, margin = f"End of level {game.level}", 2
    y, x, room = top + (height - 17) // 2, left + margin, layout.floor_width - 2 * margin
    band = layout.floor_width - margin
    canvas.centre(y, ribbon(heading, width=band))
    for row, (label, figure, colour) in enumerate(lines, y + 2):
        canvas.text(x, row, f"{label} ".ljust(room, "·"), DARK_GREY)
        canvas.text(x, row, label, GREY)
        canvas.right(x + room - 1, row, cells(f" {figure}", colour))
    canvas.centre(y + 8, cells("T O T A L", CYAN))
    centre_sprite(canvas, y + 9, big_number(total, (WHITE, YELLOW, YELLOW)))
    canvas.centre(y + 13, prose(f"Cubes and drops made [{game.points}]."))
    canvas.centre(y + 14, prose(f"The target was [{game.target}]."))
    canvas.centre(y + 16, ribbon(*_outcome(game), width=band))
    _draw_keys(canvas, draw_options, _GO_ON)
    return canvas


def _outcome(game: RampcubeGame) -> tuple[str, int, int]:
    met = game.points >= game.target
    if game.daily:
        return "That ends today's challenge." if game.over else "On to the next level.", WHITE, BLUE
    if game.rounds_owed:
        return "A bonus round is yours!" if met else "A bonus round rescues you!", BLACK, GREEN
    return ("Target met!", BLACK, GREEN) if met else ("Missed. One last chance...", WHITE, RED)


def draw_bonus(game: RampcubeGame, draw_options: DrawOptions) -> Canvas:
    (canvas, top), is_narrow = _page("bonus", draw_options), draw_options.size.is_narrow
    top += 1 + _spare_rows(canvas) // 5
    colours, from_middle = game.field.deal.colours, 15 if is_narrow else 26
    for y, colour in enumerate(colours, top + 1):
        brick = sprites.brick(colour, draw_options.marks)
        for side in (-from_middle, from_middle):
            canvas.centre(y, brick + cells(" ") + brick, canvas.width // 2 + side)
    if game.phase is Phase.BONUS_READY:
        figure, label = BONUS_CUBE_POINTS, "points for every Cube"
        detail = f"Only [{len(colours)}] colours,", "an empty grid and [60] seconds."
    else:
        figure, label = game.points, "points won"
        detail = (
            f"{counted(game.cubes, 'Cube', stress=True)} brought",
            f"your total to [{game.score}].",
        )
    centre_sprite(canvas, top, big_number(figure, (WHITE, YELLOW, YELLOW)))
    canvas.centre(top + 3, cells(label, YELLOW))
    _draw_sentence(canvas, top + 6, *detail)
    _draw_keys(canvas, draw_options, _GO_ON)
    return canvas


def draw_last_chance(game: RampcubeGame, draw_options: DrawOptions, cursor: int) -> Canvas:
    (canvas, top), verdict = _page("lastchance", draw_options), game.verdict
    made = f"You made [{game.points}] of the [{game.target}]"
    if draw_options.size.is_narrow:
        _draw_sentence(canvas, top, made, "points you needed.")
        row = _TileRow(top + 5, width=7, pitch=8, height=4 + _spare_rows(canvas) // 6 * 2)
        message_row = row.y + row.height + 1 + (_spare_rows(canvas) > 0)
    else:
        _draw_sentence(canvas, top + 1, made, "points you needed.")
        panel(canvas, 6, 9, 67, 10)
        row, message_row = _TileRow(12, width=9, pitch=12, height=4), 20
    # Somebody who taps has no cursor to move.
    _draw_tiles(canvas, row, verdict, None if draw_options.touch else cursor)
    if verdict is None:
        verb = "Tap" if draw_options.touch else "Pick"
        message = f"{verb} the same tile as the computer, and you play on.", WHITE, BLUE
    elif verdict.player == verdict.computer:
        message = "A match! You play on.", BLACK, GREEN
    else:
        message = "No match this time.", WHITE, RED
    centre_sprite(canvas, message_row, wrapped_ribbon(message[0], canvas.width, *message[1:]))
    picking = "[1-5] pick a tile, or [Arrows] and [Enter]  [Q] quit"
    if draw_options.size.is_narrow:
        picking = "[1-5] pick a tile  [Q] quit"
    _draw_keys(canvas, draw_options, "[Enter] go on" if verdict else picking)
    return canvas


class _TileRow(NamedTuple):
    y: int
    width: int
    pitch: int
    height: int


def _draw_tiles(canvas: Canvas, row: _TileRow, verdict: Verdict | None, cursor: int | None) -> None:
    y, width, pitch, height = row
    for tile in range(len(PICKS)):
        middle, hue = canvas.width // 2 + pitch * (tile - len(PICKS) // 2), sprites.bright(tile)
        body = [cells(" " * width, WHITE, hue & 7)] * (height - 2)
        face = cells("▀" * width, hue, hue & 7), *body, cells("▀" * width, hue & 7)
        centre_sprite(canvas, y, face, middle)
        canvas.centre(y + height // 2 - 1, sprites.lettered(str(tile + 1), tile), middle)
        if verdict is None:
            canvas.add_region(middle - width // 2 - 1, y - 2, width + 2, height + 4, str(tile + 1))
        if tile == (verdict.player if verdict else cursor):
            canvas.centre(y + height, cells(f"╚═{'You':^{width - 4}}═╝", WHITE), middle)
        if verdict and tile == verdict.computer:
            canvas.centre(y - 2, cells("Computer", LIGHT_CYAN), max(4, middle))
            canvas.centre(y - 1, cells(f"╔{'═' * (width - 2)}╗", LIGHT_CYAN), middle)
