from tests.door.calls import LEFT, RIGHT
from tests.door.setups import post_score, score_a_point


def having_reached(board, level, daily=False):
    post_score(board, "Tester", "rampcube", 5000)
    board.sql("UPDATE games SET reach = ?, daily = ?", level, daily)
    return board.at_menu().type("pr")


def test_rampcube_starts_from_any_level_that_the_player_has_reached(board):
    caller = having_reached(board, 4)
    assert "Start at level 2 of 4." in caller.type(RIGHT).text
    assert "Start at level 4 of 4." in caller.type(LEFT * 2).text
    game = caller.type("\r").game
    assert (game.level, game.score) == (4, 0) and "Practice" in caller.text


def test_the_dailys_level_does_not_count_as_reached(board):
    assert having_reached(board, 6, daily=True).type(LEFT + "\r").game.level == 1


def test_practice_stores_nothing_and_cannot_be_saved(board):
    caller = having_reached(board, 4).type(RIGHT + "\rs")
    assert "Sound is on." in caller.text
    assert "Practice is not ranked." in score_a_point(caller.type("\r")).type("qy").text
    assert caller.type("a").game.level == 2
    caller.hang_up()
    assert len(board.sql("SELECT * FROM games")) == 1 and board.sql("SELECT * FROM saves") == []


def test_practice_can_be_paused_without_warnings(board):
    caller = board.at_menu(None).type("pr\r")
    for _ in range(7):
        assert "relaxed" not in caller.type("p").text and "Paused" in caller.text
        caller.type("p")
