"""A finished game that runs beside one in play, so that their scores can be compared.

The ghost is played back only as far as the player has got, so it shows nothing of what is to come.
"""

import logging
from collections.abc import Iterator

from games.protocol import Comparison, Game, Milestone
from games.record import DamagedRecord, Playback, Record

log = logging.getLogger("rampdoor")

# Between its moves, a real-time game is looked at this often, which is often enough for each tile.
_LOOK_EVERY_MS = 25


class Ghost:
    def __init__(self, name: str, final_score: int, record: Record) -> None:
        """Raise DamagedRecord or UnknownRules if the record cannot even be begun."""
        self.name, self.final_score = name, final_score
        self._milestones = _milestones(Playback(record))
        self._ahead = next(self._milestones, None)
        self._score = self._ahead.score if self._ahead else 0
        self._place: tuple[int, ...] | None = None
        self._comparison: Comparison | None = None

    def compare(self, game: Game) -> Comparison | None:
        """How the two stood at the player's latest milestone."""
        if game.over:
            return Comparison(self.name, self.final_score, game.score - self.final_score, "in all")
        milestone = game.milestone
        if milestone and milestone.place != self._place:
            self._place = milestone.place
            self._catch_up(milestone.place)
            lead = milestone.score - self._score
            self._comparison = Comparison(self.name, self._score, lead, milestone.words)
        return self._comparison

    def _catch_up(self, place: tuple[int, ...]) -> None:
        while self._ahead and self._ahead.place <= place:
            self._score, self._ahead = self._ahead.score, next(self._milestones, None)
        if self._ahead is None:
            self._score = self.final_score


def _milestones(playback: Playback) -> Iterator[Milestone]:
    """A record that is damaged part of the way through, or crashes its rules, simply ends there."""
    game, place = playback.recorder.game, None
    try:
        while True:
            milestone = game.milestone
            if milestone and milestone.place != place:
                place = milestone.place
                yield milestone
            if playback.done:
                return
            if game.running and game.now + _LOOK_EVERY_MS < playback.next_at:
                game.advance(game.now + _LOOK_EVERY_MS)
            else:
                playback.step()
    except DamagedRecord as error:
        log.warning("A ghost ends early, as %s", error)
    except Exception:
        log.exception("A ghost of %s crashed", playback.recorder.spec.name)
