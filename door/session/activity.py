"""What one caller is doing."""

from collections.abc import Callable

from games.protocol import Mode
from games.record import Recorder


class LiveGame:
    def __init__(self, number: int, recorder: Recorder, mode: Mode, day: str) -> None:
        self.number, self.recorder, self.mode, self.day = number, recorder, mode, day
        self.result_is_shown = False


class Activity:
    wake: Callable[[], None]  # Redraws the call. The driver sets it.

    def __init__(self) -> None:
        self.game: LiveGame | None = None
        self.watching = ""  # The name of the player whom the caller is watching.
        self.watchers = 0
        self._latest: LiveGame | None = None

    def begin_game(self, recorder: Recorder, mode: Mode, day: str) -> None:
        number = self._latest.number + 1 if self._latest else 1
        self.game = self._latest = LiveGame(number, recorder, mode, day)

    def leave_game(self) -> None:
        self.game, self.watchers = None, 0

    def show_result(self, recorder: Recorder) -> None:
        """The game's last move has been stored, so its watchers may see it too."""
        if self._latest and self._latest.recorder is recorder:
            self._latest.result_is_shown = True
