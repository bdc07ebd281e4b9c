"""Draws Dice Rollers as a game show: the board in lights, the dice and the scorecard."""

from functools import cache
from typing import NamedTuple

from ansi_art.canvas import HEIGHT, WIDTH, Canvas, Region, Size, cells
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
from games.dice.sprites import PANEL_WIDTH, Light, bulbs, die, number_panel, small_die
from games.messages import ghost_line, lead_colour, wrapped_ribbon
from games.protocol import Comparison, DrawOptions
from games.words import counted

GOLD = (WHITE, YELLOW, YELLOW)
_BIG_DIE_ROWS = 7


class Layout(NamedTuple):
    """Where things are. The defaults are those of the wide layout."""

    size: Size
    board_top: int = 3
    across: int = 9  # How many numbers stand in a row.
    board_left: int = 4
    panel_width: int = PANEL_WIDTH
    panel_rows: int = 6
    has_bulbs: bool = True  # Above and below the board.
    dice_top: int = 11
    dice_x: tuple[int, int] = (2, 20)
    dice_rows: int = _BIG_DIE_ROWS
    sum_top: int = 13
    sum_middle: int = 47
    ghost_row: int = 20
    message_row: int = 21  # The message ends on it.

    @property
    def board_rows(self) -> int:
        return len(FULL_BOARD) // self.across * self.panel_rows

    def place_of(self, number: int) -> tuple[int, int]:
        row, column = divmod(number - 1, self.across)
        x = self.board_left + column * (self.panel_width + 1)
        return x, self.board_top + row * self.panel_rows


