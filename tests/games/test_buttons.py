"""What a game offers to a caller who taps, and what it gives them to share."""

from ansi_art.canvas import WIDE, Canvas, Size
from ansi_art.gallery import Gallery
from ansi_art.widgets import key_line
from games.catalogue import DICE, RAMPCUBE, game_pictures
from games.dice.rules import DiceGame
from games.protocol import Button, DrawOptions, GameUI, Mode
from tests.games.positions import finish_level, started


def ui_for(spec, game, mode=Mode.ORDINARY):
    return spec.make_ui(game, DrawOptions(Gallery(None, game_pictures())), mode, can_save=True)


def labels(ui):
    return [button.label for button in ui.buttons()]


def press(ui, key):
    if move := ui.interpret(key):
        ui.game.play(move)
    ui.update(0)


def test_buttons_default_to_the_line_of_keys_without_the_doors_own():
    class Plain(GameUI):
        def interpret(self, key):
            return None

        def draw(self, now):
            canvas = Canvas.blank(self.draw_options.size)
            canvas.add_region(0, 3, 5, 5, "x")
            key_line(canvas, "[Space] climb on  [1-9] pick  [B] bank it all  [Y] yes  [Q] quit")
            return canvas

    ui = Plain(DrawOptions(Gallery()), Mode.ORDINARY, can_save=False)
    for ui.draw_options.size in (WIDE, Size(39, 30)):
        assert ui.buttons() == [(" ", "Climb on", 0), ("b", "Bank it all", 0), ("y", "Yes", 1)]


def test_dice_buttons_follow_the_round():
    ui = ui_for(DICE, DiceGame("seed", {}), Mode.PRACTICE)
    assert labels(ui) == ["Roll", "Hint", "End round"]
    press(ui, " ")
    assert labels(ui) == ["Take", "Hint", "End round"]
    press(ui, "e")
    assert ui.buttons() == [Button("n", "Play on"), Button("y", "End round", destroys=True)]
    press(ui, "y")
    assert labels(ui) == ["Next round"]


def test_rampcube_buttons_stay_put_in_play_and_wait_for_the_tally():
    game = started(2)
    ui = ui_for(RAMPCUBE, game)
    for _ in range(100):
        game.advance(game.field.due)
        assert labels(ui) == ["Drop", "Hurry", "Left", "Right"]
    finish_level(game, cubes=20)
    ui.update(1000)
    assert labels(ui) == []
    ui.draw(3000)
    assert labels(ui) == ["Go on"]
    press(ui, "enter")
    assert labels(ui) == ["Start", "Save"]
    assert "Hurry" not in labels(ui_for(RAMPCUBE, started(version=1)))


def test_dice_squares_have_a_row_for_each_round():
    game = DiceGame("seed", {})
    game.scorecard = [1450, 440, 280, 80]
    assert (
        " ".join(ui_for(DICE, game).squares())
        == "🟨🟨🟨🟨🟨 🟩🟩🟩🟩⬛ 🟩🟩🟩⬛⬛ ⬛⬛⬛⬛⬛ ⬛⬛⬛⬛⬛"
    )


def test_rampcube_squares_depend_on_the_score_alone():
    for seed in ("one", "another"):
        game = started(6, seed, daily=1)
        finish_level(game, cubes=19, early_drops=30)
        assert ui_for(RAMPCUBE, game).squares() == ["🟨🟨🟨🟨🟨", "🟩🟩⬛⬛⬛"]
