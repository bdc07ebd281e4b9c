from unittest.mock import patch

import pytest

from door.session.screen import Sleep
from games.record import Playback, Record
from tests.door.calls import COUNT_MS
from tests.door.setups import configure, score_a_point, seed_rolling


def stored_game(board):
    return Playback(Record.from_text(board.record())).finish().game


def test_dice_returns_on_the_very_same_roll(board):
    board.playing("dice", seed=seed_rolling(9, 7)).type(" 9\r ").hang_up()
    caller = board.at_menu()
    assert "round 1 with 90 points" in caller.text
    assert "Roll 7" in caller.type("\r").text


def test_a_roll_is_stored_before_it_is_shown(board):
    caller = board.playing("dice", seed=seed_rolling(9))
    board.lock_store()
    assert "Roll 9" not in caller.type(" 4").wait(400).text
    board.unlock_store()
    assert "4 = 4" in caller.wait(20).text  # The key that was typed meanwhile has been kept.
    assert stored_game(board).roll == 9


def test_a_score_is_committed_before_it_is_shown(board):
    caller = board.playing("dice").type("q")
    board.lock_store()
    assert "Game over" not in caller.type("y").wait(1000).text
    assert "One moment" in caller.text
    board.unlock_store()
    assert "Game over" in caller.wait(20).text


def test_rampcube_returns_paused_exactly_where_it_was(board):
    first = board.playing("rampcube").wait(9000).type("2").wait(5721).type("")
    picture = first.lines[:22]
    first.hang_up()
    second = board.at_menu().type("\r")
    assert "Paused" in second.wait(5000).text
    assert second.type("\r").wait(COUNT_MS).lines[:22] == picture


def test_one_point_is_not_points(board):
    score_a_point(board.playing("rampcube")).hang_up()
    assert "in level 1 with 1 point." in board.at_menu().text


def test_after_a_kill_rampcube_is_under_four_seconds_back(board):
    caller = board.playing("rampcube")
    for _ in range(40):
        caller.wait(470).type("j")
        assert caller.game.now - stored_game(board).now < 4000


@pytest.mark.parametrize(("info", "reason"), [({"seconds": 60}, "time up"), ({}, "idle")])
def test_a_limit_suspends_the_game_and_says_so(board, info, reason):
    caller = board.playing("dice", **info).type(" ").wait(301_000)
    assert caller.ending.logged == reason
    assert "Your game will be waiting for you." in caller.text
    assert "Resume it?" in board.at_menu().text


def test_declining_ends_the_game_and_its_score_counts(board):
    board.playing("dice", seed=seed_rolling(9)).type(" 9\r").hang_up()
    assert "Game over" in board.at_menu().type("ny").text
    assert [s.score for s in board.scores()] == [90]
    assert "Resume" not in board.at_menu().text


@pytest.mark.parametrize("keys", ["9\r", "qy"])
def test_the_newest_call_owns_the_game(board, keys):
    older = board.playing("dice", seed=seed_rolling(9)).type(" ")
    newer = board.at_menu().type("\r")
    assert "belongs to your newer call" in older.type(keys).text
    assert "belongs to your newer call" in older.type("\rd").text
    older.hang_up()
    assert (stored_game(board).score, board.scores()) == (0, [])
    newer.type("18\rqy")
    assert [s.score for s in board.scores()] == [90]


def test_a_second_call_takes_back_no_move_that_the_first_was_shown(board):
    first = board.playing("rampcube").wait(1000)
    second = board.at_menu()
    assert "handing its game over" in second.text
    game = first.game
    for _ in range(40):
        first.type("jl").wait(100), second.wait(100)
    assert "belongs to your newer call" in first.text
    assert second.type("\r").game.now == game.now > 2500
    assert second.session.screen._recorder.move_count > 40


def test_a_call_that_was_killed_in_mid_play_holds_its_game_only_for_seconds(board):
    board.playing("rampcube").wait(1000)
    assert "Resume it?" in board.at_menu().wait(5500).text


def test_q_puts_off_the_question_and_l_leaves_a_game_for_later(board):
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\rql")
    assert "will be waiting for you" in caller.text and "High scores" in caller.text
    assert "Resume it?" in caller.type("d").text
    assert "High scores" in caller.type("\x1b").wait(500).text
    assert board.scores() == [] and stored_game(board).score == 90


def test_play_goes_on_while_the_store_cannot_be_written(board):
    caller = board.at_menu(seed=seed_rolling(9))
    board.lock_store()
    assert "Press Space" in caller.type("d").wait(3100).type("\r").wait(1600).text
    # Now that the store is known to be failing, no turn waits for it.
    assert "Roll 9" in caller.type(" ").text and "cannot be written just now" in caller.text
    assert "not stored yet" in caller.type("9\rqy").text
    board.unlock_store()
    caller.wait(1100)
    assert [s.score for s in board.scores()] == [90]


@pytest.mark.parametrize("damage", ["'rubbish'", "replace(record, '\"rules\": 1', '\"rules\": 0')"])
def test_a_game_that_cannot_be_resumed_keeps_its_points(board, damage):
    board.playing("dice", seed=seed_rolling(9)).type(" 9\r").hang_up()
    board.sql(f"UPDATE games SET record = {damage}")
    assert "Its score of 90 counts." in board.at_menu().text
    assert [s.score for s in board.scores()] == [90]


def test_a_long_game_is_rebuilt_in_pieces_so_that_others_get_a_turn(board):
    caller = board.playing("rampcube")
    for _ in range(8):
        caller.type("jl" * 50).wait(3500)
    caller.hang_up()
    second = board.call()
    with patch.object(Sleep, "__await__", autospec=True, side_effect=Sleep.__await__) as turn:
        assert "Resume it?" in second.type("\r").wait(1).text
    assert turn.call_count == 2


def test_saving_a_long_game_costs_only_its_new_moves(board):
    caller = board.playing("rampcube")
    with patch.object(caller.runtime, "submit", wraps=caller.runtime.submit) as submit:
        for _ in range(300):
            caller.type("jl").wait(250)
    sizes = [len(job.args[2].record) for (job, _), _ in submit.call_args_list]
    assert len(sizes) > 20 and max(sizes) < 300 and len(board.record()) > 2500


def test_a_guest_leaves_nothing_behind(board):
    board.playing("dice", None).type(" ").hang_up()
    assert board.sql("SELECT * FROM games") == board.sql("SELECT * FROM players") == []


def test_a_game_ends_at_the_limit_on_moves(board):
    configure(board, moves_per_game=10)
    caller = board.playing("rampcube").type("jl" * 5)
    assert "Game over" in caller.text and "limit on moves" in caller.text
    assert len(board.scores()) == 1


def test_an_older_call_cannot_hear_how_a_last_chance_would_turn_out(board):
    first = board.at_menu().type("sr\r")
    while first.game.running:
        first.wait(15_000).type(" ")
    assert "Pick the same tile" in first.type("\r").text
    first.hang_up()
    older = [board.at_menu().type("\r") for _ in range(5)]
    board.at_menu()
    assert len({caller.sent_for(pick) for caller, pick in zip(older, "12345", strict=True)}) == 1
