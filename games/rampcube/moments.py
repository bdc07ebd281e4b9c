"""What a landing won, shown for a moment: a Cube's points where it stood, and news on the floor.

The words go with the first frame after their time is up, so they never need a frame of their own.
"""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLACK, GREY, WHITE
from games.rampcube.grid import Landing
from games.rampcube.rules import SQUARE_BONUS, RampcubeGame
from games.rampcube.scenery import Layout

POINTS_MS = 1000
NEWS_MS = 2000


class Moments:
    def __init__(self, game: RampcubeGame, layout: Layout) -> None:
        self._game, self._layout = game, layout
        self._squares_paid, self._target_met = 0, False
        self._points, self._points_at, self._points_until = b"", (0, 0), 0
        self._news, self._news_until = b"", 0
        self.until = 0  # From this game time on, there is nothing to draw.

    def notice(self, landing: Landing | None) -> None:
        """Take the one landing since the last call, or None if the grid has changed otherwise."""
        game = self._game
        squares_paid = game.squares_paid
        target_met = game.points >= game.target and not game.in_bonus_round
        self._points_until = 0  # A new tile may have landed where the points stand.
        if landing is None:
            self._news_until = 0
        else:
            news = []
            if landing.cubes:
                self._show_points(landing)
            if len(landing.cubes) > 1:
                news.append("Double!")
            if squares_paid > self._squares_paid:
                news.append(f"Bonus square +{SQUARE_BONUS}!")
            if target_met and not self._target_met:
                news.append("Target met!")
            if news:
                words = (" " if self._layout.is_narrow else "  ").join(news)
                self._news = cells(words.center(self._layout.floor_width), BLACK, GREY)
                self._news_until = game.field.landed_at + NEWS_MS
        self._squares_paid, self._target_met = squares_paid, target_met
        self.until = max(self._points_until, self._news_until)

    def _show_points(self, landing: Landing) -> None:
        (left, bottom), count = landing.cubes[0], len(landing.cubes)
        middle = (self._layout.column_x[left] + self._layout.column_x[left + count]) // 2 + 1
        self._points = cells(f"+{count * self._game.cube_points}", WHITE)
        self._points_at = middle, self._layout.row_y[bottom + 1]
        self._points_until = self._game.field.landed_at + POINTS_MS

    def draw(self, canvas: Canvas, *, has_landed: bool) -> None:
        now = self._game.now
        if has_landed and now < self._points_until:
            x, y = self._points_at
            canvas.centre(y, self._points, x)
        if now < self._news_until:
            canvas.centre(self._layout.floor_row + 1, self._news)
