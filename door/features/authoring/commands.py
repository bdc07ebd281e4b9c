"""The commands for a game's author."""

from argparse import Namespace

from door.board.errors import RampdoorError
from door.console.command import Command, number, option
from door.console.output import say
from door.features.authoring.new_game import new_game
from games.catalogue import GAMES

_GROUP = "Writing a game"


def check_game(arguments: Namespace) -> int:
    # It brings in every screen, which would slow all the other commands.
    from door.features.authoring.checker import GAMES_PLAYED, problems_with

    name, contents = arguments.name.lower().replace("-", "_"), GAMES.contents
    if (spec := contents.installed.get(name)) is None:
        reasons = [reason for reason in contents.left_out if f" {name} " in reason]
        known = ", ".join(contents.installed)
        raise RampdoorError("; ".join(reasons) or f"{name} is not installed; these are: {known}")
    problems = problems_with(spec, arguments.games or GAMES_PLAYED)
    for line in problems or [f"Nothing was found wrong with {spec.title}."]:
        say(line)
    return 1 if problems else 0


COMMANDS = [
    Command(
        "new-game",
        "write a small game as a package, to start from",
        new_game,
        [option("name", help="of the game and of its new folder, such as star-hop")],
        group=_GROUP,
    ),
    Command(
        "check-game",
        "play an installed game at random, and say what is wrong",
        check_game,
        [
            option("name"),
            option("--games", type=number(1, 10_000), help="how many to play"),
        ],
        group=_GROUP,
    ),
]
