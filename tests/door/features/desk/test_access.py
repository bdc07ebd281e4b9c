"""Who reaches the desk, and how it is taken away."""

import logging
import subprocess
import sys
import threading

import pytest

from door.board.names import BBS, identify
from door.cli.main import main
from door.features.league import admin
from door.features.league.envelope import Invitation
from door.features.players import changes
from door.store.job import Job, JobKind
from tests.door.features.desk.desks import (
    HOME,
    add_players,
    at_console,
    contents,
    grant,
    press,
    words,
)


def sysop(board, *arguments):
    assert main([*map(str, arguments), "--data", str(board.data.path)]) == 0


def has_desk(caller):
    """The caller must be at the menu."""
    is_listed, before = "desk" in caller.text, len(caller.received)
    opens = HOME in press(caller, "!").text
    assert is_listed == opens
    if not opens:
        assert caller.received[before:] == b""
    return opens


def account(board, name="Dee", **info):
    is_new = not board.sql("SELECT 1 FROM identities WHERE key = ?", name.lower())
    return press(board.call(None, **info), f"\r{name}\r", "secret\r", *["secret\r"] * is_new)


def from_bbs(board, name="Ann", number="7", person="Ann Lee", **more):
    return board.at_menu(identity=identify(BBS, name, number=number, real_name=person), **more)


@pytest.mark.parametrize("ansi", [True, False])
def test_nobody_has_it_by_default_whatever_they_are_called(board, ansi):
    assert not has_desk(board.at_menu("Sysop", ansi=ansi))
    assert not has_desk(board.at_menu(None, ansi=ansi, is_local=True))
    assert not has_desk(account(board, ansi=ansi, is_local=True, encrypted=True))


def test_grant_gives_it_to_one_player_even_in_mid_call(board, capsys):
    ann, bob = from_bbs(board), board.at_menu("Bob")
    sysop(board, "grant", "Ann")
    assert HOME in press(ann, "!").text and not has_desk(bob)
    assert "Sysop's desk" in press(ann, "q").text
    capsys.readouterr()
    sysop(board, "grant")
    assert capsys.readouterr().out == "Ann (#1, bbs, 0 games)\n"


@pytest.mark.parametrize(
    ("line", "opens"),
    [
        ({"address": "192.0.2.7"}, False),
        ({"address": "127.0.0.1"}, False),  # Behind a proxy here.
        ({"address": "192.0.2.7", "encrypted": True}, True),
        ({"address": "192.0.2.7", "encrypted": True, "gateway": True}, False),
        ({"address": "127.0.0.1", "is_local": True, "gateway": True}, True),
    ],
)
def test_an_account_needs_a_private_line(board, line, opens):
    account(board)
    grant(board, "Dee")
    assert has_desk(account(board, **line)) == opens


@pytest.mark.parametrize(
    ("caller", "opens"),
    [
        ({}, True),
        ({"address": "127.0.0.1"}, True),
        ({"address": "192.0.2.7"}, False),
        ({"name": "Mal"}, False),  # The store takes this for Ann under a new handle.
        ({"name": "Mal", "person": "Mal Roe"}, False),
        ({"person": "Ann Other"}, False),
        ({"number": "8"}, False),
    ],
)
def test_a_bbs_caller_must_be_named_as_at_the_grant_by_a_host_here(board, caller, opens):
    from_bbs(board)
    grant(board, "Ann")
    assert has_desk(from_bbs(board, **caller)) == opens


def test_a_rename_leaves_it_with_the_player_and_not_the_name(board):
    account(board)
    grant(board, "Dee")
    sysop(board, "rename", "Dee", "Dora")
    assert not has_desk(account(board, "Dee", is_local=True))
    assert has_desk(account(board, "Dora", is_local=True))


@pytest.mark.parametrize("order", [("Dee", "Eve"), ("Eve", "Dee")])
def test_a_merge_passes_it_to_nobody_and_says_so(board, order, capsys):
    account(board), account(board, "Eve")
    grant(board, "Dee")
    sysop(board, "merge", *order, "-y")
    assert "takes the desk from Dee" in capsys.readouterr().out
    assert not any(has_desk(account(board, name, is_local=True)) for name in order)


def test_a_restore_does_not_bring_back_a_grant(board, capsys):
    from_bbs(board).exit()
    grant(board, "Ann")
    sysop(board, "backup", copy := board.data.path / "copy.db")
    sysop(board, "revoke", "Ann")
    sysop(board, "restore", copy, "-y")
    assert "Nobody has the desk" in capsys.readouterr().out and not has_desk(from_bbs(board))


def test_lifting_a_ban_does_not_bring_it_back(board):
    from_bbs(board).exit()
    grant(board, "Ann")
    sysop(board, "ban", "Ann", "-y")
    assert main(["grant", "Ann", "--data", str(board.data.path)]) == 1
    sysop(board, "unban", "Ann")
    assert not has_desk(from_bbs(board))


