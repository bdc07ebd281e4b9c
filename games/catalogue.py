"""The games on offer. To add one, give it a subpackage, and register its entry here."""

import re

from ansi_art.colours import BLUE, BRIGHT, BROWN, LIGHT_CYAN, RED, YELLOW
from ansi_art.gallery import PICTURES, Picture
from games.protocol import RESERVED_MENU_KEYS
from games.spec import GameSpec
from games.words import listed

MAX_GAMES = 4  # The screens have room for this many.
NAME_PATTERN = "[a-z][a-z0-9_]*"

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

GAMES: dict[str, GameSpec] = {}  # In the order in which the screens show them.


def register(spec: GameSpec) -> None:
    """Offer a game, or raise ValueError if its entry would break a screen or a command."""
    if problem := _problem_with(spec):
        raise ValueError(f"the game {spec.name!r} cannot be added: {problem}")
    GAMES[spec.name] = spec


def _problem_with(spec: GameSpec) -> str | None:
    if len(GAMES) == MAX_GAMES:
        return f"the screens have room for only {MAX_GAMES} games"
    if not re.fullmatch(NAME_PATTERN, spec.name):
        return "its name must be a word in lower case"
    if not re.fullmatch("[A-Z]", spec.key):
        return "its key must be one capital letter"
    if spec.key in RESERVED_MENU_KEYS or any(spec.key == game.key for game in GAMES.values()):
        return f"the key {spec.key} is already in use"
    if taken := spec.pictures.keys() & (PICTURES | game_pictures()).keys():
        return f"there is already a picture called {min(taken)}"
    if spec.reach_key in _SCORE_KEYS:
        return f"its reach_key, {spec.reach_key}, already has a meaning in the JSON"
    if spec.colour & BRIGHT:
        return "its colour is a background, so it cannot be a bright one"
    for field, longest in _LONGEST_LABELS.items():
        if len(getattr(spec, field)) > longest:
            return f"its {field} has room for only {longest} characters"
    return None


_SCORE_KEYS = (
    "id",
    "game",
    "player",
    "player_kind",
    "score",
    "initials",
    "date",
    "daily",
    "rank",
    "relaxed",
)
_LONGEST_LABELS = {"title": 16, "pitch": 37, "reach_name": 8, "career_label": 18, "designer": 30}


def was_removed(name: str) -> bool:
    """Whether a name from the store could be that of a game that is no longer on offer."""
    return name not in GAMES and bool(re.fullmatch(NAME_PATTERN, name))


def game_pictures() -> dict[str, Picture]:
    return {name: picture for spec in GAMES.values() for name, picture in spec.pictures.items()}


def tagline() -> str:
    """For example, "two games from 1991"."""
    count = ("one game", "two games", "three games", "four games")[len(GAMES) - 1]
    years = {spec.year for spec in GAMES.values()}
    return f"{count} from {years.pop()}" if len(years) == 1 and 0 not in years else count


def titles() -> str:
    """For example, "Dice Rollers and Rampcube"."""
    return listed([spec.title for spec in GAMES.values()])


register(DICE)
register(RAMPCUBE)
