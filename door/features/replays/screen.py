"""Watching a recorded game."""

from functools import partial

from ansi_art.canvas import Canvas
from door.session.buttons import Button
from door.session.call import Call
from door.session.screen import Action
from door.ui.keys import Keys, as_buttons
from door.ui.page import ENTER, Page
from door.ui.questions import BACK
from games.protocol import GameUI, Mode
from games.record import DamagedRecord, Playback, Stop
from games.words import counted

SPEEDS = (0.5, 1, 2, 4, 8)
READING_MS = 1400  # A move that was made while the game's clock was stopped gets this long.
_FRAME_MS = 33
_STEPS_A_TICK = 200  # A skip is done in pieces, so that other callers get their turn.


class Replay(Page[None]):
    def __init__(self, call: Call, playback: Playback, player: str) -> None:
        super().__init__(call)
        self._playback, self._spec = playback, playback.recorder.spec
        self._game = playback.recorder.game
        self._ui = self._spec.make_ui(self._game, call.terminal.draw_options, Mode.REPLAY)
        self._player, self.shows = player, self._spec
        self._speed = SPEEDS.index(1)
        self._paused = False
        self._skipping_from: int | None = None
        self._clock = 0  # Runs at the chosen speed.
        self._read_for = 0
        self._ticked_at = call.clock.now
        self._error = ""

    @property
    def finished(self) -> bool:
        return self._playback.done or self._game.over or bool(self._error)

    def keys(self) -> Keys:
        if self.finished:
            return [
                f"The replay is over: {counted(self._game.score, 'point')}",
                self.leave(None)._replace(also=BACK),
            ]
        speed = f"speed x{SPEEDS[self._speed]}"
        return [
            f"{speed.capitalize()}{', Paused' * self._paused}" if self.is_touched else "",
            Action(
                " ",
                "play (Paused)" if self._paused else "pause",
                self._pause,
                also=("p",),
                button="play" if self._paused else "",
            ),
            Action("+", speed, partial(self._change_speed, 1), also=("=", "up"), button="faster"),
            Action("-", speed, partial(self._change_speed, -1), also=("down",), button="slower"),
            Action("n", f"next {self._spec.stage_name}", self._start_skip, also=("right",)),
            self.leave(None)._replace(also=BACK),
        ]

    def buttons(self) -> list[Button]:
        return as_buttons(self.actions(), [ENTER if self.finished else " "])

    def _pause(self) -> None:
        self._paused = not self._paused

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(self._speed + step, len(SPEEDS) - 1))

    def _start_skip(self) -> None:
        self._skipping_from = self._game.stage

    def interrupt(self, cause: Stop) -> None:
        self._paused = True

    def tick(self) -> None:
        passed = round((self.call.clock.now - self._ticked_at) * SPEEDS[self._speed])
        self._ticked_at = self.call.clock.now
        try:
            if self._skipping_from is not None:
                self._skip()
            elif not self._paused:
                self._run(min(passed, 8 * READING_MS))
        except DamagedRecord as error:
            self._error, self._skipping_from = f"This record is damaged: {error}", None
        self._ui.update(self._clock)
        self.call.play_sounds(*self._ui.take_cues())

    def _skip(self) -> None:
        for _ in range(_STEPS_A_TICK):
            if self.finished or self._game.stage != self._skipping_from:
                self._skipping_from, self._read_for = None, 0
                return
            self._playback.step()

    def _run(self, passed: int) -> None:
        self._clock += passed
        if not self.finished:
            self.call.limits.note_activity(self.call.clock.elapsed)  # Watching is not idling.
        for _ in range(_STEPS_A_TICK):
            if self.finished or (wait := self._until_next_move()) > passed:
                break
            passed, self._read_for = passed - wait, 0
            if self._game.running and wait:
                self._game.advance(self._playback.next_at)
                if not self._game.running:
                    continue  # The game's clock stopped there, so show that before going on.
            self._playback.step()
        if self._game.running and not self.finished:
            self._game.advance(min(self._game.now + passed, self._playback.next_at))
        else:
            self._read_for += passed

    def _until_next_move(self) -> int:
        if self._game.running:
            return self._playback.next_at - self._game.now
        return max(0, READING_MS - self._read_for)

    def next_tick(self) -> int | None:
        if self._skipping_from is not None:
            return 0
        waits = [
            self._ui.next_frame(self._clock),
            None if self.finished else self._until_next_move(),
        ]
        if self._paused or waits == [None, None] or (self.finished and self._game.running):
            return None
        return max(_FRAME_MS, int(min(w for w in waits if w is not None) / SPEEDS[self._speed]))

    def picture(self) -> Canvas:
        if not self._game.running:
            about_to_play = self._playback.next_move if 2 * self._read_for >= READING_MS else ""
            self._ui.preview(about_to_play)
        self._ui.remark = self._error or self._caption()
        canvas = self._ui.draw(self._clock)
        canvas.regions = ()  # The player's keys are not the watcher's.
        return canvas

    def _caption(self) -> str:
        # In a real-time game the caption covers the action, so it soon gets out of the way.
        quiet = self._spec.real_time and self._clock > 2 * READING_MS
        return "" if quiet else f"Watching {self._player}"

    def sentences(self) -> list[str]:
        if self.finished:
            return [self._error, f"The replay is over: {counted(self._game.score, 'point')}."]
        return position_in_words(self._ui)


class LinkedReplay(Replay):
    """A visitor knows no keys, so it moves on by itself once its end has been seen."""

    _closes_at: int | None = None

    def tick(self) -> None:
        super().tick()
        now = self.call.clock.now
        if self.finished and not self._error:
            self._closes_at = self._closes_at or now + 2 * READING_MS
            if now >= self._closes_at:
                self.close(None)

    def next_tick(self) -> int | None:
        wait = super().next_tick()
        if self._closes_at and wait is None:
            return self._closes_at - self.call.clock.now
        return wait


def position_in_words(ui: GameUI) -> list[str]:
    # The last line is the player's prompt, which is no use to a watcher.
    position = [line for line in ui.describe()[:-1] if line != ui.remark]
    return position or ["Watching this game needs ANSI."]
