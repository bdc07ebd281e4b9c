"""One slip never ends a game or a call."""

import pytest

from ansi_art.widgets import KEY_ROW
from door.features.menu.screen import Menu
from door.session.clicks import key_at
from games.rampcube.scenery import FLOOR_ROW, column_x
from tests.door.calls import click_at
from tests.door.setups import post_score, seed_rolling
from tests.door.ui.test_mouse import WHEEL_DOWN, in_browser, keys_given

EVERY_CELL = [(x, y) for x in range(79) for y in range(24)]


def place_of(caller, words):
    return next((line.index(words), y) for y, line in enumerate(caller.lines) if words in line)


def cells_that_mean(caller, key):
    regions = caller.session.screen.click_regions()
    return {cell for cell in EVERY_CELL if key_at(regions, *cell) == key}


def finished(board):
    return board.sql("SELECT count(*) FROM games WHERE finished IS NOT NULL") != [(0,)]


@pytest.fixture
def suspended(board):
    """A browser at the password of a player whose daily is waiting."""
    in_browser(board, None).type("\rAnn\rsecret\rsecret\rtd\r ").hang_up()
    return in_browser(board, None).type("\rAnn\rsecret")


@pytest.mark.parametrize("gap", [0, 120, 250, 450])
def test_a_double_click_after_the_password_leaves_the_offer_to_resume(board, suspended, gap):
    x, y = place_of(suspended, "go on")
    suspended.type(click_at(x, y)).wait(gap).type(click_at(x + 1, y))
    assert "Resume it?" in suspended.text and not finished(board)


def test_a_click_counts_only_for_the_screen_that_had_been_sent(board, suspended):
    ahead = click_at(*place_of(suspended, "go on")) + click_at(60, KEY_ROW)
    assert "Resume it?" in suspended.type(ahead).text


def test_keys_typed_ahead_still_work(board, suspended):
    assert "Round 1 of 5" in suspended.type("\r\r").text


@pytest.mark.parametrize("answer", ["\r", "n", "q", " "])
def test_declining_to_resume_asks_first(board, suspended, answer):
    assert "End it for good" in suspended.type("\rn").text
    assert "Resume it?" in suspended.type(answer).text and not finished(board)
    assert "Game over" in suspended.type("ny").text and finished(board)


@pytest.mark.parametrize(
    ("keys", "asks"), [("\r", "n"), ("\r\r", "q"), ("\r\r", "e"), ("\rqr\r", "q"), ("\rq", "q")]
)
def test_the_yes_is_one_exact_button_and_not_where_the_question_was_asked(suspended, keys, asks):
    asking = cells_that_mean(suspended.type(keys), asks)
    suspended.type(click_at(*min(asking, key=lambda cell: (cell[1] != KEY_ROW, -cell[0]))))
    agreeing = cells_that_mean(suspended, "y")
    assert asking and agreeing and not asking & agreeing
    assert {y for _, y in agreeing} == {KEY_ROW}
    assert all(suspended.lines[y][x:].strip() for x, y in agreeing)


def test_a_double_click_on_done_in_the_options_and_a_tap_on_the_streak_do_nothing(board):
    caller = in_browser(board).type("\ro")
    x, y = place_of(caller, "done")
    caller.type(click_at(x, y)).wait(200).type(click_at(x, y))
    assert isinstance(caller.session.screen, Menu) and "Leave the door?" not in caller.text
    assert {y for _, y in cells_that_mean(caller, "q")} == {KEY_ROW}
    assert "Leave the door?" not in caller.click("Streak").text and not caller.ending


def test_a_click_on_leave_asks_first_but_its_key_does_not(board):
    caller = in_browser(board).type("\r").click("Q leave")
    assert "Leave the door?" in caller.text
    assert "Leave the door?" not in caller.click("N no").text
    assert caller.type("q\r").ending


def test_a_tap_under_the_floor_digits_is_its_column(board):
    caller = in_browser(board).type("\rr\r")
    for column in 0, 1, 7, 9:
        for y in range(FLOOR_ROW + 1, 24):
            for x in range(column_x(column), column_x(column) + 3):
                assert key_at(caller.session.screen.click_regions(), x, y) == str((column + 1) % 10)
    for stop in "pc?q":
        assert {y for _, y in cells_that_mean(caller, stop)} == {KEY_ROW}


def test_no_one_tap_on_the_title_gives_plain_text(board):
    caller = in_browser(board)
    assert {y for _, y in cells_that_mean(caller, "p")} == {KEY_ROW}
    assert "Switch to plain text?" in caller.click("plain text").text
    assert not caller.type("\r").call.terminal.display.plain
    assert caller.click("plain text").click("Y yes").call.terminal.display.plain


def test_a_guest_is_asked_once_before_a_place_in_the_table_is_dropped(board):
    guest = board.playing("dice", None, seed=seed_rolling(9)).type(" 9\rqy\r")
    assert "would be number 1" in guest.text
    guest.type("\rAnn\rsecret\rsecret\r")
    assert [(score.player, score.score) for score in board.scores()] == [("Ann", 90)]
    other = board.playing("dice", None, seed=seed_rolling(9)).type(" 9\rqy\r\r\r\r")
    assert isinstance(other.session.screen, Menu)


def test_a_guest_whose_score_would_take_no_top_place_is_not_asked(board):
    for place in range(5):
        post_score(board, f"Player{place}", "dice", 900)
    guest = board.playing("dice", None, seed=seed_rolling(9)).type(" 9\rqy\r")
    assert isinstance(guest.session.screen, Menu)


def test_what_looks_like_a_button_is_one(board):
    caller = in_browser(board, None, seed=seed_rolling(9)).type("\r\r")
    assert keys_given(caller, click_at(15, 8)) == ["d"] and keys_given(caller, click_at(55, 8)) == [
        "r"
    ]
    assert "Handle:" in caller.type("d\r 9\rqy").click("K to sign").text


def test_the_sysops_own_menu_art_has_no_buttons(board):
    (board.data.path / "menu.ans").write_bytes(b"Ours")
    assert keys_given(in_browser(board).type("\r"), click_at(15, 8)) == []


def test_the_wheel_moves_through_any_table(board):
    for place in range(3):
        post_score(board, f"Player{place}", "dice", 900 - place)
    caller = in_browser(board).type("\rh" + WHEEL_DOWN)
    assert "»" in next(line for line in caller.lines if "Player1" in line)


def test_keys_pressed_while_the_store_is_slow_do_not_dismiss_its_failure(board):
    caller = board.call(game="dice", daily=True)
    board.lock_store("EXCLUSIVE")
    caller.type("\r").wait(1000).type("\r").wait(10_000)
    assert "Your attempt is not used up" in caller.text


def test_one_q_too_many_does_not_drop_a_guests_place(board):
    guest = board.playing("dice", None, seed=seed_rolling(9)).type(" 9\rqyqq")
    assert "Game over" in guest.text and "keep" in guest.text
