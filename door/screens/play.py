"""A game in play: its clock, and the keys that mean the same in every game."""

from collections.abc import Callable
from enum import Enum, auto

from ansi_art.canvas import Canvas
from ansi_art.colours import RED
from ansi_art.widgets import dialog
from door.screens.options import switch_sound
from door.session.call import Call
from door.session.screen import Screen
from games.protocol import QUIT, GameUI
from games.record import Recorder

AUTO_PAUSE_MS = 20_000
CHECKPOINT_MS = 3500
_DIALOG_ROW = 13
_OWN_KEYS = frozenset("q?csph")


class Request(Enum):
    OVER = auto()
    QUIT = auto()
    STORE = auto()  # a turn has been played: it is shown once it cannot be lost
    HELP = auto()
    SCORES = auto()
    SAVE = auto()
    DISOWNED = auto()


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
        self.disowned = False
        self._paused = paused and recorder.game.running
        self._quitting = False
        self._ticked_at = call.now
        self._key_at = self._checkpoint_at = recorder.game.now  # in game time

    def carry_on(self) -> "Play":
        """The time spent on another screen is not game time."""
        self._ticked_at = self.call.now
        self.call.sound(*self._ui.take_cues())
        return self

    def tick(self) -> None:
        game, now = self._game, self.call.now
        if self.disowned:
            self.close(Request.DISOWNED)
        elif game.running and not (self._paused or self._quitting):
            pause_at = self._key_at + AUTO_PAUSE_MS
            game.advance(min(game.now + now - self._ticked_at, pause_at))
            self._paused = game.running and game.now == pause_at
            self._after_change()
        self._ticked_at = now

    def _after_change(self) -> None:
        game, ui = self._game, self._ui
        ui.update(self.call.now)
        if not game.running:
            # Its sound waits too, or an older call could hear how a move would turn out.
            self.close(Request.OVER if game.over else Request.STORE)
            return
        if ui.cues:
            self.call.sound(*ui.take_cues())
        if self._paused or game.now >= self._checkpoint_at + CHECKPOINT_MS:
            self._save_progress()

    def _save_progress(self) -> None:
        self._checkpoint_at = self._game.now
        self._checkpoint()

    def interrupt(self) -> None:
        if self._game.running and not self._paused:
            self._paused = True
            self._save_progress()

    def press(self, key: str) -> None:
        key, ui = key.lower(), self._ui
        ui.remark, self._key_at = "", self._game.now
        if self._quitting:
            self._quitting = key not in ("n", "enter", "esc")
            if key == "y":
                self._finish()
        elif key not in _OWN_KEYS and not self._paused:
            if move := ui.interpret(key):
                self._play(move)
        elif key == "q":
            self._quitting = True
        elif key in ("?", "c"):
            self.close(Request.HELP if key == "?" else Request.SCORES)
        elif key == "s" and ui.can_save and self._game.save_point():
            self.close(Request.SAVE)
        elif key == "s":
            self.call.status_message = switch_sound(self.call)
        elif self._paused:
            self._paused = key not in ("p", "enter", " ")
        elif key == "p":
            self.interrupt()
        elif key == "h" and ui.mode == "Practice":
            ui.remark = ui.hint()

    def _play(self, move: str) -> None:
        self._recorder.play(move)
        if self._recorder.move_count >= self.call.settings.moves_per_game and not self._game.over:
            self.call.status_message = (
                "This game has reached the sysop's limit on moves. Its score counts."
            )
            self._finish()
        else:
            self._after_change()

    def _finish(self) -> None:
        self._recorder.play(QUIT)
        self.close(Request.QUIT)

    def next_tick(self) -> int | None:
        return None if self._paused or self._quitting else self._ui.next_frame(self.call.now)

    def draw(self) -> Canvas:
        if not (self._paused or self._quitting):
            return self._ui.draw(self.call.now)
        canvas = self._ui.draw_hidden(self.call.now)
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


class LastLook(Screen[None]):
    """The position in which a game ended, shown once its score is stored."""

    def __init__(self, call: Call, ui: GameUI) -> None:
        super().__init__(call)
        self._ui = ui
        call.sound(*ui.take_cues())

    def press(self, key: str) -> None:
        if key in ("enter", "esc", "q", "Q"):
            self.close(None)

    def next_tick(self) -> int | None:
        return self._ui.next_frame(self.call.now)

    def draw(self) -> Canvas:
        return self._ui.draw(self.call.now)

    def describe(self) -> list[str]:
        return self._ui.describe() or ["Press Enter."]
