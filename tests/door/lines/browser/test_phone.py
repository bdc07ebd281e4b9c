"""The page on a phone: by touch alone, upright and on its side, and sharing the result."""

import pytest
from playwright.sync_api import expect

from games.dice.solver import sets_for
from games.dice.ui import DiceUI
from tests.door.lines.browser.tab import PHONE_ON_ITS_SIDE, SMALL_PHONE, UPRIGHT_PHONE

_SHARE_SHEET = """
  navigator.share = async ({ text }) => {
    window.shared = navigator.userActivation.isActive ? text : "not in a tap";
  };
"""


def _driver(board):
    return list(board.server.runtime.listed_calls)[-1]


def _game(board):
    return _driver(board).call.activity.game.recorder.game


def _tap_on(tab, board, key):
    """Tap the middle of the largest part of the picture that means this key."""

    async def regions():
        return _driver(board).session.screen.click_regions()

    meant = (region for region in board._run(regions()) if region.key == key)
    x, y, width, height, *_ = max(meant, key=lambda region: region.width * region.height)
    tab.tap(tab.point_at(x + (width - 1) / 2, y + (height - 1) / 2))


def _let_the_grid_fill(board):
    async def wait_an_hour():
        driver, game = _driver(board), _game(board)
        game.advance(game.now + 3_600_000)
        driver.session.screen._after_change()
        driver.receive()

    board._run(wait_an_hour())


def _signed_up(board, tab):
    return tab.at_title(board).tap_button("Begin").signs_up("Ann").sees("High scores")


def _in_rampcube(board, tab):
    tab.at_title(board).tap_button("Begin").tap_button("Play as a guest").tap_button("Rampcube")
    tab.tap_button("Play").until(lambda: {"Start", "Pause"} & set(tab.buttons))
    if "Start" in tab.buttons:
        tab.tap_button("Start")
    tab.middle_of("Pause")
    return tab


def _shared_by(tab, button):
    tab.page.evaluate("window.shared = null")
    return tab.tap_button(button).until(lambda: tab.page.evaluate("shared")).split("\n")


def test_the_dice_daily_by_touch_alone_is_shared_then_and_on_a_later_call(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE)
    tab.page.add_init_script(_SHARE_SHEET)
    _signed_up(board, tab).tap_button("Today's challenge").middle_of("Month's standing")
    tab.tap_button("Dice Rollers").tap_button("Play").middle_of("Roll")
    picture, game = tab.page.locator("canvas").bounding_box(), _game(board)
    for number in range(1, 6):
        tab.tap_button("Roll").middle_of("Take")
        for each in sets_for(game.board, game.roll)[0]:
            _tap_on(tab, board, str(each))
        # One roll a round is enough, and keeps the test short.
        tab.tap_button("Take").middle_of("Roll")
        tab.tap_button("End round").middle_of("Play on")
        assert tab.page.locator("canvas").bounding_box() == picture
        tab.tap_button("End round").tap_button("Next round" if number < 5 else "Go on")
    tab.middle_of("Share")
    tab.sees("Game over").finger((180, 400))
    tab.finger((180, 370), kind="touchMove")
    tab.finger()
    tab.until(lambda: tab.sent[-1].startswith(b"\x1b[<65;"))  # A swipe is the wheel, and no click.

    line, *squares, link = shared = _shared_by(tab, "Share")
    assert line.startswith("Dice Rollers daily 2") and f": {game.score} points" in line
    assert len(squares) == 5 and not any(row.isascii() for row in squares)
    assert link == f"{tab.page.url}?daily=dice&result=1"

    tab.at_title(board).tap_button("Begin").type_into_field("Ann\nsecret\n", after="Handle")
    tab.tap_button("Not now").tap_button("Today's challenge")
    assert _shared_by(tab, "Share Dice Rollers") == shared


