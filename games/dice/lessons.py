"""How to play Dice Rollers, shown with the game's own pieces."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import LIGHT_GREEN, YELLOW
from ansi_art.widgets import big_number, centre_sprite
from games.dice.sprites import Light, die, number_panel
from games.dice.view import GOLD
from games.protocol import DrawOptions, Lesson


def _panels(canvas: Canvas, y: int, draw_options: DrawOptions, lights: dict[int, Light]) -> None:
    for place, (number, light) in enumerate(lights.items()):
        canvas.stamp(1 + 8 * place, y, number_panel(number, light, draw_options.marks))


def _a_roll(canvas: Canvas, draw_options: DrawOptions) -> None:
    canvas.stamp(1, 7, die(6))
    canvas.stamp(18, 7, die(3))
    _panels(
        canvas,
        15,
        draw_options,
        {2: Light.SELECTED, 4: Light.OPEN, 5: Light.TAKEN, 7: Light.SELECTED},
    )


def _a_score(canvas: Canvas, draw_options: DrawOptions) -> None:
    _panels(canvas, 8, draw_options, {6: Light.TAKEN, 7: Light.TAKEN, 8: Light.OPEN, 9: Light.OPEN})
    centre_sprite(canvas, 15, big_number(280, GOLD), 16)
    canvas.centre(18, cells("1 to 7 taken: 28 pips", YELLOW), 16)
    canvas.centre(19, cells("All nine would score 1,450", LIGHT_GREEN), 16)


_SCORING = (
    "A round scores [10] for each pip you took,",
    "and [1,000] more if you clear the board.",
    "",
    "A game is [five rounds].",
    "",
    "Big numbers are the hardest to be rid of,",
    "so take them while the dice let you.",
    "After the game, the coach shows you which",
    "choices cost you points.",
)
LESSONS = (
    Lesson(
        "Roll and take",
        (
            "The board starts with the numbers 1 to 9.",
            "[Space] rolls two dice.",
            "",
            "Pick any numbers that add up to the roll,",
            "with the keys [1] to [9]. Here a 9 is made from",
            "the 2 and the 7. [Backspace] starts again.",
            "",
            "[Enter] takes them, and they stay dark for",
            "the rest of the round. Then roll again.",
            "",
            "If nothing fits, [E] or [Enter] ends the round.",
            "",
            "With a mouse, click the numbers and dice.",
        ),
        _a_roll,
        touch_lines=(
            "The board starts with the numbers 1 to 9.",
            "Tap [Roll], or the dice, to roll them.",
            "",
            "Tap any numbers that add up to the roll,",
            "such as the 2 and the 7 for a 9. Tap one",
            "again to put it back.",
            "",
            "Tap [Take], and they stay dark for the rest",
            "of the round. Then roll again.",
            "",
            "If nothing fits, tap [End round].",
        ),
    ),
    Lesson(
        "Scoring",
        (*_SCORING, "", "[S] sound   [C] scores   [Q] quit"),
        _a_score,
        touch_lines=_SCORING,
    ),
)
