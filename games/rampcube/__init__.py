"""Rampcube: catch tiles and build Cubes. After the 1991 game by William Soleau."""

from ansi_art.colours import BLUE, LIGHT_CYAN
from games.spec import GameSpec

__all__ = ["RAMPCUBE"]

RAMPCUBE = GameSpec(
    name="rampcube",
    title="Rampcube",
    key="R",
    designer="William Soleau",
    year=1991,
    pitch="Catch the tiles and build Cubes",
    daily_pitch="one attempt at one level",
    stage_name="level",
    reach_name="Level",
    reach_key="level",
    career_label="Highest level",
    real_time=True,
    colour=BLUE,
    frame_colour=BLUE,
    figure_colour=LIGHT_CYAN,
    art={"bonus": 13, "lastchance": 6, "bonus-narrow": 11, "lastchance-narrow": 9},
    narrow=True,
    why_ansi="its tiles move across the screen in real time",
    initials=True,
    saves=True,
    practice=True,
    menu_picture=(40, 5, 39, 8),
)
