"""Forbidden handles, changing a password, and what the log says of both."""

import logging

import pytest

from door.features.accounts import passwords
from door.features.players import queries as admin
from tests.door.features.accounts.test_sign_in import at_menu_as, dial, signed_up
from tests.door.setups import configure


@pytest.fixture
def events(caplog):
    caplog.set_level(logging.INFO, "rampdoor")
    return lambda: [
        line.partition(" node=")[0]
        for line in caplog.messages
        if not line.startswith(("begin", "call"))
    ]


def signs_in(board, password, handle="Tester"):
    return "Your record" in dial(board).type(f"{handle}\r{password}\r").text


@pytest.mark.parametrize("handle", ["Sysop", "SYSOP", "5y$0p", "Sys Op", "_sys.op_", "Sÿsóp"])
def test_sysop_and_its_look_alikes_are_reserved(board, events, handle):
    caller = dial(board).type(handle.encode("cp437") + b"\r")
    assert "not allowed here" in caller.text
    assert events() == ["forbidden handle: player='Sysop'"]


@pytest.mark.parametrize(
    ("handle", "allowed"),
    [("The Adm1n 2", False), ("Rooter", True), ("Root", False), ("Sysop", True), ("Adam", True)],
)
def test_the_sysop_chooses_the_forbidden_handles(board, handle, allowed):
    configure(board, forbidden_handles=("*admin*", "[root]"))
    assert ("You are new here" in dial(board).type(f"{handle}\r").text) is allowed


def test_an_older_account_and_a_bbs_user_keep_a_forbidden_handle(board):
    configure(board, forbidden_handles=())
    signed_up(board, "Sysop")
    configure(board, forbidden_handles=("Sysop",))
    assert signs_in(board, "secret", "sysop")
    assert at_menu_as(board.at_menu("Sysop"), "Sysop")


def test_the_log_names_the_handle_and_nothing_else_that_was_typed(board, events, caplog):
    signed_up(board)
    dial(board).type("tESTER\rhunter2\rsecret\r")
    board.sql("UPDATE players SET banned = 1")
    dial(board).type("Tester\rsecret\r")
    configure(board, sign_ups=False, wrong_passwords_per_hour=1)
    dial(board).type("hunter2\rTester\rsecret\r")
    assert events() == [
        "sign-up: player='Tester'",
        "wrong password: player='Tester'",
        "sign-in: player='Tester'",
        "banned sign-in: player='Tester'",
        "unknown handle: player=''",
        "locked out: player='Tester'",
    ]
    assert "hunter2" not in caplog.text and "secret" not in caplog.text


def test_a_call_is_logged_as_it_begins(board, events, caplog):
    board.call("Ann", node=3)
    assert caplog.messages == ["begin: player='Ann' node=3 line=test"]


@pytest.mark.parametrize("ansi", [True, False], ids=["ANSI", "plain text"])
def test_a_player_changes_their_password_under_options(board, events, caplog, ansi):
    caller = signed_up(board, ansi=ansi).type("o")
    assert "password" in caller.text
    assert "Old password" in caller.type("c").text
    assert "at least 4" in caller.type("secret\rabc\r").text
    assert "Your password is changed" in caller.type("xyzzy\rxyzzy\r").text
    assert b"Character set" in caller.sent_for("\r")
    assert events()[-1] == "new password: player='Tester'"
    assert signs_in(board, "xyzzy") and not signs_in(board, "secret")
    assert b"xyzzy" not in caller.received + caplog.text.encode()


def test_it_is_offered_where_there_is_no_menu(board):
    caller = board.call(None, game="dice").type("Tester\rsecret\rsecret\roc")
    assert "Old password" in caller.text


def test_it_is_not_offered_to_a_guest_or_a_caller_from_a_bbs(board):
    for caller in (board.at_menu(None), board.at_menu("Ann")):
        assert "Character set" in caller.type("oc").text and "password" not in caller.text


@pytest.mark.parametrize("keys", ["\r", "secret\r\r", "secret\rxyzzy\r\r"])
def test_going_back_changes_nothing(board, keys):
    assert "Character set" in signed_up(board).type(f"oc{keys}").text
    assert signs_in(board, "secret")


def test_wrong_old_passwords_count_with_those_at_sign_in(board):
    configure(board, wrong_passwords_per_hour=2)
    caller = signed_up(board)
    assert not signs_in(board, "guess")
    assert "wrong password" in caller.type("ocguess\r").text
    assert caller.type("secret\r").ending.logged == "wrong passwords"


def test_five_wrong_old_passwords_end_the_call(board):
    caller = signed_up(board).type("oc" + "guess\r" * 4)
    assert not caller.ending and caller.type("guess\r").ending.logged == "wrong passwords"


def test_a_reset_by_the_sysop_meanwhile_is_not_undone(board):
    caller = signed_up(board).type("ocsecret\r")
    board.sql("UPDATE identities SET password = ?", passwords.hash_password("reset"))
    assert "changed while you typed" in caller.type("xyzzy\rxyzzy\r").text
    assert signs_in(board, "reset")


def test_a_locked_store_leaves_the_old_password(board):
    caller = signed_up(board).type("ocsecret\r")
    board.lock_store()
    assert "has not been changed" in caller.type("xyzzy\rxyzzy\r").wait(5000).text
    board.unlock_store()
    caller.wait(5000)
    assert signs_in(board, "secret")


def test_after_a_merge_the_old_password_opens_neither_handle(board):
    caller = signed_up(board, "Ann")
    signed_up(board, "Bob")
    source, target = (admin.choose_player(board.data.store, name) for name in ("Ann", "Bob"))
    with board.data.store.transaction(write=True) as db:
        admin.merge(db, source, target, board.time)
    assert "is changed" in caller.type("ocsecret\rxyzzy\rxyzzy\r").text
    assert signs_in(board, "xyzzy", "Ann") and signs_in(board, "xyzzy", "Bob")
