"""A game in play: its clock, and the keys that mean the same in every game."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from math import ceil

from ansi_art.canvas import Canvas, Region
from door.features.accounts.options import switch_sound
from door.features.runs import cards as play_cards
from door.features.runs.allowance import Allowance
from door.session.buttons import KEYBOARD, Button, Place
from door.session.call import Call
from door.session.screen import Action, Screen
from door.terminal.prober import SILENT_MS
from door.ui.keys import as_buttons, draw_keys
from door.ui.page import ENTER
from door.ui.questions import BACK
from games.ghost import Ghost
from games.protocol import QUIT, RESERVED_KEYS, GameUI
from games.record import Recorder, Stop

AUTO_PAUSE_MS = 20_000
CHECKPOINT_MS = 3000
COUNT_FROM, COUNT_STEP_MS = 3, 500
_DEFAULT_FRAME_MS = 100
# An overloaded server waits this long between frames, unless a key brings one sooner.
_COARSE_FRAME_MS = 200
_SHORT_SILENCE_MS = 10_000  # After a longer one, the player may have looked away.


def next_frame(ui: GameUI, now: int) -> int | None:
    """A game that asks for no wait at all must not take the whole processor."""
    wait = ui.next_frame(now)
    return _DEFAULT_FRAME_MS if wait is not None and wait < 1 else wait


class Request(Enum):
    """Why the screen has closed. The flow acts on it, and may then show the screen again."""

    OVER = auto()
    QUIT = auto()
    LEAVE = auto()  # The player wants to leave the game for later.
    STORE = auto()  # What has just happened must be stored before it is shown.
    HELP = auto()
    SCORES = auto()
    SAVE = auto()
    STOPPED = auto()


class Play(Screen[Request]):
    def __init__(
        self,
        call: Call,
        recorder: Recorder,
        ui: GameUI,
        checkpoint: Callable[[], object] | None,
        ghost: Ghost | None,
    ) -> None:
        """`checkpoint` is None for a game that is not stored."""
        super().__init__(call)
        self._recorder, self._game, self._ui = recorder, recorder.game, ui
        self._checkpoint, self._ghost = checkpoint, ghost
        self.shows, self.times_line = recorder.spec, recorder.spec.real_time
        self._must_stop = self._quitting = False
        self._was_paused = False  # It was paused already when the player last turned from it.
        self._count_left = 0  # Play comes back after this many milliseconds.
        self._ticked_at, self._checkpoint_at = call.clock.now, call.clock.elapsed
        self._key_at = recorder.game.now  # In game time.
        self._prober = call.terminal.prober
        self._allowance = Allowance(self._prober)
        self._line_is_silent = False
        self._plays_on_until = 0  # If the line comes back by then, so does play.

    @property
    def _paused(self) -> bool:
        return self._recorder.stopped_by is not None

    @property
    def in_play(self) -> bool:
        return self._game.running and not self._paused

    def carry_on(self) -> "Play":
        """Get ready to be shown again. The time spent on another screen is not game time."""
        self._ticked_at = self.call.clock.now
        self._ui.tag = play_cards.tag(self._recorder, self._ui.mode)
        self._compare_with_ghost()
        self.call.play_sounds(*self._ui.take_cues())
        return self

    def _compare_with_ghost(self) -> None:
        if self._ghost:
            self._ui.ghost = self._ghost.compare(self._game)

    def stop(self) -> None:
        """This call may play the game no further. The screen closes at its next tick."""
        self._must_stop = True

    def tick(self) -> None:
        game, now, elapsed = self._game, self.call.clock.now, self.call.clock.elapsed
        passed, self._ticked_at = now - self._ticked_at, now
        if self._must_stop:
            self.close(Request.STOPPED)
        elif self.in_play:
            counted = min(passed, self._count_left)
            self._count_left -= counted
            pause_at = self._key_at + AUTO_PAUSE_MS
            played = self._allowance.game_time(passed - counted, elapsed)
            game.advance(min(game.now + played, pause_at))
            self._after_change()
            if game.now == pause_at:
                self.interrupt(Stop.AWAY)
            elif self.in_play and self._prober.lateness(elapsed) >= SILENT_MS:
                self.lose_sight()
                self._line_is_silent = True
                if not play_cards.would_be_relaxed(self._recorder, self._ui.mode):
                    self._plays_on_until = elapsed + _SHORT_SILENCE_MS
        elif self._line_is_back:
            self._line_is_silent = False
            if elapsed < self._plays_on_until:
                self._resume()

    @property
    def _line_is_back(self) -> bool:
        return self._line_is_silent and not self._prober.unanswered

    def _after_change(self) -> None:
        game, ui = self._game, self._ui
        ui.update(self.call.clock.now)
        if ui.sight:
            self._allowance.note_sight(ui.sight, self.call.clock.elapsed)
            ui.sight = None
        self._compare_with_ghost()
        if not game.running:
            # The move's sound is also held back until it is stored. Otherwise an older call,
            # whose moves no longer count, could listen to how each choice would turn out.
            self.close(Request.OVER if game.over else Request.STORE)
            return
        if ui.cues:
            self.call.play_sounds(*ui.take_cues())
        if self.call.clock.elapsed >= self._checkpoint_at + CHECKPOINT_MS:
            self._make_checkpoint()

    def _make_checkpoint(self) -> None:
        self._checkpoint_at = self.call.clock.elapsed
        if self._checkpoint:
            self._checkpoint()

    def interrupt(self, cause: Stop) -> None:
        self._plays_on_until = 0
        if self.in_play:
            self._recorder.stop(cause)
            self._make_checkpoint()

    def lose_sight(self) -> None:
        self.interrupt(self._recorder.cut_off)

    def play_on(self) -> None:
        """Start the count. The flow must then store the game, before the grid comes back."""
        self._recorder.play_on()
        self._allowance.start_afresh()
        self._count_left = COUNT_FROM * COUNT_STEP_MS

    @property
    def may_play_on_unasked(self) -> bool:
        """After help or the scores, play goes on by itself unless that would cost the player."""
        is_last_straw = play_cards.would_be_relaxed(self._recorder, self._ui.mode)
        return self._paused and not (self._was_paused or is_last_straw)

    def actions(self) -> list[Action]:
        """The game has its own keys. These are for when the door's card lies over it."""
        if self._quitting:
            later = [Action("l", "leave it for later", partial(self.close, Request.LEAVE))]
            return [
                Action("y", "quit the game", self._quit, destroys=True),
                Action("n", "play on", self._drop_quit_question, also=(ENTER, *BACK)),
                *(later if self._checkpoint else []),
            ]
        if self._paused:
            reserved = {"c": "scores", "?": "help", "q": "quit"}
            costs = play_cards.would_be_relaxed(self._recorder, self._ui.mode)
            label = "play on, relaxed" if costs else "play on"
            return [
                Action("p", label, self._resume, also=(ENTER, " "), destroys=costs),
                *(
                    Action(k, label, partial(self._press_reserved, k))
                    for k, label in reserved.items()
                ),
            ]
        return []

    def buttons(self) -> list[Button]:
        if actions := self.actions():
            return as_buttons(actions, [ENTER])
        own = [
            Button(key, words, Place.APART if destroys else Place.MIDDLE if index else Place.THUMB)
            for index, (key, words, destroys) in enumerate(self._ui.buttons())
        ]
        # Every stop counts against the player, so a running game has only one way to stop.
        doors = {"p": "Pause"} if self.in_play else {"c": "Scores", "?": "Help", "q": "Quit"}
        if type(self._ui).buttons is GameUI.buttons:
            own.append(Button(KEYBOARD, "Keyboard"))  # Its line of keys may not name them all.
        return [*own, *(Button(key, words, Place.ASIDE) for key, words in doors.items())]

    def press(self, key: str) -> None:
        key, ui = key.lower(), self._ui
        ui.remark, self._key_at = "", self._game.now
        if self._line_is_silent and self._prober.is_believed:
            # It was pressed before the pause was seen: a P that meant "pause" must not play on.
            if key in RESERVED_KEYS:
                self._plays_on_until = 0
            return
        self._line_is_silent = False
        if action := self.action_for(key):
            action.do()
        elif self._quitting:
            pass
        elif key in RESERVED_KEYS:
            self._press_reserved(key)
        elif not (self._paused or self._count_left) and (move := ui.interpret(key)):
            self._play(move)

    def _press_reserved(self, key: str) -> None:
        ui = self._ui
        if key == "q" and not ui.back_out():
            self._step_away()
            self._quitting = True
        elif key in ("?", "c"):
            self._step_away()
            self.close(Request.HELP if key == "?" else Request.SCORES)
        elif key == "s" and ui.can_save and self._game.save_point():
            self.close(Request.SAVE)
        elif key == "s":
            self.call.tell(switch_sound(self.call))
        elif key == "p":
            self.interrupt(Stop.PLAYER)
        elif key == "h" and ui.allows_hints:
            ui.remark = ui.hint()

    def _step_away(self) -> None:
        self._was_paused = self._paused
        self.interrupt(Stop.PLAYER)

    def _drop_quit_question(self) -> None:
        self._quitting = False
        if self.may_play_on_unasked:
            self._resume()

    def _resume(self) -> None:
        if not self._end_if_too_long():
            self.play_on()
            self.close(Request.STORE)

    def _play(self, move: str) -> None:
        was_running, moves = self._game.running, self._recorder.move_count
        self._recorder.play(move)
        if self._recorder.move_count > moves:
            self._allowance.note_move(self.call.clock.elapsed)
        if not self._end_if_too_long():
            self._after_change()
            if self._game.running and not was_running:
                self.close(Request.STORE)

    def _end_if_too_long(self) -> bool:
        if self._recorder.move_count < self.call.settings.moves_per_game or self._game.over:
            return False
        self.call.tell("This game has reached the sysop's limit on moves. Its score counts.")
        self._quit()
        return True

    def _quit(self) -> None:
        self._recorder.play(QUIT)
        self.close(Request.QUIT)

    def next_tick(self) -> int | None:
        if self._paused or self._quitting:
            return 0 if self._line_is_back else None
        if self._count_left:
            return (self._count_left - 1) % COUNT_STEP_MS + 1
        wait = next_frame(self._ui, self.call.clock.now)
        if not self._game.running:
            return wait
        wait = _DEFAULT_FRAME_MS if wait is None else wait
        wait = self._allowance.real_time(wait, self.call.clock.elapsed)
        return max(wait, _COARSE_FRAME_MS) if self.call.terminal.draw_options.overloaded else wait

    def draw(self) -> Canvas:
        now, recorder, mode = self.call.clock.now, self._recorder, self._ui.mode
        names_keys = not self._ui.draw_options.touch
        if self._quitting:
            canvas, can_leave = self._ui.draw_hidden(now), bool(self._checkpoint)
            play_cards.draw_quit_question(canvas, mode, can_leave=can_leave, names_keys=names_keys)
        elif self._paused:
            canvas = self._ui.draw_hidden(now)
            play_cards.draw_paused(canvas, recorder, mode, names_keys=names_keys)
        else:
            canvas = self._ui.draw(now)
            if self._count_left:
                play_cards.draw_count(
                    canvas, ceil(self._count_left / COUNT_STEP_MS), recorder, mode
                )
        if self._quitting or self._paused:
            draw_keys(canvas, self.actions() if names_keys else [])
        return canvas

    def click_regions(self) -> tuple[Region, ...]:
        regions = self.draw().regions
        if self._quitting or self._paused:
            return regions
        if not self._game.running:
            return *self._ui.click_regions(), *regions
        # Every stop counts against the player, so one is never taken from a near miss, and the
        # game's own regions lie on top.
        exact = (region._replace(exact=region.key in RESERVED_KEYS) for region in regions)
        return *exact, *self._ui.click_regions()

    def describe(self) -> list[str]:
        if self._quitting:
            later = ["L leaves it for later."] if self._checkpoint else []
            cost = play_cards.cost_of_quitting(self._ui.mode)
            return [" ".join(["Quit this game?", *cost, *later, "(y/N)"])]
        if self._paused:
            return [*play_cards.warning(self._recorder, self._ui.mode), "Paused. P plays on."]
        return self._ui.describe() or ["This game needs ANSI. Press Q to quit it."]
