"""Dice Rollers: shut the box, five rounds. After the 1991 door by Tim Rivers."""

from ansi_art.colours import BROWN, RED, YELLOW
from games.spec import GameSpec

__all__ = ["DICE"]

DICE = GameSpec(
    name="dice",
    title="Dice Rollers",
    key="D",
    designer="Tim Rivers",
    year=1991,
    pitch="Roll two dice and shut the box",
    stage_name="round",
    reach_name="Cleared",
    reach_key="boards_cleared",
    career_label="Boards cleared",
    career_is_summed=True,
    colour=RED,
    frame_colour=BROWN,
    figure_colour=YELLOW,
    art={"cleared": 8, "coach": 5, "cleared-narrow": 8, "coach-narrow": 3},
    narrow=True,
    plain_text=True,
    practice=True,
    hints=True,
    coach=True,
    menu_picture=(0, 5, 40, 8),
)
