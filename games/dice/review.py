"""The coach's review of a Dice Rollers game."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, LIGHT_RED, RED, WHITE, YELLOW
from ansi_art.widgets import band, big_number, centre_sprite, key_line, panel, prose
from games.dice import coach
from games.dice.coach import Mistake
from games.dice.view import sum_text
from games.protocol import DrawOptions, ReviewUI
from games.record import Record

_ROWS = 7
_FAULTLESS = "No choice of yours cost a point. The rest was the dice."


def _choices(mistake: Mistake) -> tuple[str, str]:
    return sum_text(mistake.taken) or "stop", sum_text(mistake.better) or "roll on"


class DiceReview(ReviewUI):
    def __init__(self, record: Record, draw_options: DrawOptions) -> None:
        self._review = review = coach.review(record)
        self._gallery = draw_options.gallery
        self._top = 0
        # Luck is worked out from the rounded figures, so that the sum on the screen adds up.
        par, cost = round(review.par), round(review.cost)
        self._sum = par, review.score - par + cost, cost

    def press(self, key: str) -> None:
        step = {"up": -1, "down": 1}.get(key, 0)
        self._top = max(0, min(self._top + step, len(self._review.mistakes) - _ROWS))

    def draw(self) -> Canvas:
        canvas, mistakes = self._gallery.page("coach"), self._review.mistakes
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
            x = 20 * index
            panel(canvas, x, 5, 19, 7)
            canvas.centre(6, cells(label, GREY), x + 9)
            centre_sprite(canvas, 8, big_number(figure, (WHITE, foreground, foreground)), x + 9)
            canvas.text(x - 1, 9, sign, WHITE)
        canvas.put(
            0, 13, band("Round  Board      Roll  You chose       Better", "Points lost", RED)
        )
        for y, mistake in enumerate(mistakes[self._top : self._top + _ROWS], 14):
            board = "".join(str(n) if n in mistake.board else "·" for n in range(1, 10))
            taken, better = _choices(mistake)
            canvas.text(6, y, f"{mistake.round}    {board}  {mistake.roll or '-':>3}", GREY)
            canvas.put(28, y, cells(f"{taken:<16}", LIGHT_RED) + cells(better, LIGHT_GREEN))
            canvas.right(74, y, cells(f"{float(mistake.cost):.1f}", WHITE))
        if not mistakes:
            canvas.centre(17, prose(_FAULTLESS, LIGHT_GREEN))
        scrolling = "[Up] [Down] more  " if len(mistakes) > _ROWS else ""
        key_line(canvas, f"{scrolling}[Enter] done")
        return canvas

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
            *(mistakes or [_FAULTLESS]),
            "Press Enter.",
        ]


REVIEW = DiceReview