def test_the_rampcube_daily_by_touch_alone_is_copied_where_there_is_no_sheet(board, new_tab):
    tab = new_tab(SMALL_PHONE)
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    _signed_up(board, tab).tap_button("Today's challenge").middle_of("Month's standing")
    tab.tap_button("Rampcube").tap_button("Play").tap_button("Start").middle_of("Drop")
    game, places = _game(board), [tab.middle_of(name) for name in ("Hurry", "Drop")]
    columns = [tab.point_at(4 * column + 1, 15) for column in range(10)]
    while not game.score:
        tab.tap(columns[0])
        columns.append(columns.pop(0))
        for place in places:
            tab.tap(place)
    _let_the_grid_fill(board)
    tab.tap_button("Go on")
    expect(tab.tap_button("Share").page.get_by_role("dialog")).to_contain_text("Copied")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert f": {game.score} point" in copied and copied.endswith("?daily=rampcube&result=1")


def test_an_ordinary_games_replay_is_shown_to_be_selected_if_it_cannot_be_copied(board, new_tab):
    tab = new_tab()
    tab.page.add_init_script("delete Navigator.prototype.clipboard; document.execCommand = () => 0")
    tab.at_title(board).press("Enter").type_into_field("Ann\nsecret\nsecret\nn", after="Handle")
    tab.sees("High scores").press("d").sees("Tim Rivers").press("Enter").sees("Round 1").press(
        "q", "y"
    )
    tab.button("Share").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("Copy this")
    assert tab.page.evaluate("String(getSelection())").endswith(f"{tab.page.url}replay/1")
    sent = len(tab.sent)
    expect(tab.press("Escape").page.get_by_role("dialog")).to_be_hidden()
    assert b"\x1b[27u" not in tab.sent[sent:]


@pytest.mark.parametrize("device", [UPRIGHT_PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE])
def test_a_game_is_large_enough_and_no_button_is_small_or_covers_it(board, new_tab, device):
    tab, window = _in_rampcube(board, new_tab(device)), device["viewport"]
    picture = tab.page.locator("canvas").bounding_box()
    assert picture["height"] >= 0.55 * window["height"]
    if window["width"] < window["height"]:
        assert picture["width"] / 39 >= 9
        assert all('"size": [39,' in state for state in tab.states)  # From the first frame on.
    assert sorted(tab.buttons) == ["Drop", "Hurry", "Left", "Pause", "Right"]
    for leave in (), ("Pause", "Quit", "Quit the game", "Go on"):
        for name in leave:
            tab.tap_button(name)
        tab.middle_of("High scores" if leave else "Drop")
        for box in (each.bounding_box() for each in tab.page.locator("#pad button").all()):
            assert min(box["width"], box["height"]) >= 44
            assert box["y"] + box["height"] <= window["height"]
            is_beside = not picture["x"] - box["width"] < box["x"] < picture["x"] + picture["width"]
            assert is_beside or box["y"] >= picture["y"] + picture["height"]


def test_in_a_running_game_a_finger_counts_as_it_touches_and_a_held_arrow_repeats(board, new_tab):
    tab = _in_rampcube(board, new_tab(UPRIGHT_PHONE))
    field = _game(board).field
    tab.finger(tab.point_at(1, 12))
    tab.until(lambda: field.after_waiting_moves()[0] == 0)
    tab.finger()
    tab.finger(tab.middle_of("Right"))
    tab.until(lambda: field.after_waiting_moves()[0] >= 3)
    tab.finger()


def test_turning_the_phone_pauses_the_game_and_a_guest_is_asked_before_leaving(board, new_tab):
    tab = _in_rampcube(board, new_tab(UPRIGHT_PHONE))
    tab.page.set_viewport_size({"width": 844, "height": 390})
    assert tab.sees("Paused").state["size"] == [79, 24]
    tab.tap_button("Play on").middle_of("Pause")
    with tab.page.expect_event("dialog") as asked:
        tab.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    assert tab.calls == 1


