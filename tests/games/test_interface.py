"""The names that other people's games import. None of these may go, or change its place."""

import ast
import tomllib
from importlib import import_module
from importlib.metadata import EntryPoint

import pytest

from ansi_art import colours
from games.catalogue import GAMES
from games.protocol import Button, Game, GameUI, Lesson
from games.spec import GameSpec
from tests.door.processes import ROOT

NAMES = {
    "ansi_art.canvas": "HEIGHT WIDTH Canvas Region Size cells",
    "ansi_art.glyphs": "safe_text",
    "ansi_art.widgets": """band big_number button centre_sprite dialog fitted key_line key_regions
        keycap meter panel prose ribbon unstressed""",
    "door.testing": "check_game",
    "games.catalogue": "DICE GAMES RAMPCUBE register",
    "games.chance": "draw",
    "games.messages": "ghost_line lead_colour short_lead wrapped_ribbon",
    "games.protocol": """DAILY_START MOVE_PATTERN NEXT QUIT RESERVED_KEYS RESERVED_MENU_KEYS Button
        Comparison Cue DrawOptions Game GameUI IllegalMove Lesson Milestone Mode ReviewUI Sight
        Start UnknownRules""",
    "games.record": "DamagedRecord Playback Record Recorder",
    "games.spec": "GameSpec",
    "games.words": "counted listed row_of_squares times",
}
MEMBERS = {
    Game: """now running under_older_rules play would_ignore advance over score stage reach
        milestone feats save_point practice_start""",
    GameUI: """allows_hints interpret draw click_regions buttons back_out update next_frame
        draw_hidden preview tally highlight squares describe hint colour_key""",
    GameSpec: """package year daily_pitch reach_key career_label career_is_summed colour
        frame_colour figure_colour art plain_text why_ansi initials saves practice hints coach
        narrow menu_picture""",
    colours: """BLACK RED GREEN BROWN BLUE MAGENTA CYAN GREY DARK_GREY LIGHT_RED LIGHT_GREEN YELLOW
        LIGHT_BLUE PINK LIGHT_CYAN WHITE BRIGHT""",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_module_offers_just_its_names_with_their_types(name):
    module = import_module(name)
    assert set(module.__all__) == set(NAMES[name].split()) <= set(vars(module))
    assert (ROOT / name.partition(".")[0] / "py.typed").exists()


def test_the_members_stay_and_so_do_the_fields_that_go_by_position():
    for owner, names in MEMBERS.items():
        assert set(names.split()) <= set(dir(owner))
    first = "name title key designer pitch stage_name reach_name real_time"
    assert " ".join(GameSpec._fields[:8]) == first
    assert Lesson._fields[:4] == ("heading", "lines", "illustrate", "touch_lines")
    assert Button._fields[:3] == ("key", "label", "destroys")


def test_our_own_games_are_entry_points_and_import_nothing_private():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    entries = project["entry-points"]["rampdoor.games"]
    assert {n: EntryPoint(n, v, "").load() for n, v in entries.items()} == GAMES.registered
    public = {f"{module}.{name}" for module, names in NAMES.items() for name in names.split()}
    for game in entries:
        imported = set()
        for path in (ROOT / "games" / game).glob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom):
                    imported |= {f"{node.module}.{alias.name}" for alias in node.names}
        ours = {name for name in imported if name.startswith(("ansi_art.", "games.", "door."))}
        own = (f"games.{game}.", "ansi_art.colours")
        assert {name for name in ours - public if not name.startswith(own)} == set()
