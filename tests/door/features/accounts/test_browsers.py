"""A remembered browser's way in, through whole calls with no network."""

import pytest

from door.features.accounts.key_queries import MAX_KEYS
from door.session.browser import Browser
from tests.door.calls import Emulator

KEY = "browser:1"


@pytest.fixture(autouse=True)
def ann(board):
    board.call(None).type("\rAnn\rsecret\rsecret\r").exit()
    add(board, KEY, "Safari on iPhone")


def add(board, key, browser="", days_ago=0):
    added = board.time - days_ago * 86_400
    board.sql("INSERT INTO ssh_keys VALUES (?, 1, ?, ?)", key, added, browser)


def visit(board, link="", *, back=False, key=KEY, **more):
    browser = Browser("Safari on iPhone", key, is_back=back, tell_page=lambda news: None)
    return board.call(None, browser=browser, linked_daily=link, **more)


def test_a_link_spends_nothing_before_a_key_and_leads_on_into_the_door(board):
    board.sql("INSERT INTO announcements (time, text) VALUES (?, 'Hello all')", board.time)
    caller = visit(board, "dice").wait(5000)
    assert "daily challenge" in caller.text and board.sql("SELECT * FROM attempts") == []
    assert "Round 1 of 5" in caller.type("\r").text
    assert "you have 0" in caller.type("qy").wait(3000).type("\r").text
    assert "Hello all" in caller.type("q").text
    assert "High scores" in caller.type("\r").text
    assert "you have 0" in visit(board, "dice").text


def test_a_link_waits_for_a_stranger_to_sign_in(board):
    caller = visit(board, "dice", key="", back=True).type("\rAnn\rsecret\rn")
    assert "Round 1 of 5" in caller.type("\r").text
    assert "The same deal for everyone" in visit(board, "dice", key="").type("\r\rn").text


def test_a_link_to_an_unknown_game_is_an_ordinary_call(board):
    assert "High scores" in visit(board, "chess").type("\r").text


def test_keys_that_were_meant_for_a_dropped_call_begin_no_daily(board):
    caller = visit(board, "dice", back=True)
    assert "The same deal for everyone" in caller.text and "High scores" in caller.type(" ").text
    assert board.sql("SELECT * FROM attempts") == []


@pytest.mark.parametrize("way", [{"back": True}, {"link": "dice"}])
def test_a_page_that_calls_by_itself_takes_no_game_before_a_key(board, way):
    playing = visit(board, "dice").type("\r")
    owner = board.sql("SELECT owner FROM games")
    other = visit(board, **way).wait(5000)
    assert "Resume it?" in other.text and board.sql("SELECT owner FROM games") == owner
    assert "Round 1 of 5" in playing.type(" ").wait(3000).text
    assert "Round 1 of 5" in other.type("\r").text
    assert board.sql("SELECT owner FROM games") != owner


def test_the_game_that_was_played_last_is_the_one_offered(board):
    visit(board).type("\rd\r").hang_up()
    visit(board).type("qr\r").hang_up()
    assert "Rampcube" in visit(board, back=True).text
    assert "Round 1 of 5" in visit(board).type("qd\r").hang_up().text
    assert "Round 1 of 5" in visit(board, back=True).type("\r").text


def test_a_game_that_ends_elsewhere_during_the_offer_is_not_resumed(board):
    playing = visit(board).type("\rd\r")
    other = visit(board, back=True)
    playing.type("qy")
    assert "That game has ended" in other.type("\r").text


def test_a_full_list_can_be_read_in_39_columns_and_takes_no_more(board):
    add(board, f"SHA256:{'abcdefghijkl':x<43}", days_ago=9)
    for number in range(2, MAX_KEYS):
        add(board, f"browser:{number}", "Firefox on ChromeOS", days_ago=number - 2)
    caller = visit(board, emulator=Emulator(columns=40))
    caller.driver.resize(40, 24)
    text = caller.type("\rok").wait(1000).text
    assert "SSH abcdefghijkl: 2026-03-05" in text and "Safari on iPhone: in use" in text
    assert "Firefox on ChromeOS: 2026-03-13" in text and "Firefox on ChromeOS: 12:00" in text
    assert "forget another" in visit(board, key="").type("\rAnn\rsecret\r").text
    changed = visit(board).type("\rocsecret\rbetter\rbetter\r")
    assert "1 SSH key and 6 other browsers will no longer" in changed.text
    assert board.sql("SELECT fingerprint FROM ssh_keys") == [(KEY,)]
