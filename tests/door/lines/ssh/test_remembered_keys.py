"""Remembering a key, signing in by it and forgetting it, through whole calls with no network."""

import pytest

from door.cli.main import main
from door.features.accounts.key_queries import MAX_KEYS
from door.session.endings import BANNED

QUESTION = "Remember this key?"


def key(number):
    return f"SHA256:{number:043}"


def call(board, number=1, **more):
    return board.call(None, ssh_key=key(number), encrypted=True, **more)


def remember(board, *numbers, handle="Ann"):
    board.call(None).type(f"\r{handle}\rsecret\rsecret\r").exit()
    for number in numbers:
        call(board, number).type(f"\r{handle}\rsecret\ry").exit()


def stored(board):
    rows = board.sql("SELECT name, fingerprint FROM ssh_keys JOIN players ON id = player")
    return sorted((name, int(fingerprint[7:])) for name, fingerprint in rows)


@pytest.fixture
def sysop(board, capsys, logging_put_back):
    def sysop(*words):
        assert main([*words, "--yes", "--data", str(board.data.path)]) == 0
        return capsys.readouterr().out

    return sysop


@pytest.mark.parametrize("answer", ["\r", " ", "n", "q", "\x1b"])
def test_only_y_remembers_a_key(board, answer):
    caller = call(board).type("\rAnn\rsecret\rsecret\r")
    assert QUESTION in caller.text and key(1) in caller.text
    assert "Your record" in caller.type(answer).wait(500).text
    assert stored(board) == []


def test_a_guest_is_asked_only_once_they_sign_in(board):
    caller = call(board).type("\r\r")
    assert "Your record" in caller.text
    assert QUESTION in caller.type("y\rAnn\rsecret\rsecret\r").text


def test_only_a_line_that_others_can_read_warns_about_the_password(board):
    assert "This line is not private" in board.call(None).type("\rAnn\r").text
    assert "private" not in call(board).type("\rAnn\r").text


def test_a_screen_reader_is_sent_no_picture_from_the_first_byte(board):
    first = call(board).type("p\rAnn\rsecret\rsecret\r")
    assert QUESTION in first.text and "Y: remember it. Enter: not now." in first.text
    first.type("y").exit()
    again = call(board).type("\r")
    assert b"signed you in as Ann" in again.received and b"\x1b" not in again.received
    assert f"1: 2026-03-14, in use, {key(1)}" in again.type("o").type("k").text


def test_a_banned_players_key_stays_out(board, sysop):
    remember(board, 1)
    sysop("ban", "Ann")
    assert call(board).type("\r").ending is BANNED


def test_a_locked_store_leads_to_the_ordinary_sign_in(board):
    remember(board, 1)
    board.lock_store("EXCLUSIVE")
    assert "Handle" in call(board).type("\r").wait(4000).text


def test_keys_are_listed_and_forgotten_on_any_line(board):
    remember(board, 1, 2)
    remember(board, 3, handle="Bob")
    caller = board.call(None).type("\rAnn\rsecret\rok")
    assert key(1) in caller.text and key(2) in caller.text and key(3) not in caller.text
    assert key(1) in caller.type("1\r").text
    assert key(1) not in caller.type("1y").text
    assert stored(board) == [("Ann", 2), ("Bob", 3)]
    assert "Colour marks" in caller.type("1y").text and "SSH keys" not in caller.text
    assert "Handle" in call(board).type("\r").text


def test_keys_are_bounded_and_follow_a_merge_and_a_deletion(board, sysop):
    remember(board, *range(MAX_KEYS))
    assert "forget another in Options" in call(board, 50).type("\rAnn\rsecret\r").text
    remember(board, 99, handle="Bob")
    sysop("merge", "Ann", "Bob")
    assert stored(board) == [("Bob", number) for number in (*range(1, MAX_KEYS), 99)]
    assert "signed you in as Bob" in call(board, 1).type("\r").text
    sysop("delete-player", "Bob")
    assert board.sql("SELECT * FROM ssh_keys") == []


def test_a_reset_password_forgets_keys_and_one_that_was_being_offered(board, sysop):
    remember(board, 1, 2)
    waiting = call(board, 3).type("\rAnn\rsecret\r")
    assert "Forgot 2 SSH keys" in sysop("reset-password", "Ann")
    assert "could not be remembered" in waiting.type("y").text
    assert stored(board) == []


def test_a_new_password_forgets_every_key_but_the_one_in_use(board):
    remember(board, 1, 2)
    caller = call(board, 2).type("\rocsecret\rbetter\rbetter\r")
    assert "1 other SSH key will no longer sign you in." in caller.text
    assert stored(board) == [("Ann", 2)]
