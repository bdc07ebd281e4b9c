"""A whole game by keyboard, and its replay."""

import re

from playwright.sync_api import expect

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
    tab.sees("Remember this").press("n")
    tab.sees("High scores").press("d").sees("how to play").press("Enter")
    _play_dice(tab, tab.press)
    score = tab.sees("That is number 1").emulator.number_after("Score")

    tab.visit(board, "replay/1").sees("Watching Zoë")
    assert tab.page.title() == f"Zoë: {score} points at Dice Rollers"
    expect(tab.page.locator("canvas")).to_contain_text("Round 1 of 5")
    for number in range(2, 6):
        tab.press("n").sees(f"Round {number} of 5")
    tab.press("n").sees(f"The replay is over: {score} points")
    assert "Zoë's game" in tab.text and "Guest" not in tab.text and "Time left" not in tab.text
    tab.press("Enter").sees("Can you do better?").press("Enter")
    tab.sees("Enter to begin")
