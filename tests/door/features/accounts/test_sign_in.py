import pytest

from door.features.accounts import passwords
from tests.door.setups import configure, seed_rolling


def dial(board, address="192.0.2.1", **info):
    return board.call(None, address=address, **info).type("\r")


def signed_up(board, handle="Tester", **info):
    return dial(board, **info).type(f"{handle}\rsecret\rsecret\r")


def at_menu_as(caller, name):
    return "Your record" in caller.text and caller.lines[23].startswith(f" {name} ")


def test_a_new_handle_makes_an_account_that_any_case_signs_in_to(board):
    first = signed_up(board)
    assert at_menu_as(first, "Tester")
    assert at_menu_as(dial(board).type("tESTER\rsecret\r"), "Tester")
    ((stored,),) = board.sql("SELECT password FROM identities")
    assert stored.startswith("scrypt$") and passwords.password_matches("secret", stored)
    assert b"secret" not in first.received


def test_enter_plays_as_an_unranked_guest(board):
    caller = dial(board).type("\r")
    assert at_menu_as(caller, "Guest")
    assert "Guests are not ranked." in caller.type("d\rqy").text


@pytest.mark.parametrize("rub_out", ["\x7f", "\b", "\x1b[3~"])
def test_backspace_erases_and_leaves_the_prompt_alone(board, rub_out):
    caller = dial(board)
    empty = caller.lines
    assert "Handle:  ac_" in caller.type(f"ab{rub_out}c").text
    assert caller.type(rub_out * 5).lines == empty


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("New\rabc\r", "at least 4"),
        ("New\rsecret\rsecrte\r", "did not match"),
        ("New\r\r", "Type your handle"),
        ("...\r", "ordinary letters"),
        ("Guest\r", "ordinary letters"),
        ("Tester\rwrong\r", "wrong password"),
        ("x" * 50, "Handle:  " + "x" * 20 + "_"),
    ],
)
def test_mistakes_are_explained(board, keys, words):
    signed_up(board)
    assert words in dial(board).type(keys).text


@pytest.mark.parametrize("handle", ["Old Timer", "old timer", "0ld_T1mer."])
def test_an_account_cannot_take_a_bbs_players_name(board, handle):
    board.at_menu("Old Timer")
    assert "too like another player's" in dial(board).type(f"{handle}\r").text


def test_an_account_made_first_is_another_player_and_is_marked(board):
    signed_up(board).type("d\r").play_dice()
    caller = board.playing("dice").play_dice()
    assert ". ~Tester" in caller.text and ". Tester" in caller.text


def test_wrong_passwords_are_counted_across_calls_and_forgotten_in_an_hour(board):
    configure(board, wrong_passwords_per_hour=2)
    signed_up(board)
    for _ in range(2):
        dial(board).type("Tester\rwrong\r")
    assert dial(board).type("Tester\rsecret\r").ending.logged == "wrong passwords"
    assert at_menu_as(dial(board, "192.0.2.2").type("Tester\rsecret\r"), "Tester")
    board.time += 3601
    for _ in range(3):
        assert at_menu_as(dial(board).type("Tester\rsecret\r"), "Tester")


def test_new_accounts_are_limited_by_address(board):
    configure(board, new_accounts_per_hour=1)
    signed_up(board, "First")
    assert "Too many new accounts" in signed_up(board, "Second").text


def test_one_callers_guesses_do_not_shut_a_gateway(board):
    configure(board, wrong_passwords_per_hour=1, new_accounts_per_hour=1)
    for handle in ("First", "Second"):
        assert at_menu_as(signed_up(board, handle, gateway=True), handle)
    dial(board, gateway=True).type("First\rwrong\rwrong\r")
    assert at_menu_as(dial(board, gateway=True).type("Second\rsecret\r"), "Second")


def test_signing_in_has_a_time_limit_that_typing_does_not_extend(board):
    slow, quick = dial(board), dial(board).type("\r")
    assert slow.wait(119_000).type("x").wait(1000).ending.logged == "slow sign-in"
    assert not quick.wait(121_000).ending


def test_guests_and_sign_ups_can_be_turned_off(board):
    configure(board, guests=False, sign_ups=False)
    assert "no guests" in dial(board).type("\r").text
    assert "takes no new ones" in dial(board).type("Tester\r").text


def test_the_fifth_wrong_password_ends_the_call(board):
    configure(board, wrong_passwords_per_hour=100)
    signed_up(board)
    caller = dial(board).type("Tester\r" + "wrong\r" * 4)
    assert not caller.ending
    assert caller.type("wrong\r").ending.logged == "wrong passwords"


def test_an_address_has_one_count_of_wrong_passwords_that_a_right_one_does_not_clear(board):
    configure(board, wrong_passwords_per_hour=2)
    signed_up(board, "First"), signed_up(board, "Second")
    dial(board).type("First\rwrong\r")
    assert at_menu_as(dial(board).type("First\rsecret\r"), "First")
    dial(board).type("First\rwrong\r")
    assert dial(board).type("Second\rsecret\r").ending.logged == "wrong passwords"


