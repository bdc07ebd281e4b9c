"""A game in play: its clock, and the keys that mean the same in every game."""

from collections.abc import Callable
from enum import Enum, auto

from ansi_art.canvas import Canvas
from ansi_art.colours import RED
from ansi_art.widgets import dialog
from door.screens.options import switch_sound
from door.session.call import Call
from door.session.screen import Screen
from games.protocol import QUIT, RESERVED_KEYS, GameUI
from games.record import Recorder

AUTO_PAUSE_MS = 20_000
CHECKPOINT_MS = 3000
_DEFAULT_FRAME_MS = 100
_DIALOG_ROW = 13


class Request(Enum):
    """Why the screen has closed. The flow acts on it, and may then show the screen again."""

    OVER = auto()
    QUIT = auto()
    STORE = auto()  # A turn has been played, and must be stored before it is shown.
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
        checkpoint: Callable[[], object],
        *,
        paused: bool,
    ) -> None:
        super().__init__(call)
        self._recorder, self._game, self._ui = recorder, recorder.game, ui
        self._checkpoint = checkpoint
        self._stopped = False
        self._paused = paused and recorder.game.running
        self._quitting = False
        self._ticked_at = call.clock.now
        self._key_at = self._checkpoint_at = recorder.game.now  # These two are in game time.

    def carry_on(self) -> "Play":
        """Get ready to be shown again. The time spent on another screen is not game time."""
        self._ticked_at = self.call.clock.now
        self.call.play_sounds(*self._ui.take_cues())
        return self

    def stop(self) -> None:
        """This call may play the game no further. The screen closes at its next tick."""
        self._stopped = True

    def tick(self) -> None:
        game, now = self._game, self.call.clock.now
        if self._stopped:
            self.close(Request.STOPPED)
        elif game.running and not (self._paused or self._quitting):
            pause_at = self._key_at + AUTO_PAUSE_MS
            game.advance(min(game.now + now - self._ticked_at, pause_at))
            self._paused = game.running and game.now == pause_at
            self._after_change()
        self._ticked_at = now

    def _after_change(self) -> None:
        game, ui = self._game, self._ui
        ui.update(self.call.clock.now)
        if not game.running:
            # The move's sound is also held back until it is stored. Otherwise an older call,
            # whose moves no longer count, could listen to how each choice would turn out.
            self.close(Request.OVER if game.over else Request.STORE)
            return
        if ui.cues:
            self.call.play_sounds(*ui.take_cues())
        if self._paused or game.now >= self._checkpoint_at + CHECKPOINT_MS:
            self._make_checkpoint()

    def _make_checkpoint(self) -> None:
        self._checkpoint_at = self._game.now
        self._checkpoint()

    def interrupt(self) -> None:
        if self._game.running and not self._paused:
            self._paused = True
            self._make_checkpoint()

    def press(self, key: str) -> None:
        key, ui = key.lower(), self._ui
        ui.remark, self._key_at = "", self._game.now
        if self._quitting:
            self._quitting = key not in ("n", "enter", "esc")
            if key == "y":
                self._finish()
        elif key not in RESERVED_KEYS and not self._paused:
            if move := ui.interpret(key):
                self._play(move)
        elif key == "q":
            self._quitting = True
        elif key in ("?", "c"):
            self.close(Request.HELP if key == "?" else Request.SCORES)
        elif key == "s" and ui.can_save and self._game.save_point():
            self.close(Request.SAVE)
        elif key == "s":
            self.call.tell(switch_sound(self.call))
        elif self._paused:
            self._paused = key not in ("p", "enter", " ")
        elif key == "p":
            self.interrupt()
        elif key == "h" and ui.allows_hints:
            ui.remark = ui.hint()

    def _play(self, move: str) -> None:
        self._recorder.play(move)
        if self._recorder.move_count >= self.call.settings.moves_per_game and not self._game.over:
            self.call.tell("This game has reached the sysop's limit on moves. Its score counts.")
            self._finish()
        else:
            self._after_change()

    def _finish(self) -> None:
        self._recorder.play(QUIT)
        self.close(Request.QUIT)

    def next_tick(self) -> int | None:
        if self._paused or self._quitting:
            return None
        wait = self._ui.next_frame(self.call.clock.now)
        return _DEFAULT_FRAME_MS if wait is None and self._game.running else wait

    def draw(self) -> Canvas:
        if not (self._paused or self._quitting):
            return self._ui.draw(self.call.clock.now)
        canvas = self._ui.draw_hidden(self.call.clock.now)
        if self._quitting:
            dialog(
                canvas, _DIALOG_ROW, ["Quit this game? ([y]/[N])", "Your points so far count."], RED
            )
        else:
            dialog(canvas, _DIALOG_ROW, ["[Paused]", "", "[P] or [Enter] plays on"])
        return canvas

    def describe(self) -> list[str]:
        if self._quitting:
            return ["Quit this game? Your points so far count. (y/N)"]
        return self._ui.describe() or ["This game needs ANSI. Press Q to quit it."]