@cache
def layout_for(size: Size) -> Layout:
    if not size.is_narrow:
        return Layout(size)
    # Rows beyond the least go to the numbers and the dice, then to the bulbs, and then to gaps.
    spare = size.height - HEIGHT
    panel_rows = 4 + min(2, spare // 4)
    spare -= 3 * (panel_rows - 4)
    dice_rows = 4 + min(2, spare)
    spare -= dice_rows - 4
    has_bulbs = spare >= 2
    gap = (spare - 2 * has_bulbs) // 3
    board_top = 2 + gap + has_bulbs
    dice_top = board_top + 3 * panel_rows + has_bulbs + gap
    die_width = len(small_die(0, dice_rows)[0]) // 2
    return Layout(
        size,
        board_top,
        across=3,
        board_left=2,
        panel_width=11,
        panel_rows=panel_rows,
        has_bulbs=has_bulbs,
        dice_top=dice_top,
        dice_x=(0, die_width + 1) if dice_rows == 6 else (1, die_width + 2),
        dice_rows=dice_rows,
        sum_top=dice_top,
        sum_middle=(2 * die_width + 2 + size.width) // 2,
        ghost_row=size.height - 6,
        message_row=size.height - 4,
    )


def number_regions(layout: Layout) -> list[Region]:
    reach = 0 if layout.size.is_narrow else 1  # A single row of numbers takes in its bulbs.
    places = {number: layout.place_of(number) for number in sorted(FULL_BOARD)}
    return [
        Region(x, y - reach, layout.panel_width + 1, layout.panel_rows + 2 * reach, str(number))
        for number, (x, y) in places.items()
    ]


def enter_regions(layout: Layout) -> list[Region]:
    """The dice, the sum beside them and the message all mean Enter: roll, take or go on."""
    top = layout.dice_top
    if layout.size.is_narrow:
        return [Region(0, top, layout.size.width, layout.message_row + 1 - top, "enter")]
    return [Region(0, top, 57, 9, "enter"), Region(10, layout.ghost_row, 59, 2, "enter")]


def message_regions(layout: Layout, text: str) -> list[Region]:
    return [] if layout.size.is_narrow else list(key_regions(text, layout.message_row))


def sum_text(numbers: Numbers) -> str:
    return " + ".join(map(str, sorted(numbers)))


def draw_stage(layout: Layout, game: DiceGame, mode: str) -> Canvas:
    """Everything but the numbers, the dice and the sum."""
    canvas = Canvas.blank(layout.size)
    round_words = cells(f"Round {game.round} of {ROUNDS}", WHITE, BLUE)
    score_words = cells(f"Score {game.score}", WHITE, BLUE)
    if layout.size.is_narrow:
        canvas.text(0, 0, f"{mode or 'DICE ROLLERS':^{canvas.width + 2}}", YELLOW, BLUE)
        canvas.put(0, 0, round_words)
        canvas.right(canvas.width - 1, 0, score_words)
        _draw_score_strip(canvas, game)
        return canvas
    canvas.put(0, 0, ribbon("", background=BLUE, width=WIDTH))
    canvas.text(4, 0, f"DICE ROLLERS  {mode}", YELLOW, BLUE)
    canvas.centre(0, round_words)
    canvas.put(64, 0, score_words)
    canvas.text(1, 18, "▄" * 35, BROWN)
    canvas.text(1, 19, "░▒▓" + "█" * 29 + "▓▒░", RED)
    panel(canvas, 38, 11, 19, 9, "The dice say" if game.in_round else "This round", BROWN)
    _draw_scorecard(canvas, game)
    return canvas


def _scorecard(game: DiceGame) -> list[tuple[str, str, int, bool]]:
    """Each round's label, points and colour, and whether it cleared the board."""
    points = [*game.scorecard, *([round_points(game.board)] if game.in_round else [])]
    rounds = []
    for number in range(1, ROUNDS + 1):
        won, is_now = points[number - 1] if number <= len(points) else None, number == game.round
        foreground = YELLOW if is_now else DARK_GREY if won is None else WHITE
        label, figure = f"{'»' if is_now else ' '}{number}", "-" if won is None else str(won)
        rounds.append((label, figure, foreground, won == round_points(frozenset())))
    return rounds


def _draw_scorecard(canvas: Canvas, game: DiceGame) -> None:
    panel(canvas, 58, 11, 20, 9, "Scorecard", BROWN)
    for y, (label, figure, foreground, cleared) in enumerate(_scorecard(game), 12):
        words = f"{label} {'clear!' if cleared else '······'}"
        canvas.text(60, y, words, LIGHT_GREEN if cleared else foreground)
        canvas.right(75, y, cells(figure, foreground))
    canvas.text(60, 17, "─" * 16, DARK_GREY)
    canvas.text(61, 18, "Total", WHITE)
    canvas.right(75, 18, cells(str(game.score), YELLOW))


def _draw_score_strip(canvas: Canvas, game: DiceGame) -> None:
    for index, (label, figure, foreground, cleared) in enumerate(_scorecard(game)):
        words = cells(label[0].strip() + figure, LIGHT_GREEN if cleared else foreground)
        canvas.centre(1, words, 8 * index + 3)
        canvas.text(8 * index + 7, 1, "│", BROWN)


def draw_board(
    canvas: Canvas, layout: Layout, board: Numbers, selected: Numbers, draw_options: DrawOptions
) -> None:
    top, bottom = layout.board_top, layout.board_top + layout.board_rows
    if layout.has_bulbs:
        _draw_bulbs(canvas, (top - 1, bottom), 0)
    for y in range(top, bottom):
        if layout.size.is_narrow:
            lamp = cells("■" if (y - top) % 2 else " ", YELLOW, RED)
            canvas.put(0, y, lamp)
            canvas.right(canvas.width - 1, y, lamp)
        else:
            canvas.text(1, y, "▐", RED)
            canvas.text(77, y, "▌", RED)
    for number in FULL_BOARD:
        light = Light.OPEN if number in board else Light.TAKEN
        light = Light.SELECTED if number in selected else light
        sprite = number_panel(
            number, light, draw_options.marks, layout.panel_width, layout.panel_rows
        )
        x, y = layout.place_of(number)
        canvas.stamp(x, y, sprite)
        if draw_options.marks and layout.size.is_narrow and number in board:
            # A small figure cannot be read in ASCII, which always has marks.
            background = RED if light is Light.SELECTED else BLUE
            canvas.text(x, y + 1, f" {number} ", WHITE, background)


def _draw_bulbs(canvas: Canvas, rows: tuple[int, int], twinkle: int) -> None:
    for y in rows:
        canvas.centre(y, bulbs(25 if canvas.width == WIDTH else canvas.width // 3, twinkle))


def draw_celebration(
    canvas: Canvas, layout: Layout, draw_options: DrawOptions, twinkle: int
) -> None:
    picture = draw_options.gallery.picture_for("cleared", layout.size)
    top = layout.board_top + (layout.board_rows - len(picture)) // 2
    canvas.stamp(0, top, picture)
    _draw_bulbs(canvas, (top - 1, top + len(picture)), twinkle)


def draw_dice(
    canvas: Canvas, layout: Layout, faces: tuple[int, ...], hop: int | None = None
) -> None:
    """`hop` is the die that is in the air. A small one has no room to rise, and sinks instead."""
    for index, (x, face) in enumerate(zip(layout.dice_x, faces or (0, 0), strict=True)):
        if layout.dice_rows == _BIG_DIE_ROWS:
            canvas.stamp(x, layout.dice_top - (index == hop), die(face))
        else:
            canvas.stamp(x, layout.dice_top + (index == hop), small_die(face, layout.dice_rows))


def draw_sum(canvas: Canvas, layout: Layout, game: DiceGame, selected: Numbers) -> None:
    top, middle = layout.sum_top, layout.sum_middle
    if game.phase is Phase.ROLLING:
        canvas.centre(top + 1, cells("· · ·", DARK_GREY), middle)
        canvas.centre(top + 3, cells(f"{counted(sum(game.board), 'pip')} to go", GREY), middle)
        return
    if game.phase is Phase.CHOOSING:
        short = game.roll - sum(selected)
        figure, label = game.roll, cells(f"Roll {game.roll}", YELLOW)
        detail = f"{sum_text(selected).replace(' ', '')} = {sum(selected)}" if selected else ""
        verdict = cells(f"{short} to go", WHITE) if short else cells("Exactly!", LIGHT_GREEN)
        if game.stuck:
            verdict = cells("Nothing fits", LIGHT_RED)
        shorter = {4: [label + cells(": ", YELLOW) + verdict], 5: [label, verdict]}
        lines = shorter.get(layout.dice_rows, [label, cells(detail, WHITE), verdict])
    else:
        figure, lines = game.scorecard[-1], [cells("points", YELLOW)]
    if layout.size.is_narrow and not game.board:
        # The figure for a clear board is too long to stand beside the dice.
        canvas.fill(0, top, canvas.width, layout.dice_rows)
        middle = canvas.width // 2
    centre_sprite(canvas, top, big_number(figure, GOLD), middle)
    for y, line in enumerate(lines, top + 3):
        canvas.centre(y, line, middle)


def ghost_sentences(ghost: Comparison) -> tuple[str, str]:
    gap = f"{abs(ghost.lead)} {'ahead' if ghost.lead > 0 else 'behind'}" if ghost.lead else "level"
    return f"{ghost.name} had {ghost.score} {ghost.words}.", f"You are {gap}."


def draw_ghost(canvas: Canvas, layout: Layout, ghost: Comparison) -> None:
    theirs, ours = ghost_sentences(ghost)
    line = cells(f"{theirs} ", LIGHT_CYAN) + cells(ours, lead_colour(ghost))
    fits = len(line) <= 2 * canvas.width
    canvas.centre(layout.ghost_row, line if fits else ghost_line(ghost, canvas.width))


def draw_message(canvas: Canvas, layout: Layout, text: str, good: bool | None = None) -> None:
    background = BLUE if good is None else GREEN if good else RED
    rows = wrapped_ribbon(text, canvas.width, WHITE, background)
    centre_sprite(canvas, layout.message_row + 1 - len(rows), rows)
