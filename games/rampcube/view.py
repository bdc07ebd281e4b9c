"""Draws a playfield in motion, in layers: the slower a layer changes, the longer it is kept.

frame (until the next Cube) -> still (the next landing) -> ramp (the next beat) -> catcher
"""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate

from ansi_art.canvas import Canvas, cells
from ansi_art.widgets import key_line
from games.protocol import DrawOptions
from games.rampcube import sprites
from games.rampcube.grid import ROWS, Landing
from games.rampcube.moments import Moments
from games.rampcube.panels import SidePanels, Strips
from games.rampcube.playfield import HOLD_MS, Playfield
from games.rampcube.rules import RampcubeGame
from games.rampcube.scenery import Layout, layout_for, scenery

_KEYS = "[Arrows] or [1-0] move  [Space] drop  [P] pause  [C] scores  [S] sound  [?] help  [Q] quit"
_KEYS_WITH_HURRY = (
    "[Arrows] or [1-0] move  [Down] hurry  [Space] drop  [P] pause  [C] scores  [?] help  [Q] quit"
)
# The keys that stop the clock keep clear of the columns, where a click is always a move.
_KEYS_AROUND = "[P] pause  [C] scores  {:^46}  [?] help  [Q] quit"
_NARROW_KEYS = "[1-0] move  [Space] drop  [P] pause  [?] help"
_CLICK, _TAP = "Click a column  [Space] drop", "Tap to move, again to drop (or [Space])"
FALL_MS, FALL_FRAMES = 60, 2
FLASH_MS = 120
FUSE_STEPS = 5  # The fuse rides on the catcher, and has a cell for each step.
_FUSE_MS = HOLD_MS // FUSE_STEPS
_LANDED, _SETTLED = FALL_FRAMES, FALL_FRAMES + len(sprites.FLASH)
# At a shorter gap than this, a dozen beats a second, half steps and falls are only a blur.
_BLUR_GAP = 600_000


@lru_cache(maxsize=8192)
def _ramp_pieces(
    layout: Layout, lane: int, beats: int, colour: int, marks: bool, whole_rows: bool
) -> list[tuple[int, int, bytes]]:
    row, between_rows = divmod(layout.half_rows_down(beats), 2)
    between_rows &= not whole_rows
    x, width = layout.lanes[row + between_rows][lane]
    halves = enumerate("▄▀" if between_rows else "█", layout.ramp_top + row)
    return [(x, y, sprites.sliding(colour, width, marks, half)) for y, half in halves]


@cache
def _fuse(steps_left: int, colour: int) -> bytes:
    return cells("■" * steps_left, sprites.bright(colour))


