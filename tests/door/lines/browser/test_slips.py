"""A slip of the mouse or the finger does not cost the day's only attempt."""

import pytest

from tests.door.lines.browser.tab import DESKTOP, UPRIGHT_PHONE


def _in_the_daily(board, tab):
    tab.at_title(board).press("Enter").type_into_field("Ann\nsecret\nsecret\nn", after="Handle")
    tab.sees("High scores").press("t").sees("one attempt").press("d")
    return tab.sees("Tim Rivers").press("Enter").sees("Round 1 of 5")


def _calls_again(board, tab):
    """Stops with the password typed, and not yet sent."""
    tab.at_title(board).press("Enter").type_into_field("Ann\n", after="Handle")
    return tab.type_into_field("secret", after="Password").sees("******")


@pytest.mark.parametrize("device", [DESKTOP, UPRIGHT_PHONE], ids=["mouse", "finger"])
def test_a_double_click_after_the_password_stops_at_the_next_offer(board, new_tab, device):
    tab = _calls_again(board, _in_the_daily(board, new_tab(device)))
    point = tab.point_at_words("go on") if device is DESKTOP else tab.middle_of("Go on")
    tab.press_twice(point, between=lambda: tab.sees("Remember"), finger=device is UPRIGHT_PHONE)
    # Had the second click answered the offer in any way, N would not lead to the next.
    tab.press("n").sees("Resume it?").press("q").sees("High scores").press("t").sees(
        "waiting for you"
    )


def test_a_tap_that_just_misses_a_question_never_ends_the_game(board, new_tab):
    tab = _calls_again(board, _in_the_daily(board, new_tab(UPRIGHT_PHONE))).press("Enter")
    tab.sees("Remember this").press("n")
    tab.page.locator("canvas", has_text="Resume it?").wait_for()
    x, y = tab.point_at_words("Resume it?")
    tab.tap((x, y + 7)).tap_button("Resume").sees("Round 1 of 5")


def test_what_destroys_is_never_where_the_last_tap_was(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_menu(board).tap_button("Dice Rollers").tap_button("Play")
    usual = tab.tap_button("Quit").middle_of("Quit the game")
    tab.tap_button("Play on").middle_of("Roll")
    tab.tap(usual).middle_of("Done")  # That is where Scores is.
    tab.press("q").middle_of("Roll")
    assert tab.press("q").middle_of("Quit the game")[0] > usual[0] + 150


def test_a_button_that_was_pressed_for_one_screen_does_nothing_on_the_next(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_menu(board).tap_button("Options")
    tab.tap_button("Done").tap_button("Dice Rollers").middle_of("Play")
    with tab.slow_line():
        tab.tap_button("Back").tap_button("Back")  # Both are Q, which would leave the menu too.
    tab.sees("High scores").tap_button("Options").sees("Colour marks")
