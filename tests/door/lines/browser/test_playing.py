"""Whole games, by keyboard and by touch."""

import re

from playwright.sync_api import expect

from games.dice.sprites import PANEL_WIDTH
from games.rampcube.scenery import FLOOR_ROW, column_x
from tests.door.lines.browser.tab import PHONE, PHONE_ON_ITS_SIDE

_DICE_STEP = re.compile("Press Space|Pick numbers|scores \\d+ points|Game over")


def _play_dice(tab, press):
    numbers_left, step = set(range(1, 10)), None

    def next_step():
        found = _DICE_STEP.search(tab.text)
        return found and found[0] != step and found[0]

    while (step := tab.until(next_step)) != "Game over":
        if step == "Press Space" and len(numbers_left) < 9:
            # One roll a round is enough, and keeps the test short.
            press("e")
            tab.sees("(y/N)")
            press("y")
        else:
            for key in tab.emulator.dice_move(numbers_left):
                press("Enter" if key == "\r" else key)


def test_a_whole_game_by_keyboard_and_then_its_replay_by_a_link(board, new_tab):
    tab = new_tab().at_title(board).press("Enter")
    tab.type_into_field("Zoë\n", after="Handle")
    tab.type_into_field("pässword\n", after="New password")
    tab.type_into_field("pässword\n", after="Password again")
    tab.sees("High scores").press("d").sees("how to play").press("Enter")
    _play_dice(tab, tab.press)
    score = tab.sees("That is number 1").emulator.number_after("Score")

    tab.visit(board, "replay/1").sees("Watching Zoë")
    assert tab.page.title() == f"Zoë: {score} points at Dice Rollers"
    expect(tab.page.locator("canvas")).to_contain_text("Round 1 of 5")
    for number in range(2, 6):
        tab.press("n").sees(f"Round {number} of 5")
    tab.press("n").sees(f"The replay is over: {score} points")
    tab.page.get_by_role("link", name="Play").click()
    tab.sees("Enter to begin")


def test_a_whole_game_by_touch_with_a_sign_up_typed_on_a_phone(board, new_tab):
    tab = new_tab(PHONE).at_title(board).tap_words("Enter")
    expect(tab.field).to_be_focused()
    tab.compose("J", "Jo", "Jos", "Josh").sees("Handle:  Josh_")
    tab.compose("Jos", "Jose", final="José").sees("Handle:  José_").tap_button("Enter")
    expect(tab.sees("New password").field).to_have_attribute("type", "password")
    # The second answer would not match if a tap on the picture left the first in the field.
    tab.compose(final="secret").sees("******").tap_words("go on").sees("Password again")
    expect(tab.field).to_have_value("")
    tab.compose(final="secret").tap_button("Enter")
    tab.sees("High scores").tap_words("Dice Rollers").sees("how to play").tap_button("Enter")

    places = {str(n + 1): tab.point_at(7 + n * (PANEL_WIDTH + 1), 5) for n in range(9)}
    places |= {"Enter": tab.middle_of("Enter"), "e": tab.point_at_words("end round")}

    def tap(key):
        if key == "y":
            tab.tap_words("Y end")
        else:
            tab.page.touchscreen.tap(*places[key])

    _play_dice(tab, tap)
    tab.sees("That is number 1").sees("José")


def test_a_phone_on_its_side_steers_by_taps_and_a_held_arrow_repeats(board, new_tab):
    tab = new_tab(PHONE_ON_ITS_SIDE).at_menu(board)
    tab.tap_words("[R] Rampcube").sees("how to play").tap_button("Enter").sees("Target 550")
    picture = tab.page.locator("canvas").bounding_box()
    left, right = (tab.button(name).bounding_box() for name in ("Left", "Right"))
    assert left["x"] + left["width"] <= picture["x"] <= right["x"] - picture["width"]
    assert min(left["width"], left["height"]) >= 44

    column = column_x(0) + 1
    tab.page.touchscreen.tap(*tab.point_at(column, FLOOR_ROW))
    place = b"\x1b[<0;%d;%d" % (column + 1, FLOOR_ROW + 1)
    tab.until(lambda: tab.sent[-1] == place + b"M" + place + b"m")

    tab.finger(tab.middle_of("Right"))
    tab.until(lambda: tab.sent.count(b"\x1b[C") >= 3)
    tab.finger()
    tab.tap_button("Q").sees("Quit this game?")
    tab.tap_button("Keyboard").compose("y").sees("Game over")
    assert tab.sent[-2:] == [b"q", b"y"]
