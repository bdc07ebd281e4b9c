"""Rampcube at the keyboard: keys to moves, and which screen each phase shows."""

from ansi_art.canvas import Canvas, Region, cells
from ansi_art.widgets import centre_sprite
from games.messages import wrapped_ribbon
from games.protocol import NEXT, Button, Cue, DrawOptions, GameUI, Mode, Sight
from games.rampcube import interludes, sprites
from games.rampcube.playfield import DROP, GLIDES, HURRY, LEFT, RIGHT
from games.rampcube.rules import PICKS, Phase, RampcubeGame, target_for
from games.rampcube.scenery import DIGITS, layout_for
from games.rampcube.view import PlayView
from games.words import counted, row_of_squares

_MOVES_BY_KEY = {
    "left": LEFT,
    "j": LEFT,
    "right": RIGHT,
    "l": RIGHT,
    " ": DROP,
    "down": HURRY,
    "k": HURRY,
    **dict(zip(DIGITS, GLIDES, strict=True)),
}
_PICK_KEYS = dict(zip("12345", PICKS, strict=True))
_FINAL_GRID_MS = 1500
_TALLY_STEP_MS = 70
_PHASE_CUES = {
    Phase.TALLY: Cue.SCORE,
    Phase.BONUS_READY: Cue.FANFARE,
    Phase.REPRIEVED: Cue.FANFARE,
    Phase.OVER: Cue.LOSS,
}


