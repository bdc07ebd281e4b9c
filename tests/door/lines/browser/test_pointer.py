"""The wheel, the page's own buttons, and presses that come twice."""

from playwright.sync_api import expect

from tests.door.lines.browser.tab import PHONE_ON_ITS_SIDE, PLAIN_TEXT, UPRIGHT_PHONE

_SHOW_PICTURE = "Show the picture"


def _sent_since(tab, count):
    """A last key shows that all that came before it has been sent."""
    tab.press("=").until(lambda: tab.sent[-1:] == [b"="])
    return tab.sent[count:-1]


def test_the_wheel_sends_one_report_for_a_notch_or_a_short_stroke(board, new_tab):
    tab = new_tab().at_title(board)
    tab.page.mouse.move(*tab.point_at(9, 4))
    for pixels in (120, -120, 15, 15, 15):
        tab.page.mouse.wheel(0, pixels)
    tab.until(lambda: len(tab.sent) == 3)
    assert _sent_since(tab, 0) == [b"\x1b[<%d;10;5M" % button for button in (65, 64, 65)]


def test_both_clicks_of_a_double_click_on_the_picture_go_to_the_door(board, new_tab):
    tab = new_tab().at_title(board)
    tab.press_twice(tab.point_at(9, 4), between=lambda: expect(tab.field).to_be_focused())
    assert _sent_since(tab, 0) == [b"\x1b[<0;10;5M\x1b[<0;10;5m"] * 2


def test_a_double_click_that_connects_again_stops_at_the_title(board, new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.at_menu(board).press("q").sees("Goodbye").press("Enter")
    expect(tab.notice).to_have_text("The call has ended.")
    tab.page.clock.fast_forward(1000)
    before = len(tab.sent)
    tab.press_twice(tab.point_at(40, 12), between=tab.button(PLAIN_TEXT).wait_for)
    assert (_sent_since(tab, before), tab.calls) == ([], 2)


def test_a_double_tap_on_the_fields_button_counts_once(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_title(board).press("Enter")
    tab.type_into_field("Ann", after="Handle").sees("Ann_")
    before = len(tab.sent)
    tab.press_twice(tab.middle_of("Go on"), finger=True)
    assert _sent_since(tab, before) == [b"\r"]


def test_a_double_click_on_plain_text_does_not_switch_back(board, new_tab):
    tab = new_tab().at_title(board)
    tab.press_twice(tab.middle_of(PLAIN_TEXT), between=tab.button(_SHOW_PICTURE).wait_for)
    assert _sent_since(tab, 0) == [b"p"]


def test_one_tap_leads_from_plain_text_to_the_picture_on_any_screen(board, new_tab):
    for device in (UPRIGHT_PHONE, PHONE_ON_ITS_SIDE):
        tab = new_tab(device).at_title(board)
        button, picture = tab.button(PLAIN_TEXT), tab.page.locator("canvas")
        assert button.bounding_box()["y"] < picture.bounding_box()["y"] + 44
        tab.press("p").sees("P for ANSI").press("Enter").type_into_field("An", after="Handle")
        tab.tap_button(_SHOW_PICTURE)
        expect(picture).to_be_visible()
        expect(picture).to_contain_text("Handle: An_")
        expect(tab.field).to_have_value("An")


def test_a_link_that_was_clicked_does_not_take_the_next_enter(board, new_tab):
    tab = new_tab().at_title(board)
    with tab.page.expect_popup() as scores:
        tab.page.get_by_role("link", name="Scores").click()
    scores.value.close()
    tab.press("Enter").sees("Handle")


def test_the_pointer_shows_what_can_be_clicked(board, new_tab):
    tab = new_tab().at_menu(board)
    picture = tab.page.locator("canvas")
    expect(picture).to_contain_text("High scores")
    for point, cursor in (
        (tab.point_at_words("High scores"), "pointer"),
        (tab.point_at(2, 23), "auto"),
    ):
        tab.page.mouse.move(*point)
        expect(picture).to_have_css("cursor", cursor)
