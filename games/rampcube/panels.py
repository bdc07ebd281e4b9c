"""The figures around the playfield: level, scores, progress, bonuses and Cubes."""

from abc import ABC, abstractmethod

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import (
    BLACK,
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
from games.messages import ghost_line, lead_colour, short_lead
from games.protocol import Comparison
from games.rampcube import sprites
from games.rampcube.grid import COLOURS
from games.rampcube.rules import (
    BONUS_CUBE_POINTS,
    BONUS_ROUND_MS,
    CUBE_BONUSES,
    RampcubeGame,
)
from games.rampcube.scenery import LEFT_PANELS, MIDDLE, RIGHT_PANELS, Layout
from games.words import counted

ICE = (WHITE, LIGHT_CYAN, LIGHT_BLUE)
_LEFT, _RIGHT, _INSIDE = LEFT_PANELS + 2, RIGHT_PANELS + 2, 12


class Panels(ABC):
    """Each method draws the figures that change at one pace, over whatever they were before."""

    def __init__(self, game: RampcubeGame, layout: Layout) -> None:
        self._game, self._layout = game, layout

    @abstractmethod
    def draw_level(self, canvas: Canvas, mode: str, tag: str, marks: bool) -> None:
        """What stays the same for a whole level."""

    @abstractmethod
    def draw_cubes(self, canvas: Canvas) -> None:
        """What changes only when a Cube is made."""

    @abstractmethod
    def draw_waiting(self, canvas: Canvas, bonus: int) -> None: ...

    @abstractmethod
    def draw_points(self, canvas: Canvas, score: int) -> None: ...

    @abstractmethod
    def draw_ghost(self, canvas: Canvas, ghost: Comparison) -> None: ...

    @abstractmethod
    def draw_countdown(self, canvas: Canvas) -> None: ...

    def _level_words(self) -> str:
        game, levels = self._game, self._game.ruleset.daily_levels
        return f"Level {game.level}" + (f" of {levels[-1]}" if game.daily and levels[1:] else "")

    def _goal_words(self) -> str:
        return "Bonus round" if self._game.in_bonus_round else f"Target {self._game.target}"

    def _seconds_left(self) -> int:
        return -((self._game.now - self._game.bonus_ends) // 1000)


class SidePanels(Panels):
    """The wide layout's title bar, and its boxes on each side."""

    def draw_level(self, canvas: Canvas, mode: str, tag: str, marks: bool) -> None:
        game = self._game
        for place, letter in enumerate("RAMPCUBE"):
            canvas.text(MIDDLE - 7 + 2 * place, 0, letter, sprites.bright(1 + place % 4), BLUE)
        canvas.text(4, 0, mode, YELLOW, BLUE)
        canvas.text(4 + (len(mode) + 2 if mode else 0), 0, tag, WHITE, BLUE)
        canvas.text(_RIGHT - 1, 0, self._goal_words(), YELLOW, BLUE)
        centre_sprite(canvas, 3, big_number(game.level, ICE), _LEFT + 5)
        canvas.centre(6, cells(self._level_words(), WHITE), _LEFT + 6)
        if not (game.daily or game.in_bonus_round):
            canvas.text(_LEFT, 11, "Bonus round", CYAN)
            canvas.text(_LEFT, 12, f"at {game.bonus_round_at}", CYAN)
        for colour in COLOURS:
            canvas.put(_RIGHT, 10 + 2 * colour, sprites.brick(colour, marks))
            canvas.text(_RIGHT + 4, 10 + 2 * colour, sprites.NAMES[colour], GREY)
        canvas.text(_RIGHT, 20, "In all", CYAN)

    def draw_cubes(self, canvas: Canvas) -> None:
        game = self._game
        for colour, count in enumerate(game.field.cubes):
            canvas.right(_RIGHT + _INSIDE, 10 + 2 * colour, cells(str(count), WHITE))
        canvas.right(_RIGHT + _INSIDE, 20, cells(str(game.cubes), WHITE))
        if game.in_bonus_round:
            canvas.text(_LEFT, 16, "Every Cube", CYAN)
            canvas.text(_LEFT, 17, f"is worth {BONUS_CUBE_POINTS}", WHITE)
            return
        self.draw_waiting(canvas, game.bonus_waiting)
        step = next((cubes for cubes in CUBE_BONUSES if cubes > game.cubes), None)
        if step:
            canvas.text(_LEFT, 18, f"{step} Cubes", CYAN)
            canvas.text(_LEFT, 19, f"earn {CUBE_BONUSES[step]}", CYAN)
            canvas.put(_LEFT, 20, meter(game.cubes % 10, 10, 10, YELLOW))

    def draw_waiting(self, canvas: Canvas, bonus: int) -> None:
        canvas.put(_LEFT, 16, cells("Waiting", CYAN) + cells(f"{bonus:>5}", WHITE))

    def draw_points(self, canvas: Canvas, score: int) -> None:
        game = self._game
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

    def draw_ghost(self, canvas: Canvas, ghost: Comparison) -> None:
        """It covers the note about the next bonus round."""
        gap, ink = short_lead(ghost), lead_colour(ghost, GREY)
        lines = (safe_text(ghost.name), LIGHT_CYAN), (f"had {ghost.score}", CYAN), (gap, ink)
        for y, (text, foreground) in enumerate(lines, 10):
            canvas.text(_LEFT, y, text[:_INSIDE].ljust(_INSIDE), foreground)

    def draw_countdown(self, canvas: Canvas) -> None:
        centre_sprite(
            canvas, 3, big_number(self._seconds_left(), (WHITE, WHITE, WHITE)), _RIGHT + 5
        )
        canvas.centre(6, cells("seconds left", CYAN), _RIGHT + 6)


class Strips(Panels):
    """The narrow layout's two rows above the ramp, with a title and notes where there is room."""

    def draw_level(self, canvas: Canvas, mode: str, tag: str, marks: bool) -> None:
        layout, words = self._layout, f"{mode}  {tag}".strip()
        canvas.text(0, layout.figures_row, self._level_words(), WHITE, BLUE)
        canvas.right(canvas.width - 1, layout.figures_row, cells(self._goal_words(), YELLOW, BLUE))
        if layout.has_title:
            left = 0 if words else canvas.width // 2 - 7
            for place, letter in enumerate("RAMPCUBE"):
                canvas.text(left + 2 * place, 0, letter, sprites.bright(1 + place % 4))
            canvas.right(canvas.width - 1, 0, cells(words, YELLOW))
        elif words:
            canvas.text(0, layout.floor_row + 1, words.center(canvas.width), BLACK, CYAN)

    def draw_cubes(self, canvas: Canvas) -> None:
        self.draw_waiting(canvas, self._game.bonus_waiting)

    def draw_waiting(self, canvas: Canvas, bonus: int) -> None:
        if not self._layout.has_notes:
            return
        game, y = self._game, self._layout.floor_row + 2
        canvas.text(0, y, counted(game.cubes, "Cube").ljust(canvas.width), WHITE)
        if game.in_bonus_round:
            note = cells("Each is worth ", CYAN) + cells(str(BONUS_CUBE_POINTS), WHITE)
        elif game.has_earned_bonus_round:
            note = cells("Bonus round earned!", LIGHT_GREEN)
        elif bonus or game.daily:
            note = cells("Bonus waiting ", CYAN) + cells(str(bonus), WHITE)
        else:
            note = cells(f"Bonus round at {game.bonus_round_at}", CYAN)
        canvas.right(canvas.width - 1, y, note)

    def draw_points(self, canvas: Canvas, score: int) -> None:
        game, y = self._game, self._layout.figures_row
        left = len(self._level_words())
        room = canvas.width - left - len(self._goal_words())
        # It is centred as if it had four digits, so that it keeps its place as it grows.
        canvas.text(left, y, f"Score {score:<4}".center(room), WHITE, BLUE)
        if game.in_bonus_round:
            return
        points, target = game.points, game.target
        met = points >= target
        ink = LIGHT_GREEN if met else LIGHT_RED if game.field.full else YELLOW
        self._draw_meter(canvas, f"{points:>3} of {target}", points, target, ink)
        if game.has_earned_bonus_round:  # An early drop can earn it, with no Cube.
            self.draw_cubes(canvas)

    def _draw_meter(self, canvas: Canvas, words: str, filled: int, total: int, ink: int) -> None:
        bar = meter(filled, total, canvas.width - len(words) - 1, ink)
        canvas.put(0, self._layout.figures_row + 1, cells(f"{words} ", WHITE) + bar)

    def draw_ghost(self, canvas: Canvas, ghost: Comparison) -> None:
        """It covers the meter."""
        game, y = self._game, self._layout.figures_row + 1
        left = len(f"{game.points:>3} of {game.target} ")
        canvas.fill(left, y, canvas.width - left, 1)
        canvas.right(canvas.width - 1, y, ghost_line(ghost, canvas.width - left - 1))

    def draw_countdown(self, canvas: Canvas) -> None:
        seconds = self._seconds_left()
        words = f"{seconds:>2} seconds left"
        self._draw_meter(canvas, words, 1000 * seconds, BONUS_ROUND_MS, WHITE)