def test_after_a_reload_or_a_dropped_line_one_tap_leads_to_the_paused_game(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_title(board).tap_button("Begin").signs_up("Ann", remember=True)
    tab.tap_button("Today's challenge").middle_of("Month's standing")
    tab.tap_button("Rampcube").tap_button("Play").tap_button("Start").middle_of("Pause")

    def drop():
        board.loop.call_soon_threadsafe(_driver(board)._line.transport.abort)

    for mishap in drop, tab.page.reload:
        tab.until(lambda: _game(board).now)
        reached = _game(board).now
        mishap()
        tab.tap_button("Resume").sees("Paused")
        assert _game(board).now >= reached
        tab.tap_button("Play on").middle_of("Pause")
    assert tab.calls == 3


def test_the_question_and_its_error_stay_above_a_keyboard_that_moves_nothing(board, new_tab):
    tab = new_tab(SMALL_PHONE).at_title(board).tap_button("Begin")
    tab.type_into_field("Ann\nab\n", after="Handle").sees("at least")
    picture = tab.page.locator("canvas").bounding_box()
    # Some browsers make room for the keyboard by shrinking the window, until it is wider than high.
    tab.page.set_viewport_size({"width": 360, "height": 300})
    form = tab.page.locator("form")
    for part in form.get_by_text("at least"), form.get_by_text("New password"), tab.field:
        expect(part).to_be_in_viewport(ratio=1)
    assert tab.page.locator("canvas").bounding_box() == picture
    assert not any(b"[?2;" in message for message in tab.sent)


def test_a_password_manager_finds_both_fields_and_may_fill_both_at_once(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_title(board).tap_button("Begin")
    handle = tab.page.locator("form input[autocomplete=username]")
    tab.type_into_field("Ann\n", after="Handle")
    expect(tab.field).to_have_attribute("autocomplete", "new-password")
    expect(handle).to_have_value("Ann")
    tab.page.keyboard.type("secret\nsecret\nn")
    tab.sees("High scores")

    tab.at_title(board).tap_button("Begin")
    handle.fill("Ann")
    tab.page.locator("form input[autocomplete=current-password]").fill("secret", force=True)
    tab.tap_button("Go on").sees("******").tap_button("Go on").sees("Remember this")


def test_a_game_that_names_no_buttons_can_be_played_with_the_phones_keyboard(
    board, new_tab, monkeypatch
):
    monkeypatch.delattr(DiceUI, "buttons")
    tab = new_tab(UPRIGHT_PHONE).at_menu(board).tap_button("Dice Rollers").tap_button("Play")
    expect(tab.tap_button("Keyboard").field).to_be_focused()
    tab.compose(final=" ").until(lambda: _game(board).rolls)
    expect(tab.tap_button("Close").field).to_be_hidden()


def test_the_menus_last_buttons_are_a_tap_away_on_a_small_phone(board, new_tab):
    tab = new_tab(SMALL_PHONE).at_menu(board).tap_button("More")
    tab.tap_button("Options").sees("Colour marks")


def test_a_remembered_caller_is_two_taps_from_a_daily_and_cannot_sign_out_in_it(board, new_tab):
    tab = new_tab(UPRIGHT_PHONE).at_title(board).tap_button("Begin").signs_up("Ann", remember=True)
    expect(tab.button("Sign out")).to_be_visible()
    tab.visit(board).until(lambda: tab.calls == 2)
    tab.tap_button("Dice Rollers daily").tap_button("Play").middle_of("Roll")
    assert _driver(board).call.activity.game.mode == "Daily"
    expect(tab.button("Sign out")).to_be_hidden()


def test_a_dailys_link_asks_a_newcomer_for_a_name_and_names_no_key(board, new_tab):
    tab = new_tab(SMALL_PHONE).visit(board, "?daily=dice").sees("Dice Rollers daily is waiting")
    form = tab.tap_button("Begin").page.locator("form")
    expect(form).to_contain_text("daily is for players with a name")
    assert "guest" not in form.inner_text()
    expect(tab.type_into_field("Ann\n", after="Handle").page.locator("form")).to_contain_text(
        "Choose"
    )
    assert "Enter" not in tab.text


def test_a_thumb_that_keeps_tapping_as_the_game_ends_skips_nothing(board, new_tab):
    tab = _in_rampcube(board, new_tab(UPRIGHT_PHONE))
    drop = tab.middle_of("Drop")
    tab.tap(drop)
    _let_the_grid_fill(board)
    tab.until(lambda: "Drop" not in tab.buttons)
    tab.tap(drop, apart=0.3).middle_of("Go on")
    sent = len(tab.sent)
    for _ in range(3):
        tab.tap(drop, apart=0.3)
    assert not [each for each in tab.sent[sent:] if b"[?3;" in each]
    tab.tap(drop).until(lambda: any(b"[?3;" in each for each in tab.sent[sent:]))
