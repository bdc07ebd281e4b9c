"""The page answers probes, pauses when it is not in front, and says when the line is quiet."""

import pytest
from playwright.sync_api import expect

LEAVING = {
    "blur": "dispatchEvent(new Event('blur'))",
    "pagehide": "dispatchEvent(new Event('pagehide'))",
    "hidden": """Object.defineProperty(document, 'hidden', {value: true});
        document.dispatchEvent(new Event('visibilitychange'))""",
}


@pytest.fixture
def tab(board, new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.at_menu(board).press("r").sees("how to play").press("Enter").sees("Target 550")
    tab.until(lambda: b"\x1b[1;1R" in tab.sent)
    return tab


@pytest.mark.parametrize("script", LEAVING.values(), ids=LEAVING)
def test_the_game_pauses_for_free_when_the_page_is_not_in_front(tab, script):
    tab.page.evaluate(script)
    assert "Pause 1" not in tab.sees("Paused").text


def test_a_quiet_line_is_shown_until_it_comes_back_on_the_same_call(tab):
    notice = tab.page.locator("#quiet")
    tab.press("p").sees("Paused")
    with tab.slow_line():
        tab.press("x").page.clock.fast_forward(2900)
        expect(notice).to_contain_text("gone quiet")
    expect(notice).to_be_empty()
    sent = len(tab.sent)
    tab.page.clock.fast_forward(10_000)
    expect(notice).to_be_empty()
    assert (len(tab.sent), tab.calls) == (sent, 1)
