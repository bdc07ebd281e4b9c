"""A slip of the mouse or the finger does not cost the day's only attempt."""

import pytest

from tests.door.lines.browser.tab import DESKTOP, UPRIGHT_PHONE


def _in_the_daily(board, tab):
    tab.at_title(board).press("Enter").type_into_field("Ann\nsecret\nsecret\n", after="Handle")
    tab.sees("High scores").press("t").sees("one attempt").press("d")
    return tab.sees("how to play").press("Enter").sees("Round 1 of 5")


def _calls_again(board, tab):
    """Stops with the password typed, and not yet sent."""
    tab.at_title(board).press("Enter").type_into_field("Ann\n", after="Handle")
    return tab.type_into_field("secret", after="Password").sees("******")


@pytest.mark.parametrize("device", [DESKTOP, UPRIGHT_PHONE], ids=["mouse", "finger"])
def test_a_double_click_after_the_password_stops_at_the_offer_to_resume(board, new_tab, device):
    tab = _calls_again(board, _in_the_daily(board, new_tab(device)))
    point = tab.point_at_words("go on")
    tab.press_twice(point, between=lambda: tab.sees("Resume it?"), finger=device is UPRIGHT_PHONE)
    # Had the second click answered the offer in any way, Q would not lead to the menu.
    tab.press("q").sees("High scores").press("t").sees("waiting for you")


def test_a_tap_that_just_misses_a_question_never_ends_the_game(board, new_tab):
    tab = _calls_again(board, _in_the_daily(board, new_tab(UPRIGHT_PHONE))).press("Enter")
    tab.page.locator("canvas", has_text="Resume it?").wait_for()
    x, y = tab.point_at_words("Resume it?")
    tab.page.touchscreen.tap(x, y + 7)
    # The tap may have raised a second question, where Enter keeps the game.
    tab.press("Enter", "Enter").sees("Round 1 of 5").press("q")
    x, y = tab.point_at_words("/N")  # Its middle is the N.
    tab.page.touchscreen.tap(x - 8, y)
    tab.press("Enter").until(lambda: tab.sent[-1] == b"\r")
    _calls_again(board, tab).press("Enter").sees("Resume it?")
