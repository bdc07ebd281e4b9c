"""Draws Dice Rollers as a game show: the board in lights, the dice and the scorecard."""

from ansi_art.canvas import WIDTH, Canvas, Region, cells
from ansi_art.colours import (
    BLUE,
    BROWN,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    RED,
    WHITE,
    YELLOW,
)
from ansi_art.widgets import big_number, centre_sprite, key_regions, panel, ribbon
from games.dice.rules import FULL_BOARD, ROUNDS, DiceGame, Numbers, Phase, round_points
from games.dice.sprites import PANEL_WIDTH, Light, bulbs, die, number_panel
from games.protocol import Comparison, DrawOptions
from games.words import counted

GOLD = (WHITE, YELLOW, YELLOW)
_SUM_MIDDLE = 47
_MESSAGE_ROW = 21


def _number_x(number: int) -> int:
    return 4 + (number - 1) * (PANEL_WIDTH + 1)


NUMBER_REGIONS = [Region(_number_x(n), 2, PANEL_WIDTH + 1, 8, str(n)) for n in sorted(FULL_BOARD)]
# The dice, the sum beside them and the message all mean Enter, which rolls, takes and goes on.
ENTER_REGIONS = [Region(0, 11, 57, 9, "enter"), Region(10, _MESSAGE_ROW - 1, 59, 2, "enter")]


def message_regions(text: str) -> list[Region]:
    return list(key_regions(text, _MESSAGE_ROW))


def sum_text(numbers: Numbers) -> str:
    return " + ".join(map(str, sorted(numbers)))


def draw_stage(game: DiceGame, mode: str) -> Canvas:
    """Everything but the numbers, the dice and the sum."""
    canvas = Canvas()
    canvas.put(0, 0, ribbon("", background=BLUE, width=WIDTH))
    canvas.text(4, 0, f"DICE ROLLERS  {mode}", YELLOW, BLUE)
    canvas.centre(0, cells(f"Round {game.round} of {ROUNDS}", WHITE, BLUE))
    canvas.text(64, 0, f"Score {game.score}", WHITE, BLUE)
    canvas.text(1, 18, "▄" * 35, BROWN)
    canvas.text(1, 19, "░▒▓" + "█" * 29 + "▓▒░", RED)
    panel(canvas, 38, 11, 19, 9, "The dice say" if game.in_round else "This round", BROWN)
    _draw_scorecard(canvas, game)
    return canvas


def _draw_scorecard(canvas: Canvas, game: DiceGame) -> None:
    panel(canvas, 58, 11, 20, 9, "Scorecard", BROWN)
    points = [*game.scorecard, *([round_points(game.board)] if game.in_round else [])]
    for index in range(ROUNDS):
        played = index < len(points)
        cleared = played and points[index] == round_points(frozenset())
        foreground = YELLOW if index + 1 == game.round else WHITE if played else DARK_GREY
        pointer = "»" if index + 1 == game.round else " "
        label = f"{pointer}{index + 1} {'clear!' if cleared else '······'}"
        canvas.text(60, 12 + index, label, LIGHT_GREEN if cleared else foreground)
        canvas.right(75, 12 + index, cells(str(points[index]) if played else "-", foreground))
    canvas.text(60, 17, "─" * 16, DARK_GREY)
    canvas.text(61, 18, "Total", WHITE)
    canvas.right(75, 18, cells(str(game.score), YELLOW))


def draw_board(
    canvas: Canvas, board: Numbers, selected: Numbers, draw_options: DrawOptions
) -> None:
    for y in (2, 9):
        canvas.put(1, y, bulbs(25, 0))
    for y in range(3, 9):
        for x, edge in ((1, "▐"), (77, "▌")):
            canvas.text(x, y, edge, RED)
    for number in FULL_BOARD:
        light = Light.OPEN if number in board else Light.TAKEN
        sprite = number_panel(
            number, Light.SELECTED if number in selected else light, draw_options.marks
        )
        canvas.stamp(_number_x(number), 3, sprite)


def draw_celebration(canvas: Canvas, draw_options: DrawOptions, twinkle: int) -> None:
    canvas.stamp(0, 2, draw_options.gallery.picture("cleared"))
    for y in (1, 10):
        canvas.put(1, y, bulbs(25, twinkle))


def draw_dice(canvas: Canvas, faces: tuple[int, ...], hop: int | None = None) -> None:
    """`hop` is the die that is in the air."""
    for index, face in enumerate(faces or (0, 0)):
        canvas.stamp(2 + 18 * index, 11 - (index == hop), die(face))


def draw_sum(canvas: Canvas, game: DiceGame, selected: Numbers) -> None:
    if game.phase is Phase.CHOOSING:
        short = game.roll - sum(selected)
        figure, label = game.roll, f"Roll {game.roll}"
        detail = f"{sum_text(selected).replace(' ', '')} = {sum(selected)}" if selected else ""
        verdict, foreground = (f"{short} to go", WHITE) if short else ("Exactly!", LIGHT_GREEN)
        if game.stuck:
            verdict, foreground = "Nothing fits", LIGHT_RED
    elif game.phase is Phase.ROLLING:
        canvas.centre(14, cells("· · ·", DARK_GREY), _SUM_MIDDLE)
        canvas.centre(16, cells(f"{counted(sum(game.board), 'pip')} to go", GREY), _SUM_MIDDLE)
        return
    else:
        figure, label, detail, verdict, foreground = game.scorecard[-1], "points", "", "", WHITE
    centre_sprite(canvas, 13, big_number(figure, GOLD), _SUM_MIDDLE)
    for y, text, colour in ((16, label, YELLOW), (17, detail, WHITE), (18, verdict, foreground)):
        canvas.centre(y, cells(text, colour), _SUM_MIDDLE)


def ghost_sentences(ghost: Comparison) -> tuple[str, str]:
    gap = f"{abs(ghost.lead)} {'ahead' if ghost.lead > 0 else 'behind'}" if ghost.lead else "level"
    return f"{ghost.name} had {ghost.score} {ghost.words}.", f"You are {gap}."


def draw_ghost(canvas: Canvas, ghost: Comparison) -> None:
    theirs, ours = ghost_sentences(ghost)
    ink = LIGHT_GREEN if ghost.lead > 0 else LIGHT_RED if ghost.lead < 0 else WHITE
    canvas.centre(_MESSAGE_ROW - 1, cells(f"{theirs} ", LIGHT_CYAN) + cells(ours, ink))


def draw_message(canvas: Canvas, text: str, good: bool | None = None) -> None:
    background = BLUE if good is None else GREEN if good else RED
    canvas.centre(_MESSAGE_ROW, ribbon(text, WHITE, background))
