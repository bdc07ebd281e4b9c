from unittest.mock import Mock

import pytest

from door.board.settings import Settings
from door.session.call_info import CallInfo
from dropfiles import read_caller
from tests.door.setups import configure
from tests.dropfiles.files import door_sys


def from_drop_file(board, **fields):
    path = board.data.path / "DOOR.SYS"
    path.write_bytes(door_sys(**fields))
    info = CallInfo("").from_drop_file(read_caller(path, {}), Settings())._asdict()
    del info["line"]
    return board.call(**info)


@pytest.mark.parametrize("minutes", [546, 32767])
def test_a_long_time_limit_plays(board, minutes):
    assert f"Time left {minutes} min" in from_drop_file(board, minutes=minutes).text


@pytest.mark.parametrize("minutes", [0, -1, ""])
def test_with_no_usable_time_the_doors_own_limit_applies(board, minutes):
    text = from_drop_file(board, minutes=minutes).type("\r").text
    assert "Time left 60 min" in text
    assert "Your board gave no time limit" in text


def test_a_caller_in_the_boards_last_minute_gets_one_minute(board):
    caller = from_drop_file(board, minutes=0, password="X", line_23="1,2,3")
    assert "1 min left" in caller.text
    assert "Your time is up" in caller.wait(60_000).text


@pytest.mark.parametrize(
    ("minutes", "left", "words"),
    [(90, 4, "This door allows 4 minutes a call"), (-1, 4, "so the door allows 4 minutes")],
)
def test_the_sysop_can_cap_a_call(board, minutes, left, words):
    configure(board, max_minutes_per_call=4)
    caller = from_drop_file(board, minutes=minutes).type("\r")
    assert f"Time left {left} min" in caller.text and words in caller.text
    assert "Your time is up" in caller.wait(left * 60_000).text


def test_the_cap_never_adds_time_and_spares_the_sysops_own_terminal(board):
    configure(board, max_minutes_per_call=4)
    text = from_drop_file(board, minutes=3).type("\r").text
    assert "Time left 3 min" in text and "door allows" not in text
    assert "Time left" not in board.at_menu(seconds=0).text


def test_the_cap_applies_where_nothing_else_limits_a_call(board):
    configure(board, minutes_per_call=0, max_minutes_per_call=4)
    assert "Time left 4 min" in board.at_menu().text


def test_one_minute_warns_and_ends_on_time(board):
    caller = from_drop_file(board, minutes=1)
    assert "time is nearly up" in caller.text
    assert not caller.wait(59_999).ending
    assert "Your time is up" in caller.wait(1).text
    assert caller.received.endswith(b"\x1b[0m\x1b[?25h")


@pytest.mark.parametrize("fields", [{"length": 31}, {"handle": ""}])
def test_with_no_alias_the_name_is_used(board, fields):
    assert from_drop_file(board, **fields).lines[23].startswith(" Test Caller ")


def test_the_status_line_counts_the_minutes_down(board):
    caller = board.at_menu(seconds=600)
    assert "Time left 10 min" in caller.lines[23] and "Tester" in caller.lines[23]
    assert "Time left 9 min" in caller.wait(60_000).lines[23]


def test_idling_warns_and_only_a_real_key_helps(board):
    caller = board.at_menu()
    assert "still there?" in caller.wait(270_000).text
    assert "still there?" not in caller.type("x").text
    assert "still there?" in caller.wait(299_000).type("\x1b[1;4R\0").text
    assert caller.wait(1000).ending.logged == "idle"


@pytest.mark.parametrize("keys", ["", "r\rp"])
def test_a_caller_at_rest_is_woken_only_by_the_minute(board, keys):
    caller = board.at_menu().type(keys)
    caller.session.receive = wakes = Mock(wraps=caller.session.receive)
    assert caller.wait(4 * 60_000) and wakes.call_count == 4


def test_plays_a_day_are_counted_for_each_game_and_return_tomorrow(board):
    configure(board, plays_per_day=1)
    caller = board.playing("dice").type("qy\r")
    assert "all of today's games" in caller.type("d").text
    assert "Round 1" in caller.type("\rp\r").text
    assert "Level 1" in board.playing("rampcube").text
    board.time += 86_400
    assert "Round 1" in board.call(game="dice").type("\r").text


def test_a_banned_player_is_told_and_shut_out(board):
    board.at_menu()
    board.sql("UPDATE players SET banned = 1")
    caller = board.at_menu()
    assert caller.ending.logged == "banned" and "closed this door" in caller.text


def test_ranked_games_are_limited_by_the_hour(board):
    configure(board, games_per_hour=2)
    assert "a great many games" in board.at_menu().type("d\rqy\r" * 2 + "d\r").text
    assert len(board.scores()) == 2
    board.time += 3601
    assert "Round 1" in board.playing("dice").text


def test_a_burst_of_keys_is_played_a_few_at_a_time_and_none_is_lost(board):
    caller = board.playing("rampcube")
    recorder = caller.session.screen._recorder
    caller.session.receive(b"jl" * 50, 0)
    assert recorder.move_count < 20 and caller.session.deadline() == 0
    caller.type("")
    assert recorder.move_count == 100


def test_calls_that_wait_at_the_opening_share_the_days_plays(board):
    configure(board, plays_per_day=1)
    one, other = (board.at_menu().type("d") for _ in range(2))
    assert "Game over" in one.type("\rqy").text
    assert "all of today's games" in other.type("\r").text
