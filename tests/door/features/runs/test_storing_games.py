"""When a game in play is stored, and what its caller sees while the store is in trouble."""

from unittest.mock import patch

import pytest

from games.record import Record
from tests.door.setups import end_level, seed_rolling


def test_no_turn_waits_for_a_store_that_is_known_to_be_failing(board):
    caller = board.playing("dice", seed=seed_rolling(9, 7))
    board.lock_store()
    assert "cannot be written just now" in caller.type(" ").wait(1600).text
    # On the test's clock a locked store answers at once. Here it is slow, as a real one would be.
    with patch.object(caller.runtime, "submit"):
        assert "Roll 7" in caller.type("9\r ").text


def test_a_finished_game_has_all_its_moves_in_its_record(board):
    board.playing("dice", seed=seed_rolling(9)).type(" 9\rqy")
    assert Record.from_text(board.record()).moves == "0:r 0:t9 0:q "


def test_hanging_up_stores_the_whole_game_even_if_the_store_has_lost_it(board):
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\r")
    board.sql("DELETE FROM games")
    caller.hang_up()
    assert "round 1 with 90 points" in board.at_menu().text


@pytest.mark.parametrize("key", ["?", "c"], ids=["help", "scores"])
def test_leaving_a_game_for_another_screen_stores_it(board, key):
    board.playing("rampcube").wait(1000).type(key).wait(1000)
    assert Record.from_text(board.record()).clock == 1000


def test_a_save_that_is_held_up_says_so_and_is_stored_later(board):
    caller = end_level(board.playing("rampcube"), cubes=20).type("\r")
    board.lock_store()
    assert "Not saved yet" in caller.type("s").wait(3100).text
    board.unlock_store()
    assert "level 2 with 1300 points" in caller.wait(1100).type("qy\r\rr\r").text
