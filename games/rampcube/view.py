"""Draws a playfield in motion, in layers: the slower a layer changes, the longer it is kept."""

from functools import cache

from ansi_art.canvas import Canvas, cells
from ansi_art.widgets import key_line
from games.protocol import Look
from games.rampcube import panels, sprites
from games.rampcube.playfield import HOLD_MS, Playfield
from games.rampcube.rules import RampcubeGame
from games.rampcube.scenery import (
    CATCHER_ROW,
    HELD_ROW,
    LANES,
    RAMP_TOP,
    column_x,
    row_y,
)
from games.rampcube.well import ROWS, Landing

KEYS = "[Arrows] or [1-0] move  [Space] drop  [P] pause  [C] scores  [S] sound  [?] help  [Q] quit"
FALL_MS, FALL_FRAMES = 60, 2
FLASH_MS = 120
FUSE_STEPS = 5
_FUSE_MS = HOLD_MS // FUSE_STEPS
_LANDED, _SETTLED = FALL_FRAMES, FALL_FRAMES + len(sprites.FLASH)


@cache
def _ramp_pieces(lane: int, beats: int, colour: int, marks: bool) -> list[tuple[int, int, bytes]]:
    row, between_rows = divmod(beats, 2)
    x, width = LANES[row + between_rows][lane]
    halves = enumerate("▄▀" if between_rows else "█", RAMP_TOP + row)
    return [(x, y, sprites.sliding(colour, width, marks, half)) for y, half in halves]


@cache
def _fuse(steps_left: int, colour: int) -> bytes:
    return cells("═" * (8 * steps_left - 3), sprites.ink(colour))


class PlayView:
    def __init__(self, game: RampcubeGame, look: Look, mode: str) -> None:
        self._game, self._look, self._mode = game, look, mode
        self._frame_for: object = None
        self._still_for: object = None
        self._frame = self._still = Canvas()

    def frame(self) -> Canvas:
        """The scenery and the panels but for the score: it changes when a Cube is made."""
        game, marks = self._game, self._look.marks
        if self._frame_for != (key := (game.field, game.cubes, marks)):
            self._frame_for = key
            self._frame = panels.draw_level(game, self._mode, marks)
            panels.draw_cubes(self._frame, game)
            key_line(self._frame, KEYS)
        return self._frame

    def still(self, stage: int = _SETTLED) -> Canvas:
        """The frame, the score and the well at one stage of the last landing."""
        game, field, marks = self._game, self._game.field, self._look.marks
        if self._still_for != (key := (field, field.landings, stage, marks)):
            self._still_for = key
            self._still = self.frame().copy()
            panels.draw_points(self._still, game, game.score)
            _draw_well(self._still, field, stage, marks)
        return self._still

    def draw(self) -> Canvas:
        game, field, look = self._game, self._game.field, self._look
        stage = self._landing_stage()[0]
        canvas = self.still(stage).copy()
        # Glyphs cannot be cut in half, and a slow line has no time for half steps.
        whole_rows = look.marks or look.lean
        for entered, tile in field.ramp:
            beats = field.beat - entered
            colour = sprites.BLACK if tile.black else tile.colour
            for piece in _ramp_pieces(
                tile.lane, beats & ~1 if whole_rows else beats, colour, look.marks
            ):
                canvas.put(*piece)
        if held := field.held:
            canvas.put(
                column_x(field.column) - 1, HELD_ROW, sprites.catcher(held.colour, look.marks)
            )
            canvas.centre(
                CATCHER_ROW, _fuse(-((field.now - field.ramp_due) // _FUSE_MS), held.colour)
            )
            self._mark(canvas, field.column, held.colour)
        else:
            canvas.put(column_x(field.column) - 1, CATCHER_ROW, sprites.catcher(None, look.marks))
            if stage == _SETTLED and not field.full:
                tile = field.ramp[0][1]
                self._mark(canvas, tile.lane, sprites.BLACK if tile.black else tile.colour)
        if game.in_bonus_round:
            panels.draw_countdown(canvas, -((game.now - game.bonus_ends) // 1000))
        return canvas

    def _mark(self, canvas: Canvas, column: int, colour: int) -> None:
        column, row = self._game.field.well.resting_place(column)
        canvas.put(column_x(column), row_y(row), sprites.marker(colour, self._look.marks))

    def next_frame(self) -> int:
        game, field = self._game, self._game.field
        wait = field.due - field.now
        if field.held:
            wait = min(wait, (field.ramp_due - field.now - 1) % _FUSE_MS + 1)
        if game.in_bonus_round:
            wait = min(wait, (game.bonus_ends - game.now - 1) % 1000 + 1)
        stage_ends = self._landing_stage()[1]
        return min(wait, stage_ends) if stage_ends else wait

    def _landing_stage(self) -> tuple[int, int]:
        """How far the last landing has been shown, and the milliseconds left in that stage."""
        field = self._game.field
        age = field.now - field.landed_at - FALL_MS * FALL_FRAMES
        if age < FLASH_MS * len(sprites.FLASH) and field.last_landing and not self._look.lean:
            if age < 0:
                return _LANDED + age // FALL_MS, FALL_MS - age % FALL_MS
            if field.last_landing.cubes:
                return _LANDED + age // FLASH_MS, FLASH_MS - age % FLASH_MS
        return _SETTLED, 0


def _draw_well(canvas: Canvas, field: Playfield, stage: int, marks: bool) -> None:
    for (left, bottom), colour in field.squares.items():
        canvas.stamp(column_x(left) - 1, row_y(bottom + 1), sprites.square(colour, marks))
    landing = field.last_landing if stage < _SETTLED else None
    falling = (landing.column, landing.row) if landing else None
    for column, stack in enumerate(field.well.columns):
        x = column_x(column)
        for row, tile in enumerate(stack):
            if tile is not None and (column, row) != falling:
                canvas.put(x, row_y(row), sprites.brick(tile, marks))
    if landing:
        _draw_landing(canvas, landing, stage, marks)


def _draw_landing(canvas: Canvas, landing: Landing, stage: int, marks: bool) -> None:
    for (column, row), tile in landing.vanished.items():
        if stage >= _LANDED:
            canvas.put(column_x(column), row_y(row), sprites.FLASH[stage - _LANDED])
        elif (column, row) != (landing.column, landing.row):
            canvas.put(column_x(column), row_y(row), sprites.brick(tile, marks))
    if stage < _LANDED:
        top = ROWS - 1
        row = top - (top - landing.row) * (stage + 1) // (FALL_FRAMES + 1)
        canvas.put(column_x(landing.column), row_y(row), sprites.sliding(landing.colour, 3, marks))
