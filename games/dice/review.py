"""The coach's review of a Dice Rollers game."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, LIGHT_RED, RED, WHITE, YELLOW
from ansi_art.widgets import band, big_number, centre_sprite, key_line, panel, prose
from games.dice import coach
from games.dice.coach import Mistake
from games.dice.view import sum_text
from games.protocol import DrawOptions, ReviewUI
from games.record import Record

_NARROW_LIST_TOP = 16
_FAULTLESS = "No choice of yours cost a point.", "The rest was the dice."


def _choices(mistake: Mistake) -> tuple[str, str]:
    return sum_text(mistake.taken) or "stop", sum_text(mistake.better) or "roll on"


def _board(mistake: Mistake) -> str:
    return "".join(str(n) if n in mistake.board else "·" for n in range(1, 10))


def _draw_list(canvas: Canvas, mistakes: list[Mistake]) -> None:
    canvas.put(0, 13, band("Round  Board      Roll  You chose       Better", "Points lost", RED))
    for y, mistake in enumerate(mistakes, 14):
        taken, better = _choices(mistake)
        canvas.text(6, y, f"{mistake.round}    {_board(mistake)}  {mistake.roll or '-':>3}", GREY)
        canvas.put(28, y, cells(f"{taken:<16}", LIGHT_RED) + cells(better, LIGHT_GREEN))
        canvas.right(74, y, cells(f"{float(mistake.cost):.1f}", WHITE))
    if not mistakes:
        canvas.centre(17, prose(" ".join(_FAULTLESS), LIGHT_GREEN))


def _draw_narrow_list(canvas: Canvas, mistakes: list[Mistake]) -> None:
    canvas.put(0, _NARROW_LIST_TOP - 1, band("Round  Board      Roll", "Lost", RED, canvas.width))
    for index, mistake in enumerate(mistakes):
        y, (taken, better) = _NARROW_LIST_TOP + 2 * index, _choices(mistake)
        canvas.text(4, y, f"{mistake.round}    {_board(mistake)}  {mistake.roll or '-':>3}", GREY)
        canvas.right(36, y, cells(f"{float(mistake.cost):.1f}", WHITE))
        choices = cells(better, LIGHT_GREEN) + cells(", not ", GREY) + cells(taken, LIGHT_RED)
        canvas.put(min(9, canvas.width - len(choices) // 2), y + 1, choices)
    for y, sentence in enumerate([] if mistakes else _FAULTLESS, _NARROW_LIST_TOP + 2):
        canvas.centre(y, prose(sentence, LIGHT_GREEN))


class DiceReview(ReviewUI):
    def __init__(self, record: Record, draw_options: DrawOptions) -> None:
        self._review = review = coach.review(record)
        self._draw_options = draw_options
        self._top = 0
        # Luck is worked out from the rounded figures, so that the sum on the screen adds up.
        par, cost = round(review.par), round(review.cost)
        self._sum = par, review.score - par + cost, cost

    @property
    def _shown(self) -> int:
        """How many mistakes there is room for. Each takes two rows of the narrow layout."""
        size = self._draw_options.size
        return (size.height - 2 - _NARROW_LIST_TOP) // 2 if size.is_narrow else 7

    def press(self, key: str) -> None:
        step = {"up": -1, "down": 1}.get(key, 0)
        self._top = max(0, min(self._top + step, len(self._review.mistakes) - self._shown))

    def draw(self) -> Canvas:
        size, mistakes = self._draw_options.size, self._review.mistakes
        canvas = self._draw_options.gallery.page("coach", size)
        self._draw_sum(canvas)
        self.press("")  # A taller window may have room for what was scrolled away.
        draw_list = _draw_narrow_list if size.is_narrow else _draw_list
        draw_list(canvas, mistakes[self._top : self._top + self._shown])
        scrolling = "[Up] [Down] more  " if len(mistakes) > self._shown else ""
        key_line(canvas, scrolling if self._draw_options.touch else f"{scrolling}[Enter] done")
        return canvas

    def _draw_sum(self, canvas: Canvas) -> None:
        par, luck, cost = self._sum
        figures = (
            ("Best play expects", "", par, CYAN),
            (
                "Good luck" if luck >= 0 else "Bad luck",
                "+" if luck >= 0 else "-",
                abs(luck),
                LIGHT_GREEN if luck >= 0 else LIGHT_RED,
            ),
            ("Your choices", "-", cost, LIGHT_RED if cost else LIGHT_GREEN),
            ("You scored", "=", self._review.score, YELLOW),
        )
        for index, (label, sign, figure, foreground) in enumerate(figures):
            if self._draw_options.size.is_narrow:
                x, y = 20 * (index % 2), 3 + 6 * (index // 2)
                height, figure_y, sign_x = 6, y + 2, x + 1
            else:
                x, y = 20 * index, 5
                height, figure_y, sign_x = 7, y + 3, x - 1
            panel(canvas, x, y, 19, height)
            canvas.centre(y + 1, cells(label, GREY), x + 9)
            digits = big_number(figure, (WHITE, foreground, foreground))
            centre_sprite(canvas, figure_y, digits, x + 9)
            canvas.text(sign_x, figure_y + 1, sign, WHITE)

    def describe(self) -> list[str]:
        par, luck, cost = self._sum
        mistakes = [
            f"Round {mistake.round}, with {' '.join(map(str, sorted(mistake.board)))} left"
            + (f" and a roll of {mistake.roll}" if mistake.roll else "")
            + ": you chose {}; better was {}.".format(*_choices(mistake))
            + f" That cost {float(mistake.cost):.1f}."
            for mistake in self._review.mistakes
        ]
        summary = f"Best play expects {par}. Luck gave {luck:+}. Your choices cost {cost}."
        return [
            f"The coach: you scored {self._review.score}.",
            summary,
            *(mistakes or [" ".join(_FAULTLESS)]),
            "Press Enter.",
        ]


REVIEW = DiceReview
