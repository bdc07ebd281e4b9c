"""A phone is remembered, goes straight to its games, and is forgotten."""

import pytest
from playwright.sync_api import expect

from door.cli.main import main
from tests.door.lines.browser.tab import PLAIN_TEXT, UPRIGHT_PHONE

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"


@pytest.fixture
def phone(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE | {"user_agent": ANDROID})
    tab.at_title(board).tap_button("Begin").signs_up("Ann", remember=True)
    tab.sees("High scores").button("Sign out").wait_for()
    return tab


def reload(tab):
    calls = tab.calls
    tab.page.reload()
    tab.until(lambda: tab.calls > calls)
    return tab


def test_the_daily_is_two_taps_from_its_link_and_one_from_a_reload(board, phone):
    assert phone.page.evaluate("document.cookie") == ""
    phone.visit(board, "?daily=rampcube").sees("daily challenge")
    expect(phone.button(PLAIN_TEXT)).to_be_hidden()
    phone.tap_button("Play").sees("Target").tap_button("Start").button("Pause").wait_for()
    reload(phone).sees("Resume it?").tap_button("Resume").sees("Paused")


def sign_out(tab, board):
    tab.tap_button("Sign out").sees("You are signed out")
    expect(tab.notice).to_have_text("The call has ended.")
    assert tab.page.context.cookies() == []


def forget_in_options(tab, board):
    tab.press("o").sees("Colour marks").tap_button("Browsers").tap_words("Chrome on Android")
    tab.sees("Forget this browser?").tap_button("Forget it").sees("Colour marks")


def change_password_elsewhere(tab, board):
    board.call().send("\rAnn\rsecret\rocsecret\rbetter\rbetter\r").expect("1 browser will no")


def reset_password(tab, board):
    assert main(["reset-password", "Ann", "--yes", "--data", str(board.data.path)]) == 0


def delete_player(tab, board):
    assert main(["delete-player", "Ann", "--yes", "--data", str(board.data.path)]) == 0


@pytest.mark.parametrize(
    "forget",
    [sign_out, forget_in_options, change_password_elsewhere, reset_password, delete_player],
)
def test_a_forgotten_browser_must_sign_in(board, phone, forget):
    cookies = phone.page.context.cookies()
    forget(phone, board)
    phone.page.context.add_cookies(cookies)  # Not even a copy of its secret is honoured.
    reload(phone).sees("two games").tap_button("Begin").sees("Handle")
    expect(phone.button("Sign out")).to_be_hidden()
