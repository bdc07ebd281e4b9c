"""The title bar and the side panels: level, scores, progress, bonuses and Cubes."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import (
    BLUE,
    CYAN,
    DARK_GREY,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
)
from ansi_art.glyphs import safe_text
from ansi_art.widgets import big_number, centre_sprite, meter
from games.protocol import Comparison
from games.rampcube import sprites
from games.rampcube.grid import COLOURS
from games.rampcube.rules import (
    BONUS_CUBE_POINTS,
    CUBE_BONUSES,
    RampcubeGame,
)
from games.rampcube.scenery import LEFT_PANELS, MIDDLE, RIGHT_PANELS, scenery

ICE = (WHITE, LIGHT_CYAN, LIGHT_BLUE)
_LEFT, _RIGHT, _INSIDE = LEFT_PANELS + 2, RIGHT_PANELS + 2, 12


def draw_level(game: RampcubeGame, mode: str, tag: str, marks: bool) -> Canvas:
    """Draw the scenery, and everything else that stays the same for a whole level."""
    canvas = scenery().copy()
    for place, letter in enumerate("RAMPCUBE"):
        canvas.text(MIDDLE - 7 + 2 * place, 0, letter, sprites.bright(1 + place % 4), BLUE)
    canvas.text(4, 0, mode, YELLOW, BLUE)
    canvas.text(4 + (len(mode) + 2 if mode else 0), 0, tag, WHITE, BLUE)
    goal = "Bonus round" if game.in_bonus_round else f"Target {game.target}"
    canvas.text(_RIGHT - 1, 0, goal, YELLOW, BLUE)
    centre_sprite(canvas, 3, big_number(game.level, ICE), _LEFT + 5)
    label, daily_levels = f"Level {game.level}", game.ruleset.daily_levels
    if game.daily and len(daily_levels) > 1:
        label += f" of {daily_levels[-1]}"
    canvas.centre(6, cells(label, WHITE), _LEFT + 6)
    if not (game.daily or game.in_bonus_round):
        canvas.text(_LEFT, 11, "Bonus round", CYAN)
        canvas.text(_LEFT, 12, f"at {game.bonus_round_at}", CYAN)
    for colour in COLOURS:
        canvas.put(_RIGHT, 10 + 2 * colour, sprites.brick(colour, marks))
        canvas.text(_RIGHT + 4, 10 + 2 * colour, sprites.NAMES[colour], GREY)
    canvas.text(_RIGHT, 20, "In all", CYAN)
    return canvas


def draw_cubes(canvas: Canvas, game: RampcubeGame) -> None:
    """The figures that change only when a Cube is made."""
    for colour, count in enumerate(game.field.cubes):
        canvas.right(_RIGHT + _INSIDE, 10 + 2 * colour, cells(str(count), WHITE))
    canvas.right(_RIGHT + _INSIDE, 20, cells(str(game.cubes), WHITE))
    if game.in_bonus_round:
        canvas.text(_LEFT, 16, "Every Cube", CYAN)
        canvas.text(_LEFT, 17, f"is worth {BONUS_CUBE_POINTS}", WHITE)
        return
    draw_waiting(canvas, game.bonus_waiting)
    step = next((cubes for cubes in CUBE_BONUSES if cubes > game.cubes), None)
    if step:
        canvas.text(_LEFT, 18, f"{step} Cubes", CYAN)
        canvas.text(_LEFT, 19, f"earn {CUBE_BONUSES[step]}", CYAN)
        canvas.put(_LEFT, 20, meter(game.cubes % 10, 10, 10, YELLOW))


def draw_waiting(canvas: Canvas, bonus: int) -> None:
    canvas.put(_LEFT, 16, cells("Waiting", CYAN) + cells(f"{bonus:>5}", WHITE))


def draw_points(canvas: Canvas, game: RampcubeGame, score: int) -> None:
    canvas.text(_LEFT, 9, f"Score {score}".ljust(_INSIDE), WHITE)
    if game.in_bonus_round:
        return
    points, target = game.points, game.target
    met = points >= target
    canvas.text(_RIGHT, 3, f"{points:>4} of {target}", WHITE)
    canvas.put(_RIGHT, 4, meter(points, target, _INSIDE, LIGHT_GREEN if met else YELLOW))
    if met:
        canvas.text(_RIGHT, 6, "Target met!", LIGHT_GREEN)
    elif game.field.full:
        canvas.text(_RIGHT, 6, "Missed".ljust(_INSIDE), LIGHT_RED)
    else:
        canvas.text(_RIGHT, 6, "Keep going", DARK_GREY)
    if game.has_earned_bonus_round:
        canvas.text(_LEFT, 12, "earned!".ljust(_INSIDE), LIGHT_GREEN)


def draw_ghost(canvas: Canvas, ghost: Comparison) -> None:
    """It covers the note about the next bonus round."""
    ink = LIGHT_GREEN if ghost.lead > 0 else LIGHT_RED if ghost.lead < 0 else GREY
    gap = f"You {ghost.lead:+}" if ghost.lead else "You're level"
    lines = (safe_text(ghost.name), LIGHT_CYAN), (f"had {ghost.score}", CYAN), (gap, ink)
    for y, (text, foreground) in enumerate(lines, 10):
        canvas.text(_LEFT, y, text[:_INSIDE].ljust(_INSIDE), foreground)


def draw_countdown(canvas: Canvas, game: RampcubeGame) -> None:
    seconds = -((game.now - game.bonus_ends) // 1000)
    centre_sprite(canvas, 3, big_number(seconds, (WHITE, WHITE, WHITE)), _RIGHT + 5)
    canvas.centre(6, cells("seconds left", CYAN), _RIGHT + 6)
