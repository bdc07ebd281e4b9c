"""Dice Rollers at the keyboard: the selection, the question before a round ends and the tumble."""

from ansi_art.canvas import Canvas, Region
from ansi_art.widgets import key_line, unstressed
from games.dice import view
from games.dice.rules import (
    END_ROUND,
    FULL_BOARD,
    POINTS_A_PIP,
    ROLL,
    ROUNDS,
    DiceGame,
    Numbers,
    Phase,
    take,
)
from games.dice.solver import expected, ranked_sets
from games.protocol import NEXT, Button, Cue, DrawOptions, GameUI, Mode
from games.words import row_of_squares

_TUMBLE_FRAME_MS, _TUMBLE_FRAMES = 90, 4
_TWINKLE_MS, _TWINKLES = 200, 10
_END_QUESTION = "You can still score. End the round anyway? ([y]/[N])"
_DIGITS = {str(number): number for number in range(1, 10)}


class DiceUI(GameUI):
    def __init__(
        self, game: DiceGame, draw_options: DrawOptions, mode: Mode, can_save: bool
    ) -> None:
        super().__init__(draw_options, mode, can_save)
        self.game = game
        self.selected: Numbers = frozenset()
        self._asking = False
        self._seen = (game.phase, game.board)
        self._animation = range(0)  # The times of its frames.

    def interpret(self, key: str) -> str | None:
        game = self.game
        if self._asking:
            self._asking = key not in ("y", "n", "enter", "esc")
            return END_ROUND if key == "y" else None
        if not game.in_round:
            return NEXT if key in ("enter", " ") else None
        if key == "e":
            self._asking = not game.stuck
            return None if self._asking else END_ROUND
        if game.phase is Phase.ROLLING:
            return ROLL if key in ("enter", " ") else None
        if key == "enter" and sum(self.selected) == game.roll:
            return take(self.selected)
        if key == "enter" and game.stuck:
            return END_ROUND
        if key == "enter":
            self.remark = f"Pick numbers that add up to exactly {game.roll}."
        elif key == "backspace":
            self.selected = frozenset()
        elif key in _DIGITS:
            self._toggle(_DIGITS[key])
        return None

    def click_regions(self) -> list[Region]:
        layout = view.layout_for(self.draw_options.size)
        if self._asking:
            is_on_show = not (self.remark or self.draw_options.touch)
            return view.message_regions(layout, _END_QUESTION) if is_on_show else []
        numbers = view.number_regions(layout) if self.game.in_round else []
        return [*numbers, *view.enter_regions(layout)]

    def buttons(self) -> list[Button]:
        game = self.game
        if self._asking:
            return [Button("n", "Play on"), Button("y", "End round", destroys=True)]
        if not game.in_round:
            return [Button("enter", "Go on" if game.over else "Next round")]
        if game.stuck:
            return [Button("enter", "End round")]
        first = Button(" ", "Roll") if game.phase is Phase.ROLLING else Button("enter", "Take")
        hint = [Button("h", "Hint")] if self.allows_hints else []
        return [first, *hint, Button("e", "End round")]

    def back_out(self) -> bool:
        was_asking, self._asking = self._asking, False
        return was_asking

    def _toggle(self, number: int) -> None:
        selected = self.selected ^ {number}
        if number not in self.game.board:
            self.remark = f"The {number} is already taken."
        elif sum(selected) > self.game.roll:
            self.remark = (
                f"That would make {sum(selected)}, more than the {self.game.roll} you rolled."
            )
        else:
            self.selected = selected

    def update(self, now: int) -> None:
        game = self.game
        if self._seen == (game.phase, game.board):
            return
        self._seen = (game.phase, game.board)
        self.selected = frozenset()
        self._animation = range(0)
        if game.phase is Phase.CHOOSING:
            self.cues.append(Cue.LOSS if game.stuck else Cue.ROLL)
            self._animate(now, _TUMBLE_FRAME_MS, _TUMBLE_FRAMES)
        elif not game.board:
            self.cues.append(Cue.FANFARE)
            self._animate(now, _TWINKLE_MS, _TWINKLES)
        elif game.phase is Phase.ROLLING and game.rolls:
            self.cues.append(Cue.TICK)

    def _animate(self, now: int, frame_ms: int, frames: int) -> None:
        if not self.draw_options.slow_line:
            self._animation = range(now, now + frame_ms * frames, frame_ms)

    def _frame(self, now: int) -> int | None:
        frames = self._animation
        return (now - frames.start) // frames.step if frames.start <= now < frames.stop else None

    def next_frame(self, now: int) -> int | None:
        frames = self._animation
        return (
            None if self._frame(now) is None else frames.step - (now - frames.start) % frames.step
        )

    def draw(self, now: int) -> Canvas:
        game, frame = self.game, self._frame(now)
        layout = view.layout_for(self.draw_options.size)
        canvas = view.draw_stage(layout, game, self.mode)
        if game.board:
            view.draw_board(canvas, layout, game.board, self.selected, self.draw_options)
        else:
            view.draw_celebration(canvas, layout, self.draw_options, frame or 0)
        if frame is not None and game.phase is Phase.CHOOSING:
            faces = tuple(1 + (face + 2 * frame + die) % 6 for die, face in enumerate(game.dice))
            view.draw_dice(canvas, layout, faces, hop=frame % 2)
        else:
            view.draw_dice(canvas, layout, () if game.phase is Phase.ROLLING else game.dice)
        view.draw_sum(canvas, layout, game, self.selected)
        if self.ghost:
            view.draw_ghost(canvas, layout, self.ghost)
        view.draw_message(canvas, layout, *self._message())
        if not self.draw_options.touch:
            key_line(canvas, self._keys())
        return canvas

    def _keys(self) -> str:
        if self._asking and self.draw_options.size.is_narrow:
            # N takes the place of E, so that a second click there does no harm.
            return "[N] play on          [Y] end the round"
        if self._asking and self.draw_options.mouse:
            # The question's own Y and N are too close together for a finger.
            return "[Y] end the round      [N] play on with this roll"
        hint = "[H] hint" if self.allows_hints else "[C] scores"
        return f"[1-9] pick  [Enter] take  [Space] roll  [E] end round  {hint}  [?] help  [Q] quit"

    def _message(self) -> tuple[str, bool | None]:
        """A line for the player, and whether it is good news or bad."""
        game, taps = self.game, self.draw_options.touch
        if self.remark:
            return self.remark, None
        if self._asking:
            return unstressed(_END_QUESTION).removesuffix(" (y/N)" if taps else ""), False
        if game.stuck:
            how = "Tap here" if taps else "Press E or Enter"
            return f"No set makes {game.roll}. {how} to end the round.", False
        if game.phase is Phase.ROLLING:
            return "Tap the dice to roll them." if taps else "Press Space to roll the dice.", None
        if game.phase is Phase.CHOOSING:
            if sum(self.selected) == game.roll:
                how = "Tap here" if taps else "Press Enter"
                return f"{how} to take {view.sum_text(self.selected)}.", True
            return f"{'Tap' if taps else 'Pick'} numbers that add up to {game.roll}.", None
        feat = "This round scores" if game.board else "You cleared the board! That scores"
        return f"{feat} {game.scorecard[-1]} points. {'Tap here' if taps else 'Press Enter'}.", True

    def describe(self) -> list[str]:
        game = self.game
        lines = [f"Round {game.round} of {ROUNDS}. Score {game.score}."]
        if self.ghost and not game.in_round:
            lines.append(" ".join(view.ghost_sentences(self.ghost)))
        if game.in_round:
            lines.append(f"Numbers left: {' '.join(map(str, sorted(game.board)))}.")
        if game.phase is Phase.CHOOSING:
            lines.append(f"Roll {game.roll}: a {game.dice[0]} and a {game.dice[1]}.")
            if not game.stuck and not self._asking:
                picked = "".join(f" {number}" for number in sorted(self.selected))
                return [
                    *lines,
                    self.remark,
                    f"Type numbers that make {game.roll}, then Enter:{picked}",
                ]
        return [*lines, self._message()[0]]

    def preview(self, move: str) -> None:
        self.selected = frozenset(_DIGITS[digit] for digit in move if digit in _DIGITS)

    def tally(self) -> list[tuple[str, int]]:
        return [(f"Points in round {n}", points) for n, points in enumerate(self.game.scorecard, 1)]

    def highlight(self) -> str:
        return " + ".join(map(str, self.game.scorecard))

    def squares(self) -> list[str]:
        """A row for each round, with a square for each fifth of the pips. Gold is a clear board."""
        most = POINTS_A_PIP * sum(FULL_BOARD)
        rounds = self.game.scorecard + [0] * (ROUNDS - len(self.game.scorecard))
        return [row_of_squares(5 * won // most, "🟨" if won > most else "🟩") for won in rounds]

    def hint(self) -> str:
        game = self.game
        if game.phase is Phase.ROLLING:
            return f"Best: roll. Expect {float(expected(game.board)):.1f} points this round."
        if game.phase is not Phase.CHOOSING or game.stuck:
            return ""
        numbers, worth = ranked_sets(game.board, game.roll)[0]
        return f"Best: take {view.sum_text(numbers)}. Expect {float(worth):.1f} points this round."


UI = DiceUI
