"""Games that were loaded, or paused again and again, stand in a table of their own."""

import pytest

from door.cli.main import main
from door.session.endings import STOPPED
from games.record import STOPS_ALLOWED
from tests.door.calls import COUNT_MS
from tests.door.setups import end_level, score_a_point

# Each way of stopping the clock, and of going back to the game.
STOPS = {"pause": "pp", "help": "?q", "scores": "c\r", "the quit question": "qn"}


@pytest.fixture
def caller(board):
    return score_a_point(board.playing("rampcube"))


def stop_and_play_on(caller, times, keys="pp"):
    for _ in range(times):
        caller.type(keys).wait(COUNT_MS + 10)
    return caller


def ends_relaxed(caller):
    """Quit the game. `verify` must work out the same answer from its record."""
    board = caller.board
    caller.type("qy").hang_up()
    assert main(["verify", "--data", str(board.data.path)]) == 0
    (score,) = board.scores()
    return bool(score.relaxed)


@pytest.mark.parametrize("keys", STOPS.values(), ids=STOPS)
def test_five_stops_in_a_level_are_free(caller, keys):
    assert "Another pause makes it relaxed." in stop_and_play_on(caller, 4, keys).type(keys).text
    assert not ends_relaxed(caller)


@pytest.mark.parametrize("keys", STOPS.values(), ids=STOPS)
def test_the_sixth_stop_waits_with_a_warning_and_playing_on_makes_the_game_relaxed(caller, keys):
    stop_and_play_on(caller, STOPS_ALLOWED, keys).type("p" if keys == "pp" else keys)
    assert "If you play on, it is a relaxed" in caller.wait(5000).text
    assert "Relaxed" in caller.type("\r").wait(COUNT_MS).text
    assert ends_relaxed(caller)


def test_quitting_at_the_sixth_stop_keeps_the_game_ranked(caller):
    assert not ends_relaxed(stop_and_play_on(caller, STOPS_ALLOWED).type("p"))


def test_each_level_has_its_own_five_stops(board):
    caller = end_level(stop_and_play_on(board.playing("rampcube"), STOPS_ALLOWED), cubes=20)
    assert "Pause 1 of 5" in caller.wait(5000).type("\r\r").type("p").text


def test_hanging_up_counts_as_a_stop(board, caller):
    stop_and_play_on(caller, STOPS_ALLOWED).hang_up()
    again = board.at_menu().type("\r")
    assert "If you play on" in again.text
    assert ends_relaxed(again.type("\r"))


def test_the_idle_pause_is_free(caller):
    assert "Paused" in stop_and_play_on(caller, STOPS_ALLOWED).wait(21_000).text
    assert not ends_relaxed(caller.type("\r").wait(COUNT_MS))


def test_a_stop_by_the_server_is_free(board, caller):
    stop_and_play_on(caller, STOPS_ALLOWED)
    caller.loop.finish(caller.runtime.close(STOPPED, 0.35))
    assert not ends_relaxed(board.at_menu().type("\r\r").wait(COUNT_MS))


def test_verify_finds_a_relaxed_game_that_is_stored_as_ranked(board, caller, capsys):
    assert ends_relaxed(stop_and_play_on(caller, STOPS_ALLOWED + 1))
    board.sql("UPDATE games SET relaxed = 0")
    assert main(["verify", "--data", str(board.data.path)]) == 1
    assert "relaxed" in capsys.readouterr().out


def test_a_loaded_game_warns_first_and_stands_only_in_the_relaxed_table(board):
    caller = end_level(board.playing("rampcube"), cubes=20).type("\rs").type("qy\r\r")
    board.sql("DELETE FROM bests")
    assert "A loaded game is relaxed" in caller.type("r\r").text
    assert "Your initials" in caller.type("lqy").text
    assert "That is number 1 in the relaxed table!" in caller.type("\r").text
    assert board.sql("SELECT period FROM bests") == [("relaxed",)]
