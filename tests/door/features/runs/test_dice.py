import pytest

from tests.door.setups import seed_rolling
from tests.measure.players import play_dice


@pytest.fixture
def nine(board):
    """A caller who has rolled a 9, and will roll a 2 next."""
    return board.playing("dice", seed=seed_rolling(9, 2)).type(" ")


def test_a_whole_game_lands_on_the_bulletin(board):
    recorder = play_dice("whole")
    caller = board.playing("dice", seed="whole").play_record(recorder.record())
    assert f"scores {recorder.game.scorecard[-1]} points" in caller.text
    assert "Game over" in caller.type("\r").text
    assert [(s.player, s.score) for s in board.scores()] == [("Tester", recorder.game.score)]
    assert str(recorder.game.score).encode() in board.bulletin()
    assert "Your record" in caller.type("\r").text


@pytest.mark.parametrize("key", [" ", "\r"])
def test_the_roll_is_shown_exactly_while_it_waits_for_an_answer(board, key):
    caller = board.playing("dice", seed=seed_rolling(9))
    assert caller.emulator.number_after("Roll") is None
    assert caller.type(key).emulator.number_after("Roll") == 9
    assert caller.type("45\r").emulator.number_after("Roll") is None
    assert caller.emulator.number_after("Score") == 90


def test_digits_select_and_unselect_and_backspace_clears(nine):
    assert "1+3 = 4" in nine.type("13").text
    assert "3 = 3" in nine.type("1").text
    assert "9 to go" in nine.type("\b").text


def test_a_selection_that_passes_the_roll_is_refused_with_the_reason(nine):
    assert "That would make 13, more than the 9 you rolled." in nine.type("67").text
    assert "6 = 6" in nine.text


def test_enter_takes_only_an_exact_selection(nine):
    assert "exactly 9" in nine.type("4\r").text
    assert nine.game.score == 0


def test_a_taken_number_cannot_be_picked(nine):
    assert "The 2 is already taken." in nine.type("27\r 2").text


@pytest.mark.parametrize("key", ["e", "\r"])
def test_with_no_set_left_e_or_enter_ends_the_round(nine, key):
    assert "Roll 2" in nine.type("27\r  ").text
    assert "This round scores 90 points" in nine.type(key).text
    assert "Round 2 of 5" in nine.type("\r").text


@pytest.mark.parametrize(("answer", "ended"), [("\r", False), ("n", False), ("y", True)])
def test_ending_a_round_early_asks_first(nine, answer, ended):
    assert "End the round anyway?" in nine.type("e").text
    assert ("This round scores" in nine.type(answer).text) == ended


def test_quit_asks_first_and_the_points_count(board, nine):
    assert "Quit this game?" in nine.type("9\rq").text
    assert "Press Space" in nine.type("\r").text
    assert "Game over" in nine.type("qy").text
    assert [s.score for s in board.scores()] == [90]


def test_help_comes_back_to_the_same_roll(nine):
    assert "Roll and take" in nine.type("?").text
    assert "Roll 9" in nine.type("\r\r").text


def test_the_dice_tumble_and_then_rest_without_delaying_a_key(nine):
    faces = {tuple(line[:36] for line in nine.wait(90).lines[10:18]) for _ in range(5)}
    assert len(faces) > 2
    assert nine.sent_for("") == b""
    assert nine.type("9\r 2\r").game.score == 110  # all within one tumble


def test_a_cleared_board_is_celebrated(board):
    caller = board.playing("dice", seed="pictures 19")
    caller.play_record(play_dice("pictures 19", best=False).record(), lambda: not caller.game.board)
    assert "You cleared the board! That scores 1450 points." in caller.text
    before = len(caller.frames)
    assert len(caller.wait(2500).frames) > before + 5


def test_only_practice_gives_hints_and_it_is_unranked(board):
    seed = seed_rolling(12)
    assert "Best:" not in board.playing("dice", "Ranked", seed=seed).type(" h").text
    assert "Best:" not in board.call("Daily", game="dice", daily=True).type("\r h").text
    caller = board.at_menu(seed=seed).type("p\r h")
    assert "Best: take 3 + 9. Expect 430.2 points" in caller.text
    assert "Practice is not ranked." in caller.type("qy").text
    assert board.scores() == []


def test_the_review_names_the_choice_that_cost_points(board):
    caller = board.playing("dice", seed=seed_rolling(12)).type(" 48\rqyr")
    assert "4 + 8           3 + 9" in caller.text
    assert "18.1" in caller.text  # 430.21 - 412.12
    assert "Game over" in caller.type("\r").text


def test_the_game_flag_skips_the_menu_and_leaving_the_game_leaves_the_door(board):
    caller = board.call(game="dice").type("\r")
    assert "Round 1 of 5" in caller.text
    assert caller.type("qy\r").wait(2000).ending.logged == "left"
    assert b"Your record" not in caller.received
