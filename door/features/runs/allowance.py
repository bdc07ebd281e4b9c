"""Gives a distant player back the time that their line takes. The game never knows.

After something that the player must see, the game's clock runs at half speed until it has lost
one round trip. Standing still would do as much, but would look like a stutter.
"""

from math import ceil

from door.terminal.prober import Prober
from games.protocol import Sight

MAX_ALLOWANCE_MS = 300
_QUICKEST_REACTION_MS = 150  # Nobody answers what they see sooner than this.
# The clock stands still while an answer is late. That time is rationed, or holding the answers
# back would be a pause that hides nothing and never counts.
_MAX_PATIENCE_MS, _PLAY_PER_PATIENCE = 1500, 20
_WAITING_TICK_MS = 100


class Allowance:
    """`now` is always milliseconds since the call began."""

    def __init__(self, prober: Prober) -> None:
        self._prober = prober
        self.start_afresh()

    def start_afresh(self) -> None:
        self._owed = 0.0  # To the player. If negative, the clock runs fast to take it back.
        self._given = 0.0  # Since the last sight.
        self._fraction = 0.0
        self._typing_ahead_until = 0
        self._patience: float = _MAX_PATIENCE_MS

    def note_sight(self, sight: Sight, now: int) -> None:
        self._prober.hurry()
        allowance = min(self._prober.round_trip, MAX_ALLOWANCE_MS)
        self._owed, self._given = allowance, 0
        is_foreseen = sight is Sight.FORESEEN
        self._typing_ahead_until = now + allowance + _QUICKEST_REACTION_MS if is_foreseen else 0

    def note_move(self, now: int) -> None:
        """A player who moves on without waiting to see has lost nothing, so is owed nothing."""
        if now < self._typing_ahead_until:
            self._owed, self._typing_ahead_until = -self._given, 0

    def game_time(self, passed: int, now: int) -> int:
        """How much of the time that has just passed is the game's."""
        lateness = self._prober.lateness(now)
        if not (lateness or self._owed) and self._patience == _MAX_PATIENCE_MS:
            return passed  # As on nearly every frame of a quick line.
        waited = min(passed, lateness, int(self._patience))
        passed -= waited
        regained = passed / _PLAY_PER_PATIENCE
        self._patience = min(self._patience - waited + regained, _MAX_PATIENCE_MS)
        given = max(-passed / 2, min(self._owed, passed / 2))
        self._owed -= given
        self._given += given
        whole, self._fraction = divmod(passed - given + self._fraction, 1)
        return int(whole)

    def real_time(self, game_time: int, now: int) -> int:
        """How long this much game time will take."""
        if self._patience >= _WAITING_TICK_MS and self._prober.lateness(now):
            return _WAITING_TICK_MS
        if not self._owed:
            return game_time
        return ceil(game_time + max(-game_time / 3, min(self._owed, game_time)))
