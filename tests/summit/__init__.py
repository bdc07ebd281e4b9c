"""Summit, a small game of pushing your luck. It has saves, hints and older rules."""

from ansi_art.colours import GREEN, LIGHT_GREEN
from games.spec import GameSpec

SUMMIT = GameSpec(
    name="summit",
    package="tests.summit",
    title="Summit",
    key="M",
    designer="",
    pitch="Climb high, and rest before you slip",
    stage_name="climb",
    reach_name="Height",
    reach_key="height",
    career_label="Highest climb",
    colour=GREEN,
    frame_colour=GREEN,
    figure_colour=LIGHT_GREEN,
    plain_text=True,
    initials=True,
    saves=True,
    practice=True,
    hints=True,
)
