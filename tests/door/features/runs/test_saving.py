"""No single key destroys a save."""

import json

import pytest

from tests.door.setups import end_level

ESC = "\x1b"
LEVEL_12 = {"level": 12, "total": 20_000, "rounds": 3}


@pytest.fixture
def caller(board):
    """At the menu, with a save at level 12."""
    made = board.at_menu()
    board.sql("INSERT INTO saves SELECT id, 'rampcube', ?, '' FROM players", json.dumps(LEVEL_12))
    return made


def saved_levels(board):
    return [json.loads(row[2])["level"] for row in board.sql("SELECT * FROM saves")]


@pytest.mark.parametrize(
    ("answer", "level"), [("y", 2), ("n", 12), ("\r", 12), ("q", 12), (ESC, 12)]
)
def test_saving_over_another_games_save_asks_first(board, caller, answer, level):
    end_level(caller.type("r\rd"), cubes=20).type("\rs")
    assert "already have a saved game, at level 12" in caller.text
    assert "Get ready for level 2" in caller.type(answer).wait(500).text
    assert saved_levels(board) == [level]


def test_a_game_saves_over_its_own_earlier_save_without_asking(board):
    caller = end_level(board.playing("rampcube"), cubes=20).type("\rs\r")
    assert "Game saved." in end_level(caller, cubes=20).type("\rs").text
    assert saved_levels(board) == [3]


@pytest.mark.parametrize("answer", ["n", "\r", "e", "q", ESC])
def test_erasing_needs_a_yes(board, caller, answer):
    assert "Erase it?" in caller.type("r\re").text
    caller.type(answer).wait(500)
    assert saved_levels(board) == [12]


@pytest.mark.parametrize("key", ["q", ESC])
def test_backing_out_of_the_offer_begins_no_game(board, caller, key):
    assert "High scores" in caller.type("r\r" + key).wait(500).text
    assert board.sql("SELECT * FROM games") == [] and saved_levels(board) == [12]
