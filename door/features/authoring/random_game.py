"""One game through the real session, by a simulated guest who presses keys at random."""

from random import Random
from string import ascii_lowercase, digits

from ansi_art.canvas import Size
from ansi_art.gallery import Gallery
from door.board.settings import Settings
from door.features.authoring.pictures import check_picture
from door.features.play.results import show_results
from door.features.runs.run import GameRun, first_snapshot
from door.features.runs.screen import Play
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import LEFT, Ending
from door.session.limits import HourlyLimits
from door.session.session import Session
from door.store.database import StoreError
from games.plug_ins import Unfit
from games.protocol import QUIT, RESERVED_KEYS, Mode
from games.record import Recorder

_NAMED = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "backspace": "\b",
    "tab": "\t",
    "esc": "\x1b",
}
_KEYS = [*_NAMED, *(key for key in f"{ascii_lowercase}{digits} +-,./" if key not in RESERVED_KEYS)]
_NOON = 1_773_489_600


def require_strings(name: str, lines: object) -> None:
    if not (isinstance(lines, list | tuple) and all(isinstance(line, str) for line in lines)):
        raise Unfit(f"its {name} must be a list of strings")


class RandomGame:
    def __init__(
        self, recorder: Recorder, mode: Mode, size: Size | None, gallery: Gallery, luck: Random
    ) -> None:
        """With no `size` it is played in plain text."""
        self.recorder, self._size, self._luck, self._elapsed = recorder, size, luck, 0
        settings = Settings(minutes_per_call=0, idle_minutes=10**6)
        info = CallInfo("check", encoding="cp437", ansi=size is not None)
        self._call = call = Call(info, settings, gallery, HourlyLimits(), _NOON)
        call.sign_in_as_guest()
        if size:
            call.terminal.display.resize(size.width + 1, size.height)
        snapshot = first_snapshot(call, recorder, daily=False)
        if not hasattr(recorder.spec.make_ui(recorder.game, call.terminal.draw_options), "cues"):
            raise Unfit("its UI must call super().__init__(draw_options, mode, can_save)")
        self._run = GameRun(call, recorder, snapshot, unranked=mode)
        self.ui, self._keys_that_moved = self._run.ui, ["enter", " "]
        self._look()  # The session would only crash on what this explains.
        self._session = Session(call, self._flow())

    def try_every_key(self) -> None:
        """Each is tried on a game of its own, so that a rare one is not left to luck."""
        spec, options = self.recorder.spec, self._call.terminal.draw_options
        keys_by_move: dict[str, set[str]] = {}
        for key in [*_KEYS, *sorted(RESERVED_KEYS)]:
            trial = Recorder(spec, self.recorder.seed, self.recorder.start)
            if move := spec.make_ui(trial.game, options).interpret(key):
                trial.play(move)
                keys_by_move.setdefault(move, set()).add(key)
                self._keys_that_moved += {key} - RESERVED_KEYS
        for move, keys in keys_by_move.items():
            if keys <= RESERVED_KEYS and move != QUIT:
                raise Unfit(f"only the door's own key {min(keys)!r} makes its move {move!r}")
            if self._size is None and keys <= {"up", "down", "left", "right"}:
                raise Unfit(f"plain text has no arrows, and no other key makes its move {move!r}")

    async def _flow(self) -> Ending:
        await show_results(self._call, await self._run.play())
        return LEFT

    def _send(self, key: str = "", wait: int = 0) -> None:
        self._elapsed += wait
        session, jobs = self._session, self._call.jobs
        session.receive(_NAMED.get(key, key).encode(), self._elapsed)
        while new := jobs.take_new():
            for job in new:
                jobs.finish(job, None, StoreError())
            session.receive(b"", self._elapsed)
        session.frame()
        session.deadline()

    def take_a_turn(self) -> None:
        """Wait a moment, press a key and look at the result."""
        luck, game, moves = self._luck, self.recorder.game, self.recorder.move_count
        self._send(wait=luck.randrange(30, 400))
        if game.over:
            return self._look()
        if self.recorder.stopped_by:
            key = "p"
        elif luck.random() < 0.02:
            key = luck.choice("ph")
        else:
            usable = [key for key in self._offered_keys() if key not in RESERVED_KEYS]
            key = luck.choice(luck.choice([usable or _KEYS, self._keys_that_moved, _KEYS]))
        self._send(key)
        if self.recorder.move_count > moves and key not in ("p", *self._keys_that_moved):
            self._keys_that_moved.append(key)
        self._look()

    def _offered_keys(self) -> list[str]:
        keys = [button.key for button in self.ui.buttons()]
        keys += [region.key for region in self.ui.click_regions()]
        if unknown := [key for key in keys if len(key) > 1 and key not in _NAMED]:
            rule = f"a key is one character, or one of {', '.join(_NAMED)}"
            raise Unfit(f"a button or click region has the key {unknown[0]!r}: {rule}")
        return keys

    def _look(self) -> None:
        ui, now, spec = self.ui, self._call.clock.now, self.recorder.spec
        if self.recorder.game.running and not spec.real_time:
            raise Unfit("its clock runs, so its entry needs real_time=True")
        if self.recorder.game.running and self.recorder.game.over:
            raise Unfit("running must be false once it is over")
        if (wait := ui.next_frame(now)) is not None and (type(wait) is not int or wait < 1):
            raise Unfit(f"next_frame must give None, or whole milliseconds from 1, not {wait!r}")
        if self._size is None:
            if not (lines := ui.describe()):
                raise Unfit("its entry has plain_text=True, but describe gives no lines")
            require_strings("describe", lines)
            return
        check_picture(lambda: ui.draw(now), self._size)
        if spec.real_time and self._luck.random() < 0.1:
            check_picture(lambda: ui.draw_hidden(now), self._size)

    def finish(self) -> None:
        """Quit as a caller does, and go on through the game-over screen."""
        self._send(wait=1000)
        for _ in range(4):  # Q may first back out of the game's own questions.
            screen = self._session.screen
            if isinstance(screen, Play):
                self._send("y" if screen.action_for("y") else "q")
        if not self.recorder.game.over:
            raise Unfit("quitting does not end it: back_out must be true only once for a question")
        for key in ("r", "enter", "r", "enter", "n"):
            self._send(key, wait=1000)

    def close(self) -> None:
        self._session.end(LEFT)
