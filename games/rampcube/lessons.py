"""How to play Rampcube, shown with the game's own pieces."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLACK, CYAN
from ansi_art.colours import BLUE as WALL
from games.protocol import DrawOptions, Lesson
from games.rampcube import sprites
from games.rampcube.grid import BLUE, GREEN, GREY, PURPLE, RED, YELLOW

_TILES = dict(zip("brgpy*?", (BLUE, RED, GREEN, PURPLE, YELLOW, GREY, sprites.BLACK), strict=True))
_TOP = 7


def _x(column: int) -> int:
    return 3 + 4 * column


def _grid(canvas: Canvas, draw_options: DrawOptions, picture: str) -> None:
    """Seven columns; `picture` has a word for each of 13 rows, and a letter for each tile."""
    for y, row in enumerate(picture.split(), _TOP):
        for x in (1, 31):
            canvas.text(x, y, "▒", CYAN, WALL)
        for column, letter in enumerate(row):
            if letter in _TILES:
                canvas.put(_x(column), y, sprites.brick(_TILES[letter], draw_options.marks))
    canvas.text(1, _TOP + 13, "".join(f"   {n}" for n in range(1, 8)) + "   ", BLACK, CYAN)


def _catching(canvas: Canvas, draw_options: DrawOptions) -> None:
    _grid(canvas, draw_options, ".....y . .g . ..r . . . . . .....b g..r.by gprryby")
    canvas.put(_x(2) - 1, _TOP + 6, sprites.catcher(None, draw_options.marks))
    canvas.text(_x(3) + 1, _TOP + 6, "« catcher", CYAN)
    canvas.put(_x(2), _TOP + 11, sprites.marker(RED, draw_options.marks))
    canvas.text(_x(0), _TOP + 9, "red goes here", CYAN)
    canvas.text(_x(2) + 1, _TOP + 10, "│", CYAN)


def _cubes(canvas: Canvas, draw_options: DrawOptions) -> None:
    _grid(canvas, draw_options, ". . . . . . . . . y b g...r.r gg..rrr")
    canvas.put(_x(1) - 1, _TOP + 1, sprites.catcher(GREEN, draw_options.marks))
    canvas.put(_x(5) - 1, _TOP + 1, sprites.catcher(RED, draw_options.marks))
    for column, colour, words in ((1, GREEN, "50"), (5, RED, "100")):
        canvas.put(_x(column), _TOP + 11, sprites.marker(colour, draw_options.marks))
        canvas.centre(_TOP + 6, cells(f"for {words}", sprites.bright(colour)), _x(column) + 1)


def _specials(canvas: Canvas, draw_options: DrawOptions) -> None:
    _grid(canvas, draw_options, ". .? . . . . . . pp *p .y .b .r")
    canvas.text(_x(2), _TOP + 1, "« black tile", CYAN)
    canvas.text(_x(2), _TOP + 8, "« a Cube with grey", CYAN)
    canvas.stamp(_x(4) - 1, _TOP + 11, sprites.square(GREEN, draw_options.marks))
    canvas.text(_x(3) + 1, _TOP + 10, "bonus square", CYAN)


def _daily(canvas: Canvas, draw_options: DrawOptions) -> None:
    _grid(canvas, draw_options, ". ....? . ..y . . . . .....r .*...* ...g ..bgy ..byyp")
    canvas.put(_x(2) - 1, _TOP + 5, sprites.catcher(None, draw_options.marks))


_DAILY = (
    "The [daily challenge] is level 6 alone, with",
    "the same tiles for everyone. You get one",
    "attempt a day.",
    "",
    "In other games, [S] saves at the start of",
    "level 2 or later.",
    "",
    "A game is [relaxed] if you load it from a",
    "save, or pause more than [five] times in one",
    "level. Help and scores count as pauses.",
    "Relaxed games have a table of their own.",
)
LESSONS = (
    Lesson(
        "Catch and drop",
        (
            "Tiles slide down the ramp. Meet them with",
            "the catcher: [Arrows] or [J] and [L] step, and",
            "the keys [1] to [0] send it to that column.",
            "Once under a tile, [Down] or [K] hurries it.",
            "",
            "When you catch one the ramp stops, and you",
            "have [two seconds] to steer. [Space] drops it",
            "sooner and scores a point.",
            "A missed tile falls where the marker shows.",
            "",
            "With a mouse, click a column to go there,",
            "and click it again to hurry or to drop.",
            "[P] pause   [C] scores   [S] sound   [Q] quit",
        ),
        _catching,
        touch_lines=(
            "Tiles slide down the ramp. [Tap a column] to",
            "send the catcher there. Once it is under a",
            "tile, tap that column again to hurry it.",
            "",
            "When you catch one the ramp stops, and you",
            "have [two seconds] to tap a column for it.",
            "Tap there again, or tap [Drop], to drop it",
            "sooner and score a point.",
            "",
            "A missed tile falls where the marker shows.",
        ),
    ),
    Lesson(
        "Cubes and levels",
        (
            "Four of a colour in a square are a [Cube],",
            "worth [50]. It vanishes, and so does all that",
            "is above it. One tile can finish two.",
            "",
            "A level ends when the grid is full. Reach",
            "its [target] to go on; miss it, and you get",
            "a one-in-five last chance.",
            "",
            "Ten Cubes or more earn a bonus. Every [3,000]",
            "points bring a bonus round, which also",
            "rescues you from a missed target.",
        ),
        _cubes,
    ),
    Lesson(
        "Later levels",
        (
            "A [black tile] hides its colour until you",
            "catch it or it lands.",
            "",
            "A [grey tile] hangs in the air and matches",
            "any colour. Nothing can get under it until",
            "it has been used.",
            "",
            "Fill a [bonus square] with a Cube of its own",
            "colour for [150] bonus points.",
        ),
        _specials,
    ),
    Lesson(
        "The daily, saves and pauses",
        _DAILY,
        _daily,
        touch_lines=tuple(line.replace("[S]", "[Save]") for line in _DAILY),
    ),
)
