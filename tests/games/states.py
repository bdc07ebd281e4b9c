"""Every state that the two games can draw, for tests and for pictures."""

from ansi_art.canvas import WIDE
from ansi_art.gallery import Gallery
from games.catalogue import DICE, RAMPCUBE, game_pictures
from games.dice.rules import DiceGame
from games.protocol import Comparison, DrawOptions, Mode
from games.rampcube.rules import RampcubeGame
from games.record import Playback
from tests.games.positions import finish_level, started, wait_out_bonus_round
from tests.measure.players import PLAYERS, play_dice, play_rampcube

GALLERY = Gallery(None, game_pictures())
LONGEST_NAME = "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwz"
LATER = 60_000  # Every animation is over by then.


def options_for(size=WIDE, **flags):
    options = DrawOptions(GALLERY)
    options.size = size
    vars(options).update(flags)
    return options


def press(ui, keys):
    for key in keys:
        ui.remark = ""
        if move := ui.interpret("enter" if key == "\r" else key):
            ui.game.play(move)
        ui.update(0)
    return ui


def rolled(options, board, dice, mode=Mode.ORDINARY):
    game = DiceGame("states", {})
    game.scorecard, game.round = [1450, 1450, 1450, 440], 5
    game.play("r")
    game.board, game.dice = frozenset(board), dice
    return DICE.make_ui(game, options, mode)


def dice_states(options):
    ui = DICE.make_ui(DiceGame("states", {}), options)
    yield "blank", ui.draw(0)
    yield "tumbling", press(ui, " ").draw(100)
    yield "asking", press(ui, "e").draw(LATER)
    yield "round-over", press(ui, "y").draw(LATER)
    ui = rolled(options, (1, 2, 3, 6, 7, 8, 9), (6, 6), Mode.PRACTICE)
    yield "exact", press(ui, "1236").draw(LATER)
    yield "too-much", press(ui, "9").draw(LATER)
    ui.remark = ui.hint()
    yield "hint", ui.draw(LATER)
    ui = rolled(options, (4, 5, 9), (6, 6), Mode.DAILY)
    ui.ghost = Comparison(LONGEST_NAME, 5800, -1010, "after round 4")
    yield "stuck", ui.draw(LATER)
    ui = rolled(options, (9,), (4, 5), Mode.REPLAY)
    ui.remark = f"Watching {LONGEST_NAME}"
    yield "watched", ui.draw(LATER)
    yield "cleared", press(ui, "9\r").draw(LATER)
    for name, best in (("coach", False), ("faultless", True)):
        yield name, DICE.review_class(play_dice("states", best).record(), options).draw()


def _in_mid_level(options):
    record = play_rampcube(PLAYERS["casual"], "states", {"level": 6}, levels=1).record()
    playback = Playback(record)
    game = playback.recorder.game
    while not (game.field.landings > 50 and game.field.held):
        playback.step()
    return RAMPCUBE.make_ui(game, options, Mode.DAILY)


def rampcube_states(options):
    ui = RAMPCUBE.make_ui(started(), options)
    ui.game.advance(3200)
    yield "start", ui.draw(0)
    ui = _in_mid_level(options)
    yield "holding", ui.draw(0)
    ui.tag, ui.ghost = "No pauses left", Comparison(LONGEST_NAME, 1200, -350, "at tile 50")
    yield "ghost", press(ui, " 1").draw(0)
    yield "hidden", ui.draw_hidden(0)
    ui = RAMPCUBE.make_ui(RampcubeGame("states", {"level": 6}), options, can_save=True)
    ui.remark = "Not saved yet: still trying."
    yield "ready", ui.draw(0)
    game = started(999, total=99_000_000)
    ui = RAMPCUBE.make_ui(game, options, Mode.REPLAY)
    ui.remark = f"Watching {LONGEST_NAME}"
    yield "largest", ui.draw(0)
    finish_level(game, cubes=1234, early_drops=4321)
    yield "full", press(ui, "x").draw(0)
    yield "tally", ui.draw(LATER)
    yield "bonus", press(ui, "\r").draw(LATER)
    wait_out_bonus_round(game, cubes=120)
    yield "bonus-over", press(ui, "x").draw(LATER)
    game = started(2, total=2900)
    finish_level(game, cubes=4)
    ui = press(RAMPCUBE.make_ui(game, options), "\r\r")
    game.advance(game.now + 18_000)
    yield "bonus-play", ui.draw(0)
    game = started(6, daily=1)
    finish_level(game, cubes=19)
    yield "daily-over", RAMPCUBE.make_ui(game, options, Mode.DAILY).draw(LATER)
    game = started()
    finish_level(game, cubes=2)
    ui = press(RAMPCUBE.make_ui(game, options), "\r")
    yield "last-chance", ui.draw(LATER)
    yield "verdict", press(ui, "1").draw(LATER)


def states(options):
    return {
        f"{game}-{name}": canvas
        for game, each in (("dice", dice_states), ("rampcube", rampcube_states))
        for name, canvas in each(options)
    }