@pytest.mark.parametrize("command", ["revoke", "ban", "delete-player", "reset-password"])
def test_an_idle_desk_closes(board, command):
    caller = account(board, is_local=True)
    grant(board, "Dee")
    assert "Up to 280" in press(caller, "!", "a", "\r").text
    sysop(board, command, "Dee", "-y")
    assert "You no longer have the desk" in caller.wait(1500).text
    assert "Up to 280" not in caller.text


@pytest.mark.parametrize(
    ("before", "last"),
    [
        *(((), key) for key in "pwaslef"),
        (("p", "Bob\r", "d"), "y"),
        (("p", "Bob\r", "r"), "Rob\r"),
        (("p", "Bob\r", "b"), "y"),
        (("w", "\r"), "y"),
        (("a", "\r", "Hello\r"), "\r"),
        (("s", "o", "Spring\r"), "now\r"),
        (("e", "guests\r", "\x1b[A"), "no\r"),
        (("l", "i", "HUB\r", "ABC\r"), "http://127.0.0.1:1\r"),
    ],
)
def test_the_very_next_read_or_change_is_refused(board, before, last):
    caller = from_bbs(board).wait(1000)
    add_players(board, "Bob")
    grant(board, "Ann")
    press(caller, "!", *before)
    board.sql("DELETE FROM grants")
    stored = contents(board)
    assert "You no longer have the desk" in caller.type(last).text  # No time has passed.
    assert contents(board) == stored
    assert not [*board.data.path.glob("rampdoor.toml"), *board.data.path.glob("presence/*.end")]


def test_a_revoke_in_the_middle_of_a_change_stops_it(board, monkeypatch):
    account(board)
    caller = from_bbs(board)
    grant(board, "Ann")
    passwords = board.sql("SELECT password FROM identities")
    monkeypatch.setattr(changes, "hash_password", lambda _: str(board.sql("DELETE FROM grants")))
    assert "no longer have the desk" in press(caller, "!", "p", "Dee\r", "p", "y").text
    assert board.sql("SELECT password FROM identities") == passwords


def test_the_log_says_who_did_what_and_holds_no_password(board, caplog):
    caplog.set_level(logging.INFO, "rampdoor")
    account(board, "Eve")
    caller = account(board, encrypted=True, address="192.0.2.7")
    grant(board, "Dee")
    assert "your own password in Options" in press(caller, "!", "p", "Dee\r", "p").text
    press(caller, "\r", "q", "\x1b", "p", "Eve\r", "p", "y")
    password = words(caller).partition("password is now ")[2][:10]
    assert "sysop: player='Dee' id=2 line=test:192.0.2.7 did='reset-password Eve" in caplog.text
    assert password not in caplog.text
    assert "High scores" in press(board.call(None), "\rEve\r", f"{password}\r").text


@pytest.mark.parametrize("slow", ["hashing", "joining"])
def test_slow_work_takes_neither_the_store_nor_the_turn_for_passwords(board, monkeypatch, slow):
    account(board)
    caller, answered = at_console(board), []

    def meanwhile(*_):
        for job in (Job(JobKind.COMPUTE, lambda: 0), Job(JobKind.WRITE, lambda db: 0)):
            done = threading.Event()
            caller.loop.call_soon_threadsafe(caller.runtime.submit, job, lambda *_, d=done: d.set())
            answered.append(done.wait(3))
        raise admin.SyncFailed("the hub is down")

    if slow == "hashing":
        monkeypatch.setattr(changes, "hash_password", meanwhile)
        press(caller, "p", "Dee\r", "p", "y")
    else:
        monkeypatch.setattr(admin, "exchange", meanwhile)
        press(caller, "l", "j", Invitation("http://127.0.0.1:1/", "ABC", "0" * 32).to_word(), "\r")
    assert answered == [True, True] and "The hub is down" in caller.text


def test_a_host_that_renumbers_its_users_keeps_it_for_the_name(board):
    from_bbs(board)
    grant(board, "Ann")
    renumbered = identify(BBS, "Ann", number="9", real_name="Ann Lee")._replace(any_number=True)
    assert has_desk(board.at_menu(identity=renumbered))


def test_a_door_loads_none_of_it_until_it_is_opened():
    program = """import sys, door.app, door.features.menu.flow
door.app.hooks()
late = ("tomlkit", "rich", "door.features.league.client", "door.features.desk.desk")
print(*[name for name in late if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_a_grant_from_before_the_real_name_was_known_is_for_the_next_to_call(board):
    def has_desk(real_name):
        identity = identify(BBS, "Bob", number="1", real_name=real_name)
        return HOME in press(board.at_menu(identity=identity), "!").text

    board.at_menu("Bob").exit()
    grant(board, "Bob")
    assert [*map(has_desk, ("Bob Real", "Other", "Bob Real"))] == [True, False, True]
