"""The page's field and the door's answer always agree."""

from itertools import cycle

from playwright.sync_api import expect

from tests.door.lines.browser.tab import UPRIGHT_PHONE


def _at_handle(board, tab):
    return tab.at_title(board).press("Enter").type_into_field("", after="Handle")


def test_a_click_on_rub_out_reaches_the_field_even_in_mid_word(board, new_tab):
    tab = _at_handle(board, new_tab())
    tab.compose("May", "Maya").sees("Maya_").page.mouse.click(*tab.point_at_words("rub out"))
    expect(tab.sees("May_").field).to_have_value("May")
    tab.compose(final="a").sees("Handle:  Maya_").press("Enter").sees("New password")

    # The door shows fewer stars than these, so rubbing one out changes nothing on its screen.
    password = "correct horse battery staple, and some more"
    tab.compose(final=f"{password}!").sees("*****")
    tab.page.mouse.click(*tab.point_at_words("rub out"))
    expect(tab.field).to_have_value(password)
    tab.press("Enter").sees("Password again").compose(final=password).press("Enter")
    tab.sees("Remember this").press("n").sees("High scores")
    assert "horse" not in "".join(tab.states)


def test_initials_are_cut_and_made_capitals_in_the_field_too(board, new_tab):
    tab = _at_handle(board, new_tab())
    tab.page.keyboard.type("Gus\nsecret\nsecret\nn")
    tab.sees("High scores").press("r").sees("how to play").press("Enter").sees("Target 550")
    # Sweeping the ramp finds a tile to hurry, and dropping it early scores a point.
    sweep = cycle(["ArrowRight"] * 9 + ["ArrowLeft"] * 9)
    tab.until(lambda: tab.press(next(sweep), "k", "Space").emulator.number_after("Score"), 20)
    tab.press("q").sees("Quit this game?").press("y").type_into_field("gusty", after="initials")
    expect(tab.field).to_have_value("GUS")
    tab.press("Backspace").sees("GU_")
    expect(tab.field).to_have_value("GU")


def test_on_a_slow_line_nothing_typed_ahead_is_lost_or_shown(board, new_tab):
    tab = _at_handle(board, new_tab())
    password = "longer than any handle can be"
    with tab.slow_line():
        tab.page.keyboard.type(f"Ann\n{password}")
        expect(tab.field).to_have_css("color", "rgba(0, 0, 0, 0)")
    expect(tab.sees("New password").field).to_have_attribute("type", "password")
    expect(tab.field).to_have_value(password)

    with tab.slow_line():
        tab.page.mouse.click(*tab.point_at_words("go on"))
        tab.page.keyboard.type(password[:6])
    expect(tab.sees("Password again").field).to_have_value(password[:6])
    tab.page.keyboard.type(f"{password[6:]}\n")
    tab.sees("Remember this").press("n").sees("High scores")


def test_rubbing_out_past_the_limit_on_a_slow_line_takes_only_what_the_field_lost(board, new_tab):
    tab = _at_handle(board, new_tab())
    with tab.slow_line():
        tab.compose(final="abcdefghijklmnopqrstuvw").press(*["Backspace"] * 4)
    expect(tab.sees("abcdefghijklmnopqrs_").field).to_have_value("abcdefghijklmnopqrs")


def test_keys_typed_before_the_field_opens_are_in_it_and_esc_empties_it(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_title(board)
    with tab.slow_line():
        tab.press("Enter", "R").press_on_layout("é", "Digit2").press("m", "y")
    expect(tab.sees("Handle:  Rémy_").field).to_have_value("Rémy")
    tab.press("Enter").type_into_field("secret", after="New password").tap_button("Back")
    expect(tab.sees("Handle:").field).to_have_attribute("type", "text")
    assert tab.field.input_value() in ("", "Rémy")


def test_the_enter_that_confirms_composed_text_in_safari_is_not_an_answer(board, new_tab):
    tab = _at_handle(board, new_tab()).compose("e", final="é")
    tab.press_on_layout("Enter", "Enter", windowsVirtualKeyCode=229).press("x")
    tab.sees("Handle:  éx_")


def test_a_wrong_password_is_asked_again_in_an_empty_field_that_hides_it(board, new_tab):
    tab = _at_handle(board, new_tab())
    tab.page.keyboard.type("Ann\nsecret\nsecret\nn")
    _at_handle(board, tab.sees("High scores")).page.keyboard.type("Ann\n")
    tab.type_into_field("sceret", after="Password").sees("******")
    tab.page.mouse.click(*tab.point_at_words("go on"))
    expect(tab.field).to_have_value("")
    expect(tab.field).to_have_attribute("type", "password")
    tab.page.keyboard.type("secret\n")
    tab.sees("Remember this").press("n").sees("High scores")
