"""One level in real time: the ramp, the catcher and the grid."""

from collections import deque

from games.rampcube.deal import Deal, Tile
from games.rampcube.grid import COLOURS, COLUMNS, Grid, Landing

LEFT, RIGHT, DROP, HURRY, GLIDE = "<", ">", "d", "h", "g"
GLIDES = {f"{GLIDE}{column}": column for column in range(COLUMNS)}
PLAY_MOVES = frozenset({LEFT, RIGHT, DROP, HURRY, *GLIDES})

HOLD_MS = 2000
CATCHER_STEP_MS = 34  # This is the shortest whole step within 30 columns a second.
MAX_WAITING_MOVES = 256
# The ramp moves on a beat, half a row each time, and all its tiles move together.
RAMP_BEATS = 15
BEATS_BETWEEN_TILES = 7


class Playfield:
    def __init__(self, deal: Deal, now: int) -> None:
        self.deal = deal
        self.now = now
        self.grid = Grid(deal.greys)
        self.squares = dict(deal.squares)  # These are the ones that have not paid yet.
        self.column = COLUMNS // 2 - 1
        self.held: Tile | None = None
        self.full = False

        self.early_drops = 0
        self.cubes = [0 for _ in COLOURS]
        self.landings = 0
        self.last_landing: Landing | None = None
        self.landed_at = now

        self.beat = 0
        # Each tile stands with the beat on which it entered. The lowest tile comes first.
        self.ramp: deque[tuple[int, Tile]] = deque()
        self.gap = deal.opening_gap
        # This is the time of the next beat or, while a tile is held, the time when it drops.
        self.ramp_due = now
        self._waiting_moves: deque[str] = deque()
        self._catcher_ready = now
        self._feed_ramp()
        self._schedule_beat()

    @property
    def due(self) -> int:
        """When something next happens by itself."""
        return min(self.ramp_due, self._catcher_ready) if self._waiting_moves else self.ramp_due

    def advance(self, until: int) -> None:
        while not self.full and (due := self.due) <= until:
            self.now = due
            if self._waiting_moves and self._catcher_ready == due:
                self._make_waiting_moves()
            elif self.held:
                self._release(self.held)
            else:
                self._move_ramp()
        if not self.full:
            self.now = until

    def would_ignore(self, move: str) -> bool:
        """Whether this move would do nothing, such as a step into the wall."""
        if move == DROP:
            # While the catcher is on its way, it may catch a tile or reach a column with room.
            return not self._waiting_moves and not (self.held and self.grid.has_room(self.column))
        if move in GLIDES and self._waiting_moves:
            return self._waiting_moves[-1] == move
        if len(self._waiting_moves) == MAX_WAITING_MOVES:
            return True
        if move == HURRY:
            return not self._will_wait_under_lowest_tile()
        destination = self.column
        for waiting in self._waiting_moves:
            destination = _column_after(waiting, destination)
        return _column_after(move, destination) == destination

    def _will_wait_under_lowest_tile(self) -> bool:
        """Whether the moves that are waiting leave the catcher empty under the lowest tile."""
        column, holding, lanes = self.after_waiting_moves()
        return not holding and lanes[:1] == [column]

    def after_waiting_moves(self) -> tuple[int, bool, list[int]]:
        """The catcher's column, whether it will hold a tile, and the lanes of the ramp's tiles."""
        column, holding = self.column, self.held is not None
        lanes = [tile.lane for _, tile in self.ramp]
        for move in self._waiting_moves:
            column = _column_after(move, column)
            if move == DROP and self.grid.has_room(column):
                holding = False
            elif move == HURRY and not holding and lanes[:1] == [column]:
                holding, lanes = True, lanes[1:]
        return column, holding, lanes

    def play(self, move: str) -> None:
        """Moves wait their turn, so a burst of keys does what the same keys would do slowly."""
        if move in GLIDES:
            while self._waiting_moves and self._waiting_moves[-1] not in (DROP, HURRY):
                self._waiting_moves.pop()  # A glide overrides any steering that is still waiting.
        if len(self._waiting_moves) < MAX_WAITING_MOVES:
            self._waiting_moves.append(move)
        self._make_waiting_moves()

    def _make_waiting_moves(self) -> None:
        while self._waiting_moves and not self.full:
            move = self._waiting_moves[0]
            if move == DROP:
                if self.held and self.grid.has_room(self.column):
                    self.early_drops += 1
                    self._release(self.held)
            elif move == HURRY:
                while not self.held and self.ramp[0][1].lane == self.column:
                    self._move_ramp()
            else:
                goal = _column_after(move, self.column)
                if goal != self.column:
                    if self.now < self._catcher_ready:
                        return
                    self.column += 1 if goal > self.column else -1
                    self._catcher_ready = self.now + CATCHER_STEP_MS
                    if self.column != goal:
                        return
            self._waiting_moves.popleft()

    def _move_ramp(self) -> None:
        self.beat += 1
        self._feed_ramp()
        self._schedule_beat()
        entered, tile = self.ramp[0]
        if self.beat - entered == RAMP_BEATS:
            self.ramp.popleft()
            if tile.lane == self.column:
                self.held = tile
                self.ramp_due = self.now + HOLD_MS
            else:
                self._land(tile.lane, tile.colour)

    def _feed_ramp(self) -> None:
        index, beats_since_tile = divmod(self.beat, BEATS_BETWEEN_TILES)
        if beats_since_tile == 0:
            self.ramp.append((self.beat, self.deal.tile(index, self.grid.open_columns())))
            if index:
                self.gap = self.deal.next_gap(self.gap, index)

    def _schedule_beat(self) -> None:
        # Share the gap's milliseconds among its beats so that none is lost to rounding.
        gap, beat = self.gap // 1000, self.beat % BEATS_BETWEEN_TILES
        length = gap * (beat + 1) // BEATS_BETWEEN_TILES - gap * beat // BEATS_BETWEEN_TILES
        self.ramp_due = self.now + max(1, length)

    def _release(self, tile: Tile) -> None:
        self.held = None
        self._schedule_beat()
        self._land(self.column, tile.colour)

    def _land(self, column: int, colour: int) -> None:
        landing = self.last_landing = self.grid.land(column, colour)
        self.landed_at = self.now
        self.landings += 1
        self.cubes[colour] += len(landing.cubes)
        for corner in landing.cubes:
            if self.squares.get(corner) == colour:
                del self.squares[corner]
        self.full = not (self.grid.has_room(landing.column) or self.grid.open_columns())


def _column_after(move: str, column: int) -> int:
    if move == LEFT:
        return max(0, column - 1)
    if move == RIGHT:
        return min(COLUMNS - 1, column + 1)
    return GLIDES.get(move, column)
