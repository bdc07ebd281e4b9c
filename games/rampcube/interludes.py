"""The screens between playfields: a level's start, its tally, bonus rounds and the last chance."""

from ansi_art.canvas import Canvas, cells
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
from games.protocol import DrawOptions
from games.rampcube import panels, sprites
from games.rampcube.rules import (
    BONUS_CUBE_POINTS,
    PICKS,
    SQUARE_BONUS,
    Phase,
    RampcubeGame,
    cube_bonus,
)
from games.rampcube.scenery import CATCHER_ROW, MIDDLE
from games.words import counted

TALLY_STEPS = 20
_OTHER_KEYS = "[C] scores  [?] help  [Q] quit"
_GO_ON = f"[Enter] go on  {_OTHER_KEYS}"


def draw_ready(still: Canvas, game: RampcubeGame, can_save: bool) -> Canvas:
    canvas, deal = still.copy(), game.field.deal
    news = [
        "Grey matches any colour." if deal.greys else "",
        f"Bonus squares pay {SQUARE_BONUS}." if deal.squares else "",
        "Black tiles hide their colour." if deal.black_percent else "",
    ]
    heading = f"Get ready for [level {game.level}]"
    prompt = "[Enter] starts, [S] saves" if can_save else "[Enter] starts"
    dialog(canvas, 3, [heading, *filter(None, news), "", prompt])
    save_key = "[S] save the game  " if can_save else ""
    key_line(canvas, f"[Enter] start  {save_key}{_OTHER_KEYS}")
    return canvas


def draw_final_grid(still: Canvas, game: RampcubeGame) -> Canvas:
    """The grid as play left it, with the bonus points still waiting."""
    canvas = still.copy()
    panels.draw_points(canvas, game, game.score - game.bonus_waiting)
    if game.in_bonus_round:
        panels.draw_countdown(canvas, game)
    canvas.centre(CATCHER_ROW, ribbon("The grid is full" if game.field.full else "Time is up"))
    key_line(canvas, "")  # The tally comes by itself, and Enter would skip it.
    return canvas


def draw_tally(frame: Canvas, game: RampcubeGame, step: int) -> Canvas:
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
    canvas = frame.copy()
    panels.draw_points(canvas, game, total)
    panels.draw_waiting(canvas, game.score - total)
    panel(canvas, 17, 1, 45, 21, edge=CYAN)
    canvas.centre(3, ribbon(f"The grid is full: end of level {game.level}", width=41))
    for y, (label, figure, colour) in enumerate(lines, 5):
        canvas.text(21, y, f"{label} ".ljust(37, "·"), DARK_GREY)
        canvas.text(21, y, label, GREY)
        canvas.right(57, y, cells(f" {figure}", colour))
    canvas.centre(11, cells("T O T A L", CYAN))
    centre_sprite(canvas, 12, big_number(total, (WHITE, YELLOW, YELLOW)))
    canvas.centre(16, prose(f"Cubes and drops made [{game.points}]."))
    canvas.centre(17, prose(f"The target was [{game.target}]."))
    canvas.centre(19, ribbon(*_outcome(game), width=41))
    key_line(canvas, _GO_ON)
    return canvas


def _outcome(game: RampcubeGame) -> tuple[str, int, int]:
    met = game.points >= game.target
    if game.daily:
        return "That ends today's challenge." if game.over else "On to the next level.", WHITE, BLUE
    if game.rounds_owed:
        return "A bonus round is yours!" if met else "A bonus round rescues you!", BLACK, GREEN
    return ("Target met!", BLACK, GREEN) if met else ("Missed. One last chance...", WHITE, RED)


def draw_bonus(game: RampcubeGame, draw_options: DrawOptions) -> Canvas:
    canvas = draw_options.gallery.page("bonus")
    colours = game.field.deal.colours
    for y, colour in enumerate(colours, 15):
        brick = sprites.brick(colour, draw_options.marks)
        for side in (-26, 26):
            canvas.centre(y, brick + cells(" ") + brick, MIDDLE + side)
    if game.phase is Phase.BONUS_READY:
        figure, label = BONUS_CUBE_POINTS, "points for every Cube"
        detail = f"Only [{len(colours)}] colours, an empty grid and [60] seconds."
    else:
        figure, label = game.points, "points won"
        detail = f"{counted(game.cubes, 'Cube', stress=True)} brought your total to [{game.score}]."
    centre_sprite(canvas, 14, big_number(figure, (WHITE, YELLOW, YELLOW)))
    canvas.centre(17, cells(label, YELLOW))
    canvas.centre(20, prose(detail))
    key_line(canvas, _GO_ON)
    return canvas


def draw_last_chance(game: RampcubeGame, draw_options: DrawOptions, cursor: int) -> Canvas:
    canvas, verdict = draw_options.gallery.page("lastchance"), game.verdict
    canvas.centre(7, prose(f"You made [{game.points}] of the [{game.target}] points you needed."))
    panel(canvas, 6, 9, 67, 10)
    for tile in range(len(PICKS)):
        middle, hue = 15 + 12 * tile, sprites.bright(tile)
        body = cells(" " * 9, WHITE, hue & 7)
        face = [cells("▀" * 9, hue, hue & 7), body, body, cells("▀" * 9, hue & 7)]
        canvas.stamp(middle - 4, 12, face)
        canvas.centre(13, sprites.lettered(str(tile + 1), tile), middle)
        if verdict is None:
            canvas.add_region(middle - 5, 10, 11, 8, str(tile + 1))
        if tile == (verdict.player if verdict else cursor):
            canvas.centre(16, cells("╚═ You ═╝", WHITE), middle)
        if verdict and tile == verdict.computer:
            canvas.centre(10, cells("Computer", LIGHT_CYAN), middle)
            canvas.centre(11, cells("╔═══════╗", LIGHT_CYAN), middle)
    if verdict is None:
        canvas.centre(20, ribbon("Pick the same tile as the computer, and you play on."))
        key_line(canvas, "[1-5] pick a tile, or [Arrows] and [Enter]  [Q] quit")
    else:
        if verdict.player == verdict.computer:
            canvas.centre(20, ribbon("A match! You play on.", BLACK, GREEN))
        else:
            canvas.centre(20, ribbon("No match this time.", WHITE, RED))
        key_line(canvas, "[Enter] go on")
    return canvas
