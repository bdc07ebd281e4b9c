"""The keyboard's limits, plain text and sound."""

from playwright.sync_api import expect

from door.features.accounts import passwords
from tests.door.lines.browser.tab import PLAIN_TEXT

_NOTE_EACH_PITCH = """
  window.pitches = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    pitches.push(Math.round(this.frequency.value));
    start.call(this, when);
  };
"""


def test_shortcuts_and_tab_stay_with_the_browser_and_a_long_paste_is_cut(board, new_tab):
    tab = new_tab().at_title(board).press("Control+c", "Alt+x", "F2", "Tab", "Tab")
    expect(tab.page.get_by_role("link", name="Scores")).to_be_focused()
    tab.press("x").type_into_field("o", after="Handle").sees("Handle:  o_")
    tab.press("Backspace").sees("Handle:  _")
    assert tab.sent[0] == b"x"

    tab.page.context.grant_permissions(["clipboard-write"])
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", "ñ" * 5000)
    tab.page.mouse.click(*tab.point_at(1, 1))
    tab.press("Control+v").sees(f"Handle:  {'ñ' * 20}_")
    expect(tab.field).to_have_value("ñ" * 20)
    tab.press("Backspace", "Enter").sees(f"Welcome, {'ñ' * 19}.")
    expect(tab.field).to_have_attribute("type", "password")
    tab.press("Control+v").sees("*" * 31)
    expect(tab.field).to_have_value("ñ" * passwords.MAX_LENGTH)


def test_plain_text_is_a_live_log_of_real_text_and_is_kept_for_the_next_call(board, new_tab):
    tab = new_tab().at_title(board).press("Tab")
    expect(tab.button(PLAIN_TEXT)).to_be_focused()
    log = tab.press("Enter").page.get_by_role("log")
    lines = log.get_by_role("paragraph")
    expect(lines.last).to_have_text("Press Enter to begin, or P for ANSI.")
    expect(tab.page.locator("canvas")).to_be_hidden()

    tab.press("Enter").type_into_field("<b>Anx", after="Handle").press("Backspace", "n")
    expect(lines.last).to_have_text("Handle: <b>Ann")
    tab.press(*["Backspace"] * 6, "Enter").sees("Your choice?")
    tab.page.keyboard.insert_text("o")
    tab.sees("Plain text")

    # Each pair of keys prints the menu and the options again, until the log is full.
    tab.page.keyboard.insert_text("qo" * 15)
    tab.page.keyboard.insert_text("qo" * 15)
    expect(log).not_to_contain_text("Handle")
    assert lines.count() == 500
    expect(lines.last).to_be_in_viewport()

    tab.page.clock.install()
    tab.page.keyboard.insert_text("qq")
    tab.sees("Goodbye").press("Enter")
    expect(tab.notice).to_have_text("The call has ended.")
    tab.page.clock.fast_forward(1000)
    tab.press("x")
    expect(lines.last).to_have_text("Press Enter to begin, or P for ANSI.")
    expect(log).not_to_contain_text("Goodbye")
    tab.press("p")
    expect(tab.page.locator("canvas")).to_contain_text("for screen readers")
    expect(log).to_be_hidden()


def test_sound_plays_once_it_is_switched_on(board, new_tab):
    tab = new_tab()
    tab.page.add_init_script(_NOTE_EACH_PITCH)
    assert tab.at_menu(board).page.evaluate("pitches") == []
    tab.page.mouse.click(*tab.point_at_words("sound is off"))
    # The tune is C, E, G and the C above.
    assert tab.until(lambda: tab.page.evaluate("pitches")) == [1047, 1319, 1568, 2093]
    expect(tab.page.locator("canvas")).to_contain_text("sound is on")
    assert "T240" not in tab.page.locator("canvas").text_content()


def test_commands_work_on_any_layout_and_answers_are_typed_as_they_are(board, new_tab):
    shift = {"modifiers": 8}
    keys = [
        ("é", "Digit2", {}, "2"),  # French
        ("(", "Digit5", {}, "5"),
        ("2", "Digit2", shift, "2"),
        ("?", "KeyM", shift, "?"),
        ("a", "KeyQ", {}, "a"),
        ("Dead", "Digit9", {}, "9"),
        ("з", "KeyP", {}, "p"),  # Russian
        ("Д", "KeyL", shift, "l"),
        ("?", "Digit7", shift, "?"),
        (";", "KeyQ", {}, "q"),  # Greek
        ("ξ", "KeyJ", {}, "j"),
        ("'", "KeyW", {}, "w"),  # Hebrew
        ("'", "KeyQ", {}, "'"),  # Dvorak
        ("!", "Digit1", shift, "!"),
    ]
    tab = new_tab().at_menu(board)
    expect(tab.page.locator("canvas")).to_contain_text("High scores")
    before = len(tab.sent)
    with tab.slow_line():
        for key, code, details, _ in keys:
            tab.press_on_layout(key, code, **details)
    tab.until(lambda: len(tab.sent) == before + len(keys))
    assert tab.sent[before:] == [command.encode() for *_, command in keys]

    tab = new_tab().at_title(board).press("Enter").type_into_field("", after="Handle")
    tab.press_on_layout("é", "Digit2").press_on_layout("з", "KeyP")
    tab.until(lambda: tab.sent[1:] == ["é".encode(), "з".encode()])


def test_tab_is_the_doors_where_it_is_shown_and_shift_tab_still_reaches_the_links(board, new_tab):
    tab = new_tab().at_menu(board).press("h")
    expect(tab.page.locator("canvas")).to_contain_text("Tab")
    tab.press("Tab").until(lambda: tab.sent[-1] == b"\t")
    link = tab.page.get_by_role("link", name="Scores")
    expect(link).not_to_be_focused()
    tab.press("Shift+Tab")
    expect(link).to_be_focused()
    tab.press("ArrowRight", "Enter").sees("How to play")


def test_a_held_enter_answers_one_screen(board, new_tab):
    tab = new_tab().at_title(board)
    for _ in range(3):
        tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    tab.type_into_field("x", after="Handle").sees("Handle:  x_")
