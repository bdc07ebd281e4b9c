"""A guard stops the culprit, and nobody else."""

import pytest

from door.board.names import BBS, TELNET, identify
from door.features.accounts import passwords
from door.features.accounts import queries as accounts
from door.session.limits import HourlyLimits
from tests.door.features.players.test_live_calls import sysop
from tests.door.setups import configure


def from_bbs(board, name, number):
    return board.at_menu(identity=identify(BBS, name, number=number))


def signing_in(board, keys="secret\r"):
    return board.call(None, address="192.0.2.1").type(f"\rDee\r{keys}")


@pytest.fixture
def banned(board):
    from_bbs(board, "Cheat", "7")
    board.sql("UPDATE players SET banned = 1")
    return board


@pytest.mark.parametrize("decision", ["unban Fresh", "unban Cheat", "delete-player Cheat -y"])
def test_a_banned_users_new_handle_is_refused_and_logged_until_the_sysop_decides(
    banned, caplog, decision
):
    for _ in range(2):
        assert from_bbs(banned, "Fresh", "7").ending.logged == "banned"
    assert "Refused Fresh, who has user number 7, as the banned Cheat (#1) had" in caplog.text
    assert not from_bbs(banned, "Bystander", "8").ending
    sysop(banned, *decision.split())
    assert "High scores" in from_bbs(banned, "Fresh", "7").text


@pytest.mark.parametrize("number", ["", "0"])
def test_a_host_that_gives_no_user_numbers_has_nobody_held(board, number):
    from_bbs(board, "Cheat", number)
    board.sql("UPDATE players SET banned = 1")
    assert not from_bbs(board, "Bystander", number).ending


def test_a_banned_account_is_not_let_in_while_the_store_is_locked(board):
    signing_in(board, "secret\rsecret\r")
    board.sql("UPDATE players SET banned = 1")
    board.lock_store()
    assert signing_in(board).ending.logged == "banned"


def test_a_banned_caller_from_a_bbs_is_not_let_in_while_the_store_is_locked(banned):
    banned.lock_store()
    caller = from_bbs(banned, "Cheat", "7").wait(3100)
    assert caller.ending.logged == "banned" and b"High scores" not in caller.received


def test_if_the_store_could_not_even_be_read_the_ban_bites_as_soon_as_it_can(banned):
    banned.lock_store("EXCLUSIVE")
    caller = from_bbs(banned, "Cheat", "7").wait(5000)
    banned.unlock_store()
    assert caller.wait(1100).ending.logged == "banned"


def test_hanging_up_before_a_password_is_checked_does_not_count_against_the_caller(board):
    configure(board, wrong_passwords_per_hour=2)
    signing_in(board, "secret\rsecret\r")
    for _ in range(3):
        caller = signing_in(board, "secret")
        caller.loop.finish(caller.runtime._computing.acquire())  # Others are being checked.
        assert caller.type("\r").hang_up().ending.logged == "hung up"
    assert "High scores" in signing_in(board).text


def test_an_account_that_the_store_could_not_make_does_not_use_up_the_address(board):
    configure(board, new_accounts_per_hour=1)
    board.lock_store()
    assert "cannot be reached" in signing_in(board, "secret\rsecret\r").wait(3100).text
    board.unlock_store()
    assert "High scores" in signing_in(board, "secret\rsecret\r").text


def test_an_old_hash_still_signs_in_and_is_renewed(board, monkeypatch):
    signing_in(board, "secret\rsecret\r")
    monkeypatch.setattr(passwords, "_COST", (4, 1, 2))
    hashes = []
    for keys in ("wrong\r", "secret\r", "secret\r"):
        assert ("High scores" in signing_in(board, keys).text) == (keys == "secret\r")
        hashes += board.sql("SELECT password FROM identities")[0]
    assert hashes[0].startswith("scrypt$2$1$1$") and hashes[1].startswith("scrypt$4$1$2$")
    assert hashes[2] == hashes[1]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_an_account_whose_accents_release_1_misread_still_opens(board, monkeypatch, encoding):
    handle, password = (text.encode(encoding).decode("cp437") for text in ("Jürgen", "grün1234"))
    with board.data.store.transaction(write=True) as db:
        accounts.sign_up(db, identify(TELNET, handle), passwords.hash_password(password))
    monkeypatch.setattr(passwords, "_COST", (4, 1, 2))
    for _ in range(2):  # The hash has been renewed by the second time.
        caller = board.call(None).type("\rJürgen\rgrün1234\r")
        assert "High scores" in caller.text and caller.call.player.id == 1


def test_the_cost_of_a_hash_meets_owasps_minimum_and_can_be_raised(monkeypatch):
    assert passwords._COST == (2**14, 8, 5)
    monkeypatch.setattr(passwords, "_COST", (2**15, 8, 1))  # This needs more than 32 MiB.
    assert passwords.hash_password("secret").startswith("scrypt$32768$")


def test_attempts_that_were_counted_under_a_wrong_clock_lock_nobody_out():
    limits = HourlyLimits()
    assert limits.take("address", 1, 2e9) and limits.take("address", 1, 1e9)