def test_new_accounts_from_one_address_do_not_count_against_another(board):
    configure(board, new_accounts_per_hour=1)
    signed_up(board, "First")
    assert at_menu_as(signed_up(board, "Second", address="192.0.2.2"), "Second")


def test_extra_spaces_in_a_handle_are_ignored(board):
    signed_up(board, "Old Timer")
    assert at_menu_as(dial(board).type(" Old  Timer \rsecret\r"), "Old Timer")


def test_a_password_of_four_characters_is_long_enough(board):
    assert at_menu_as(dial(board).type("Tester\rabcd\rabcd\r"), "Tester")


def test_a_locked_store_is_explained_and_the_caller_can_try_again(board):
    signed_up(board)
    caller = dial(board)
    board.lock_store("EXCLUSIVE")
    assert "cannot be reached just now" in caller.type("Tester\r").wait(3100).text
    board.unlock_store()
    assert at_menu_as(caller.type("Tester\rsecret\r"), "Tester")


def test_two_accounts_with_one_password_store_different_hashes(board):
    signed_up(board, "First"), signed_up(board, "Second")
    assert len(board.sql("SELECT DISTINCT password FROM identities")) == 2


def test_a_password_still_works_after_the_cost_of_hashing_is_raised(board, monkeypatch):
    signed_up(board)
    monkeypatch.setattr(passwords, "_COST", (4, 2, 1))
    assert at_menu_as(dial(board).type("Tester\rsecret\r"), "Tester")


def test_a_mistyped_password_is_asked_for_again_and_never_shown(board):
    signed_up(board)
    caller = dial(board).type("Tester\rsecert\r")
    assert "wrong password" in caller.text and "Password:" in caller.text
    assert b"secret" not in caller.sent_for("secret") and at_menu_as(caller.type("\r"), "Tester")


def test_a_second_enter_after_the_handle_stays_at_the_password(board):
    signed_up(board)
    assert at_menu_as(dial(board).type("Tester\r\rsecret\r"), "Tester")


@pytest.mark.parametrize("keys", ["\x1b[27u", "\r\r"], ids=["Esc", "Enter twice"])
def test_the_password_can_be_backed_out_of(board, keys):
    signed_up(board)
    assert "Handle:" in dial(board).type("Tester\rwrong\r" + keys).text


def test_a_new_account_keeps_what_its_guest_chose(board):
    dial(board).type("\romw\riAnn\rsecret\rsecret\r").hang_up()
    options = dial(board).type("Ann\rsecret\r").call.terminal.options
    assert options.marks and not options.watchers


def test_plain_text_from_the_title_is_not_kept_in_an_older_account(board):
    signed_up(board)
    caller = board.call(None).type("p\rTester\rsecret\r")
    assert caller.call.terminal.display.plain
    caller.type("s").hang_up()
    options = dial(board).type("Tester\rsecret\r").call.terminal.options
    assert options.sound and not options.plain


def test_only_a_guests_menu_offers_to_sign_in_and_then_any_waiting_game(board):
    signed_up(board).type("d\r ").hang_up()
    guest = dial(board).type("\r")
    assert "Sign in" in guest.text
    assert "Resume it?" in guest.type("iTester\rsecret\r").text
    assert at_menu_as(guest.type("q"), "Tester") and "Sign in" not in guest.text


@pytest.mark.parametrize(
    ("keys", "screen"), [("i", "High scores"), ("td\r", "same deal"), ("d\r 9\rqyk", "Game over")]
)
def test_esc_at_the_handle_backs_a_guest_out(board, keys, screen):
    caller = board.at_menu(None, seed=seed_rolling(9)).type(keys)
    assert "Handle:" in caller.text and screen in caller.type("An\x1b[27u").text


def test_the_title_says_how_long_there_is_to_sign_in(board):
    caller = board.call(None)
    assert "2 min to sign in" in caller.text and "1 min to sign in" in caller.wait(61_000).text
    assert "Nobody has signed in" in caller.wait(60_000).text and "Time left" not in caller.text
    assert "Time left 60 min" in board.at_menu(None).text


@pytest.mark.parametrize("handle", ["A1ice", "AIice", "Al ice", "Alicé", "alice."])
def test_a_look_alike_of_another_account_is_refused(board, handle):
    signed_up(board, "Alice")
    assert "too like" in dial(board).type(f"{handle}\r").text


def test_guessing_through_a_gateway_is_slowed_and_the_owner_still_gets_in(board):
    signed_up(board)
    for _ in range(6):
        stranger = dial(board, gateway=True).type("Tester\r" + "wrong\r" * 5)
        stranger.wait(110_000)
    owner = dial(board, gateway=True).wait(110_000).type("Tester\rsecret\r")
    assert "takes a moment" in owner.wait(29_000).text
    assert at_menu_as(owner.wait(1100), "Tester")


def test_the_time_to_sign_in_begins_again_for_the_password_but_only_once(board):
    caller = board.call(None).type("\r").wait(100_000).type("Ann\r").wait(100_000)
    assert not caller.type("\rBob\r").wait(19_000).ending
    assert caller.wait(2000).ending.logged == "slow sign-in"
