"""Simulated players. They make ordinary moves, so each game they play has a valid record.

A Rampcube player reads only what the screen shows: the grid, the lane of the lowest tile on the
ramp and the colour on the catcher. It never reads the colour of a tile that is still on the ramp.
"""

from collections import deque
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from games.catalogue import DICE, RAMPCUBE
from games.chance import draw
from games.dice import rules as dice
from games.dice.solver import ranked_sets
from games.protocol import NEXT, QUIT
from games.rampcube.grid import COLUMNS, GREY, ROWS
from games.rampcube.playfield import DROP, HURRY, LEFT, RIGHT
from games.rampcube.rules import PICKS, Phase
from games.record import Recorder


class Skill(NamedTuple):
    reaction_ms: int  # from each catch or landing to the first key
    keys_a_second: int  # 0 for a player who never touches the catcher
    misplaced_percent: int  # caught tiles that are steered to a random column
    hurries: bool = False
    ignored_percent: int = 0  # tiles that it makes no move to catch


PLAYERS: dict[str, Skill] = {
    "idle": Skill(0, 0, 0),
    "novice": Skill(600, 5, 20),
    "casual": Skill(400, 7, 10),
    "expert": Skill(200, 15, 2),
    "perfect": Skill(0, 30, 0),
}

# By how many of a 2 by 2 square's other three places are filled already.
_WORTH_OF_JOINING = (0, 10, 30, 1000)
_COST_OF_SPOILING = (0, 6, 20, 60)


class LevelResult(NamedTuple):
    level: int
    milliseconds: int
    cubes: int
    met_target: bool


def play_rampcube(skill, seed, start=None, levels=None) -> Recorder:
    """Play until the game is over, or quit at the tally once `levels` levels have been played."""
    recorder = Recorder(RAMPCUBE, seed, start or {})
    for played, _ in enumerate(play_levels(recorder, skill), 1):
        if played == levels and not recorder.game.over:
            recorder.play(QUIT)
    return recorder


def play_levels(recorder, skill) -> Iterator[LevelResult]:
    """Play a Rampcube match to its end, stopping at the end of each level to report on it."""
    game = recorder.game
    while not game.over:
        if game.running:
            began = game.now
            play_field(recorder, skill)
            if not game.in_bonus_round:
                met_target = game.points >= game.target
                yield LevelResult(game.level, game.now - began, game.cubes, met_target)
        elif game.phase is Phase.LAST_CHANCE:
            recorder.play(PICKS[draw(recorder.seed, "player's pick", game.level, len(PICKS))])
        else:
            recorder.play(NEXT)


def play_field(recorder, skill) -> None:
    """Play the level or bonus round that is running to its end."""
    game, field = recorder.game, recorder.game.field
    seen, keys, next_key_at = None, deque(), game.now
    while game.running:
        situation = field.landings, field.held is not None
        if situation != seen and skill.keys_a_second:
            seen, keys = situation, _plan(recorder, skill)
            next_key_at = max(next_key_at, game.now + skill.reaction_ms)
        if keys and next_key_at <= game.now:
            recorder.play(keys.popleft())
            next_key_at = game.now + ceil(1000 / skill.keys_a_second)
        else:
            game.advance(min(field.due, next_key_at) if keys else field.due)


def _plan(recorder, skill):
    """The keys that take the catcher to the next tile, or put the held one where it belongs."""
    field = recorder.game.field
    if field.held is None:
        if draw(recorder.seed, "player ignores", field.landings, 100) < skill.ignored_percent:
            return deque()
        _, lowest = field.ramp[0]
        keys = deque(arrows(field.column, lowest.lane))
        if skill.hurries:
            keys.append(HURRY)
        return keys
    luck = recorder.seed, field.now
    goal = place_for(skill, luck, field.grid, field.column, field.held.colour)
    return deque([*arrows(field.column, goal), DROP])


def place_for(skill, luck, grid, catcher, colour):
    """The column for a held tile. `luck` is a seed and an index, which decide any slip."""
    (seed, index), columns = luck, grid.open_columns()
    if draw(seed, "player slips", index, 100) < skill.misplaced_percent:
        return columns[draw(seed, "player's slip", index, len(columns))]
    columns.sort(key=lambda column: abs(column - catcher))
    return max(columns, key=lambda column: _merit(grid, column, colour))


def arrows(column, goal):
    return [RIGHT if goal > column else LEFT] * abs(goal - column)


def _merit(grid, column, colour):
    """Finish a Cube, or else add to one, spoil no other colour's and keep low."""
    row = len(grid.columns[column])
    gain = loss = 0
    for beside in (column - 1, column + 1):
        for bottom in (row - 1, row):
            if 0 <= beside < COLUMNS and 0 <= bottom < ROWS - 1:
                tiles = grid.columns[column][bottom:] + grid.columns[beside][bottom : bottom + 2]
                colours = set(tiles) - {GREY}
                if colours <= {colour}:
                    gain = max(gain, _WORTH_OF_JOINING[len(tiles)])
                elif len(colours) == 1 and None not in colours:
                    loss = max(loss, _COST_OF_SPOILING[len(tiles)])
    return gain - loss - row


def play_dice(seed, best=True) -> Recorder:
    """Play five rounds, always taking the best set or, if not `best`, a random one that fits."""
    recorder = Recorder(DICE, seed, {})
    game = recorder.game
    while not game.over:
        if game.phase is dice.Phase.ROLLING:
            recorder.play(dice.ROLL)
        elif game.phase is dice.Phase.ROUND_OVER:
            recorder.play(NEXT)
        elif game.stuck:
            recorder.play(dice.END_ROUND)
        else:
            ranked = ranked_sets(game.board, game.roll)
            rank = 0 if best else draw(seed, "player's set", recorder.move_count, len(ranked))
            recorder.play(dice.take(ranked[rank][0]))
    return recorder