class PlayView:
    def __init__(self, game: RampcubeGame, draw_options: DrawOptions, mode: str, tag: str) -> None:
        self._game, self._draw_options, self._mode = game, draw_options, mode
        self._tag = tag
        self.layout = layout = layout_for(draw_options.size)
        self.panels = (Strips if layout.is_narrow else SidePanels)(game, layout)
        self._frame_for: object = None
        self._still_for: tuple[object, int] = (None, 0)
        self._ramp_for: object = None
        self._frame = self._still = self._ramp = Canvas()
        self._before_landing = self._still
        # The game times at which each stage of a landing ends.
        self._stages: list[int] = []
        self._moments = Moments(game, layout)

    def frame(self) -> Canvas:
        """The scenery and the panels, without the points."""
        game, options = self._game, self._draw_options
        if self._frame_for != (key := (game.field, game.cubes, options.marks)):
            self._frame_for = key
            self._frame = scenery(self.layout).copy()
            self.panels.draw_level(self._frame, self._mode, self._tag, options.marks)
            self.panels.draw_cubes(self._frame)
            key_line(self._frame, self._keys())
            if self.layout.is_narrow:
                self._frame.regions = ()  # The columns fill the width, and a click is a move.
        return self._frame

    def _keys(self) -> str:
        options, is_narrow = self._draw_options, self.layout.is_narrow
        if options.touch:
            return _TAP
        if options.mouse:
            return f"{_CLICK}  [P] pause" if is_narrow else _KEYS_AROUND.format(_CLICK)
        if is_narrow:
            return _NARROW_KEYS
        return _KEYS_WITH_HURRY if self._game.ruleset.can_hurry else _KEYS

    def still(self) -> Canvas:
        """The frame, the points and the grid, once the last tile has settled."""
        game, field, marks = self._game, self._game.field, self._draw_options.marks
        board, landings = self._still_for
        same_board = board == (field, marks)
        if same_board and landings == field.landings:
            return self._still
        self._still_for = (field, marks), field.landings
        just_one = same_board and landings + 1 == field.landings
        landing = field.last_landing if just_one else None
        self._stages = []
        self._moments.notice(landing)
        if landing:
            self._before_landing = self._still
            self.panels.draw_points(self._before_landing, game.score)
            self._stages = _stage_ends(field, landing, self._draw_options)
        if landing and not landing.cubes:
            self._still = self._before_landing.copy()
            brick = sprites.brick(landing.colour, marks)
            x, y = self.layout.column_x[landing.column], self.layout.row_y[landing.row]
            self._still.put(x, y, brick)
        else:
            self._still = self.frame().copy()
            self.panels.draw_points(self._still, game.score)
            _draw_grid(self._still, self.layout, field, marks)
        return self._still

    def draw(self) -> Canvas:
        game, field, marks = self._game, self._game.field, self._draw_options.marks
        if self._ramp_for != (field, field.beat, field.landings, self._stage(), marks):
            self._draw_ramp()
        canvas = self._ramp.copy()
        if field.now < self._moments.until:
            self._moments.draw(canvas, has_landed=self._stage() >= _LANDED)
        layout = self.layout
        x = layout.column_x[field.column] - 1
        if held := field.held:
            canvas.put(x, layout.held_row, sprites.catcher(held.colour, marks))
            steps_left = -((field.now - field.ramp_due) // _FUSE_MS)
            fuse_x = max(0, min(x, canvas.width - FUSE_STEPS))
            canvas.put(fuse_x, layout.catcher_row, _fuse(steps_left, held.colour))
            self._mark(canvas, field.column, held.colour)
        else:
            canvas.put(x, layout.catcher_row, sprites.catcher(None, marks))
        if game.in_bonus_round:
            self.panels.draw_countdown(canvas)
        return canvas

    def _stage(self) -> int:
        """How far the last landing has been shown."""
        now = self._game.field.now
        if self._stages and now < self._stages[-1]:
            return bisect_right(self._stages, now)
        return _SETTLED

    def _draw_ramp(self) -> None:
        field, draw_options, still = self._game.field, self._draw_options, self.still()
        stage = self._stage()
        if stage != _SETTLED and field.last_landing:
            canvas = self._before_landing.copy()
            _draw_landing(canvas, self.layout, field.last_landing, stage, draw_options.marks)
        else:
            canvas = still.copy()
        # A slow line has time for only every other row, and a glyph cannot be cut in half.
        if draw_options.slow_line:
            stride, head_start = 4, 2
        elif draw_options.marks or draw_options.overloaded or field.gap < _BLUR_GAP:
            stride, head_start = 2, 0
        else:
            stride, head_start = 1, 0
        for entered, tile in field.ramp:
            beats = field.beat - entered
            beats = beats - beats % stride + head_start
            colour = sprites.BLACK if tile.black else tile.colour
            for x, y, piece in _ramp_pieces(
                self.layout, tile.lane, beats, colour, draw_options.marks, stride > 1
            ):
                canvas.put(x, y, piece)
        if stage == _SETTLED and not (
            field.held or field.full or draw_options.slow_line or draw_options.overloaded
        ):
            tile = field.ramp[0][1]
            self._mark(canvas, tile.lane, sprites.BLACK if tile.black else tile.colour)
        self._ramp = canvas
        self._ramp_for = field, field.beat, field.landings, stage, draw_options.marks

    def _mark(self, canvas: Canvas, column: int, colour: int) -> None:
        column, row = self._game.field.grid.resting_place(column)
        marker = sprites.marker(colour, self._draw_options.marks)
        canvas.put(self.layout.column_x[column], self.layout.row_y[row], marker)

    def next_frame(self) -> int:
        game, field = self._game, self._game.field
        now = field.now
        wait = field.due - now
        if field.held:
            wait = min(wait, (field.ramp_due - now - 1) % _FUSE_MS + 1)
        if game.in_bonus_round:
            wait = min(wait, (game.bonus_ends - now - 1) % 1000 + 1)
        if self._stages and now < self._stages[-1]:
            wait = min(wait, self._stages[bisect_right(self._stages, now)] - now)
        return wait


def _stage_ends(field: Playfield, landing: Landing, draw_options: DrawOptions) -> list[int]:
    if draw_options.slow_line:
        return []
    fall = [0 if draw_options.overloaded or field.gap < _BLUR_GAP else FALL_MS] * FALL_FRAMES
    flash = [FLASH_MS] * len(sprites.FLASH) if landing.cubes else []
    return list(accumulate(fall + flash, initial=field.landed_at))[1:]


def _draw_grid(canvas: Canvas, layout: Layout, field: Playfield, marks: bool) -> None:
    for (left, bottom), colour in field.squares.items():
        canvas.stamp(
            layout.column_x[left] - 1, layout.row_y[bottom + 1], sprites.square(colour, marks)
        )
    for column, stack in enumerate(field.grid.columns):
        x = layout.column_x[column]
        for row, tile in enumerate(stack):
            if tile is not None:
                canvas.put(x, layout.row_y[row], sprites.brick(tile, marks))


def _draw_landing(
    canvas: Canvas, layout: Layout, landing: Landing, stage: int, marks: bool
) -> None:
    if stage < _LANDED:
        top = ROWS - 1
        row = top - (top - landing.row) * (stage + 1) // (FALL_FRAMES + 1)
        canvas.put(
            layout.column_x[landing.column],
            layout.row_y[row],
            sprites.sliding(landing.colour, 3, marks),
        )
    else:
        for column, row in landing.vanished:
            canvas.put(layout.column_x[column], layout.row_y[row], sprites.FLASH[stage - _LANDED])
