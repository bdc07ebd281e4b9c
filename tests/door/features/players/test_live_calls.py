"""What a call in progress makes of the sysop's changes to its player."""

import pytest

from door.cli.main import main
from tests.door.setups import seed_rolling


def sysop(board, *words):
    assert main([*words, "--data", str(board.data.path)]) == 0


def signed_up(board, handle):
    return board.call(None, seed=seed_rolling(9)).type(f"\r{handle}\rsecret\rsecret\r")


def results(board):
    return [(score.player, score.score) for score in board.scores()]


@pytest.mark.parametrize("stranger", [False, True], ids=["freed", "taken by a stranger"])
def test_a_renamed_player_keeps_their_score_whoever_has_their_old_handle(board, stranger):
    caller = signed_up(board, "Dee")
    sysop(board, "rename", "Dee", "Dora")
    if stranger:
        signed_up(board, "Dee")
    assert "Game over" in caller.type("sd\r 9\rqy").text
    assert results(board) == [("Dora", 90)]
    assert board.sql("SELECT name FROM players WHERE options LIKE '%true%'") == [("Dora",)]


def test_a_call_follows_its_player_through_two_merges(board):
    caller = signed_up(board, "Dee")
    board.at_menu("Second"), board.at_menu("Third")
    sysop(board, "merge", "Dee", "Second", "-y")
    sysop(board, "merge", "Second", "Third", "-y")
    assert "Game over" in caller.type("d\r 9\rqy").text
    assert results(board) == [("Third", 90)]


@pytest.mark.parametrize("before", ["", "d\r "], ids=["at the menu", "in a game"])
def test_a_deleted_player_is_told_so_and_does_not_come_back(board, before):
    caller = board.at_menu(seed=seed_rolling(9)).type(before)
    sysop(board, "delete-player", "Tester", "-y")
    assert "The sysop has deleted your player" in caller.type("9\r" if before else "d\r").text
    assert "waiting for you" not in caller.text and board.sql("SELECT * FROM players") == []


def test_a_banned_player_is_told_so_at_their_next_game(board):
    caller = board.at_menu()
    sysop(board, "ban", "Tester", "-y")
    assert "closed this door" in caller.type("d\r").text and caller.ending.logged == "banned"


def test_a_game_that_the_store_has_lost_is_sent_again_whole(board):
    caller = board.playing("dice", seed=seed_rolling(9, 7)).type(" ")
    board.sql("DELETE FROM games")
    caller.type("9\r ")
    assert board.record(2).endswith("\n0:r 0:t9 0:r ")


@pytest.mark.parametrize(
    "stored",
    ['{"marks": true, "joystick": 1}', '{"marks": true, "encoding": "koi8-r", "sound": "loud"}'],
)
def test_options_that_this_release_does_not_know_are_ignored_and_kept(board, stored):
    board.at_menu()
    board.sql("UPDATE players SET options = json_set(?, '$.later', 7)", stored)
    caller = board.at_menu().type("oe")
    assert caller.call.terminal.options == (False, True, False, "cp437", True, False)
    assert board.sql("SELECT json_extract(options, '$.later') FROM players") == [(7,)]
