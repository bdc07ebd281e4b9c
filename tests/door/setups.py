"""Ways to bring a call to the position that a test is about."""

from itertools import count

from door.store import games
from games.dice.rules import DiceGame
from tests.games.positions import finish_level


def seed_rolling(*rolls):
    """A seed whose first round opens with these rolls."""
    for number in count():
        game, seen = DiceGame(f"seed {number}", {}), []
        for _ in rolls:
            game.play("r")
            seen.append(game.roll)
            game.phase = type(game.phase).ROLLING
        if tuple(seen) == rolls:
            return f"seed {number}"


def configure(board, **settings):
    board.data.settings = board.data.settings._replace(**settings)


def end_level(caller, cubes, early_drops=0, wait=1500):
    """Fill the grid with this many Cubes made, and wait for the tally to appear.

    The game's record no longer explains its score.
    """
    caller.game.field.landings += 5  # so that the grid is drawn afresh
    finish_level(caller.game, cubes, early_drops)
    caller.session.screen._after_change()
    return caller.type("").wait(wait)


def score_a_point(caller):
    """Catch the first tile of a game of Rampcube, and drop it."""
    lane = caller.game.field.ramp[0][1].lane
    return caller.type(str((lane + 1) % 10)).wait(5000).type(" ")


def post_score(board, name, game, score):
    caller = board.call(name).hang_up().call
    snapshot = games.Snapshot(
        f"t{next(board.serial)}",
        game,
        False,
        caller.clock.today,
        "",
        score,
        1,
        caller.clock.unix_time,
    )
    with board.data.store.transaction(write=True) as db:
        games.write(db, caller.player, caller.number, snapshot)


def pass_time(board, milliseconds, *, frozen=()):
    """Every process's clock moves on together."""
    for _ in range(milliseconds // 50):
        end = board.time + 0.05
        for caller in board.callers:
            if caller not in frozen:
                caller.wait(max(0, round((end - caller._began) * 1000) - caller.now))
        board.time = end
