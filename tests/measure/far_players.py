"""Simulated players of the daily who call from afar, through the real driver and session.

Each knows the game only as it stood in the last frame to have reached them, and knows where they
have steered the catcher.
"""

from collections import deque
from contextlib import closing
from copy import deepcopy
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from door.features.runs.run import GameRun, first_snapshot
from games.catalogue import RAMPCUBE
from games.protocol import DAILY_START, Mode
from games.rampcube.grid import Grid
from games.rampcube.playfield import DROP, HURRY, LEFT, RIGHT
from games.record import Recorder
from tests.door.calls import Board, keys_for
from tests.door.far_caller import FarCaller
from tests.measure.players import PLAYERS, arrows, place_for


class Picture(NamedTuple):
    landings: int
    early_drops: int
    lane: int  # Of the lowest tile.
    held_colour: int | None
    grid: Grid | None  # Only while a tile is held.


class FarPlayer(FarCaller):
    """One who `types_ahead` goes for the next tile straight after a drop, without looking."""

    def __init__(self, board, skill, seed, round_trip, jitter, *, types_ahead):
        self.recorder = Recorder(RAMPCUBE, seed, DAILY_START)
        self._skill, self._types_ahead = skill, types_ahead
        self._column = self.recorder.game.field.column
        self._last_sent, self._early_drops = None, 0
        self._keys, self._next_key, self._hands_free_at = deque(), None, 0.0
        super().__init__(board, round_trip, jitter, seed=seed, make_flow=self._daily)

    async def _daily(self, call):
        """It is played as a race, which needs no store."""
        snapshot = first_snapshot(call, self.recorder, daily=False)
        await GameRun(call, self.recorder, snapshot, unranked=Mode.RACE).play()

    def play(self) -> int:
        self.wait(2000).put("\r").wait(2000)
        while self.recorder.game.running:
            assert not self.recorder.stopped_by, "the game paused"
            self.wait(2000)
        self.exit()
        self.board.callers.remove(self)
        return self.recorder.game.score

    def send(self, data):
        field = self.recorder.game.field
        situation = field.landings, field.held is not None
        if not self.recorder.game.running or situation == self._last_sent:
            self.down.carry(self.show, data)
            return
        self._last_sent = situation
        held = (field.held.colour, deepcopy(field.grid)) if field.held else (None, None)
        picture = Picture(field.landings, field.early_drops, field.ramp[0][1].lane, *held)
        self.down.carry(self._see, data, picture)

    def _see(self, data, picture):
        self.show(data)
        was_dropped, self._early_drops = (
            picture.early_drops > self._early_drops,
            picture.early_drops,
        )
        if self._types_ahead and was_dropped and not picture.grid:
            return
        self._keys = deque(self._plan(picture))
        if self._next_key:
            self._next_key.cancel()
        ready_at = max(self._hands_free_at, self.loop.time() + self._skill.reaction_ms / 1000)
        self._next_key = self.loop.call_at(ready_at, self._press)

    def _plan(self, picture):
        if not picture.grid:
            return [*arrows(self._column, picture.lane), HURRY]
        # A slip goes with the tile and not with the time, so that each line has the same luck.
        luck = self.recorder.seed, picture.landings
        goal = place_for(self._skill, luck, picture.grid, self._column, picture.held_colour)
        ahead = [*arrows(goal, picture.lane), HURRY] if self._types_ahead else []
        return [*arrows(self._column, goal), DROP, *ahead]

    def _press(self):
        move = self._keys.popleft()
        self._column += {LEFT: -1, RIGHT: 1}.get(move, 0)
        self.put(keys_for(move))
        self._hands_free_at = self.loop.time() + ceil(1000 / self._skill.keys_a_second) / 1000
        if self._keys:
            self._next_key = self.loop.call_at(self._hands_free_at, self._press)


def dailies(name, types_ahead, seeds, round_trip, jitter, claimed_ms=0) -> list[int]:
    scores = []
    with TemporaryDirectory() as folder, closing(Board(Path(folder))) as board:
        for seed in seeds:
            player = FarPlayer(
                board, PLAYERS[name], seed, round_trip, jitter, types_ahead=types_ahead
            )
            player.claimed_ms = claimed_ms
            scores.append(player.play())
    return scores