class RampcubeUI(GameUI):
    def __init__(
        self, game: RampcubeGame, draw_options: DrawOptions, mode: Mode, can_save: bool
    ) -> None:
        super().__init__(draw_options, mode, can_save)
        self.game = game
        self._view, self._view_for = PlayView(game, draw_options, mode, self.tag), self._look()
        self._cursor = len(PICKS) // 2
        self._phase, self._phase_began = game.phase, 0
        self._landing = game.field.last_landing
        self._holding, self._early_drops = bool(game.field.held), game.field.early_drops
        self._now = 0

    def interpret(self, key: str) -> str | None:
        if self.game.running:
            move = _MOVES_BY_KEY.get(key)
            return move if move in self.game.play_moves else None
        if self.game.phase is not Phase.LAST_CHANCE:
            # Space does not go on, or a player who is still dropping tiles would miss the screen.
            return NEXT if key == "enter" else None
        step = {LEFT: -1, RIGHT: 1}.get(_MOVES_BY_KEY.get(key, ""), 0)
        self._cursor = (self._cursor + step) % len(PICKS)
        return PICKS[self._cursor] if key == "enter" else _PICK_KEYS.get(key)

    def click_regions(self) -> list[Region]:
        if not self.game.running:
            return []
        # The catcher may still be on its way, and a quick second click must not be lost.
        destination, holding, _ = self.game.field.after_waiting_moves()
        keys = list(DIGITS)
        keys[destination] = " " if holding else "down"
        layout = layout_for(self.draw_options.size)
        return [
            each for column, key in enumerate(keys) for each in layout.column_regions(column, key)
        ]

    def buttons(self) -> list[Button]:
        game = self.game
        if game.running:
            hurry = [Button("down", "Hurry")] if game.ruleset.can_hurry else []
            return [Button(" ", "Drop"), *hurry, Button("left", "Left"), Button("right", "Right")]
        # A thumb that is still dropping tiles must not skip the tally, or pick the last chance.
        if self._shows_final_grid(self._now) or game.phase is Phase.LAST_CHANCE:
            return []
        save = [Button("s", "Save")] if self.can_save and game.save_point() else []
        starts = game.phase in (Phase.READY, Phase.BONUS_READY)
        return [Button("enter", "Start" if starts else "Go on"), *save]

    def update(self, now: int) -> None:
        game, self._now = self.game, now
        field = game.field
        if (landing := field.last_landing) is not self._landing:
            self._landing = landing
            was_dropped = field.early_drops > self._early_drops
            self.sight = Sight.FORESEEN if was_dropped else Sight.SURPRISE
            self._holding, self._early_drops = False, field.early_drops
            if landing and landing.cubes:
                self.cues.append(Cue.SCORE)
        if field.held and not self._holding:
            self._holding, self.sight = True, Sight.SURPRISE
        if game.phase is not self._phase:
            self._phase, self._phase_began = game.phase, now
            if game.phase in _PHASE_CUES:
                self.cues.append(_PHASE_CUES[game.phase])

    def _final_grid_ms_left(self, now: int) -> int:
        """How much longer the grid stays in view now that play has ended. It can be negative."""
        # A replay goes on by itself, and must leave time for the tally.
        shown_for = _FINAL_GRID_MS // 3 if self.mode is Mode.REPLAY else _FINAL_GRID_MS
        return self._phase_began + shown_for - now

    def _shows_final_grid(self, now: int) -> bool:
        play_has_ended = self._tallying or self.game.phase is Phase.BONUS_OVER
        return play_has_ended and self._final_grid_ms_left(now) > 0

    def _tally_step(self, now: int) -> int:
        if self.draw_options.slow_line or not self.game.bonus_waiting:
            return interludes.TALLY_STEPS
        return min(interludes.TALLY_STEPS, -self._final_grid_ms_left(now) // _TALLY_STEP_MS)

    @property
    def _tallying(self) -> bool:
        game = self.game
        ended_by_full_grid = game.field.full and not (game.verdict or game.in_bonus_round)
        return game.phase is Phase.TALLY or (game.over and ended_by_full_grid)

    def next_frame(self, now: int) -> int | None:
        if self.game.running:
            return self._view.next_frame()
        if self._shows_final_grid(now):
            return self._final_grid_ms_left(now)
        counting = self._tallying and self._tally_step(now) < interludes.TALLY_STEPS
        return _TALLY_STEP_MS if counting else None

    def _look(self) -> tuple[object, ...]:
        options = self.draw_options
        return self.tag, options.size, options.mouse, options.touch

    def _follow_look(self) -> None:
        """The view keeps its layers from one frame to the next, so a new look needs a new view."""
        if self._view_for != (look := self._look()):
            self._view_for = look
            self._view = PlayView(self.game, self.draw_options, self.mode, self.tag)

    def draw(self, now: int) -> Canvas:
        self._now = now
        self._follow_look()
        canvas = self._view.draw() if self.game.running else self._draw_interlude(now)
        if self.ghost and self._shows_panels:
            self._view.panels.draw_ghost(canvas, self.ghost)
        if self.remark:
            centre_sprite(canvas, self._remark_row(), wrapped_ribbon(self.remark, canvas.width))
        return canvas

    def _remark_row(self) -> int:
        """The narrow layout has the top of the ramp to spare, unless the ready card is there."""
        layout = self._view.layout
        if not layout.is_narrow:
            return layout.held_row
        return layout.held_row + 1 if self.game.phase is Phase.READY else layout.ramp_top

    @property
    def _shows_panels(self) -> bool:
        return self.game.phase in (Phase.READY, Phase.PLAYING) or self._tallying

    def _draw_interlude(self, now: int) -> Canvas:
        game = self.game
        if game.phase is Phase.READY:
            return interludes.draw_ready(
                self._view, game, self.draw_options, self.can_save and not game.daily
            )
        if self._shows_final_grid(now):
            return interludes.draw_final_grid(self._view, game)
        if game.phase in (Phase.BONUS_READY, Phase.BONUS_OVER):
            return interludes.draw_bonus(game, self.draw_options)
        if game.phase is Phase.LAST_CHANCE or game.verdict:
            return interludes.draw_last_chance(game, self.draw_options, self._cursor)
        if self._tallying:
            return interludes.draw_tally(self._view, game, self.draw_options, self._tally_step(now))
        return self._view.still().copy()

    def draw_hidden(self, now: int) -> Canvas:
        if not self.game.running:
            return self.draw(now)
        self._follow_look()
        canvas = self._view.frame().copy()
        self._view.panels.draw_points(canvas, self.game.score)
        return canvas

    def tally(self) -> list[tuple[str, int]]:
        game = self.game
        lines = [("Last level played", game.level), ("Cubes made", game.cubes_in_game)]
        return lines if game.daily else [*lines, ("Bonus rounds", game.rounds_earned)]

    def highlight(self) -> str:
        return counted(self.game.cubes_in_game, "Cube")

    def squares(self) -> list[str]:
        """Each row is the target's worth of points, in a colour of its own."""
        target = sum(map(target_for, self.game.ruleset.daily_levels))
        lit = 5 * self.game.score // target
        rows = enumerate("🟨🟩🟦🟪"[: max(2, 1 + lit // 5)])
        return [row_of_squares(lit - 5 * row, square) for row, square in rows]

    @staticmethod
    def colour_key(draw_options: DrawOptions) -> list[bytes]:
        return [
            sprites.brick(colour, draw_options.marks) + cells(f" {name}")
            for colour, name in enumerate(sprites.NAMES)
        ]


UI = RampcubeUI
