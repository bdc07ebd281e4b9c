"""Every command and its options."""

import re
from argparse import ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable
from functools import partial

from ansi_art.glyphs import ENCODINGS
from door import __version__
from games.catalogue import GAMES, titles

HOSTS = ("synchronet", "enigma", "mystic", "wwiv")
# With no width, argparse imports shutil to measure the terminal, which slows a door's launch.
_FORMATTER = partial(HelpFormatter, width=79)
_PLAYER = "a name, or a number from `rampdoor players`"


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not re.fullmatch("[0-9]{1,18}", text) or not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"{text!r} is not a number from {lowest} to {highest}")
        return int(text)

    return number


_port, _id = _number(0, 65535), _number(1, 10**17)


def _io(text: str) -> str:
    kind, colon, number = text.partition(":")
    if kind == "connect" or (kind == "socket" and colon):
        (_port if kind == "connect" else _number(0, 2**31))(number)
    elif text not in ("auto", "stdio", "socket"):
        raise ArgumentTypeError("choose auto, stdio, socket, socket:HANDLE or connect:PORT")
    return text


def _month(text: str) -> str:
    if not re.fullmatch("[0-9]{4}-(0[1-9]|1[0-2])", text):
        raise ArgumentTypeError(f"{text!r} is not a month; write it as YYYY-MM, such as 2026-03")
    return text


def _scores(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every finished game")
    parser.add_argument("--month", type=_month, metavar="YYYY-MM", help="only this month")


def _season(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the season to open (default: list the seasons)")
    parser.add_argument("--end", action="store_true", help="close the season and open no other")


def _display(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", choices=("auto", *ENCODINGS), help="force a character set")


def _playing(parser: ArgumentParser) -> None:
    _display(parser)
    parser.add_argument("--game", choices=GAMES, help="skip the menu and play this game")
    parser.add_argument("--daily", action="store_true", help="go to the daily challenge")
    parser.add_argument("--baud", type=_number(0, 10**9), help="pace output for a line this slow")


def _drop_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dropfile", nargs="?", help="a file or a node folder (default: $BBSDEV_DRP)"
    )
    parser.add_argument(
        "--io", type=_io, default="auto", help="auto, stdio, socket[:HANDLE] or connect:PORT"
    )


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _yes(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")


def _player(parser: ArgumentParser) -> None:
    parser.add_argument("player", help=_PLAYER)


def _game_id(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=_id, help="from `rampdoor scores`")


def _serve(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=_port, help="the telnet port (default: 2323)")
    parser.add_argument(
        "--rlogin-port", type=_port, help="also take rlogin from the boards in the settings"
    )
    parser.add_argument("--ssh-port", type=_port, help="also take calls over SSH")
    parser.add_argument("--web-port", type=_port, help="also serve the door to browsers")
    parser.add_argument("--dropfile", help="take each caller from this file; it may hold {node}")
    parser.add_argument("--nodes", type=_number(1, 255), default=1, help="each has its own port")
    parser.add_argument(
        "--allow",
        action="append",
        metavar="ADDRESS",
        help="with --dropfile, let this address connect",
    )


def _league(parser: ArgumentParser) -> None:
    from door.cli.league_arguments import add_actions

    add_actions(parser)


Option = Callable[[ArgumentParser], object]

# For each command: the module and function that run it, what it does, and its options.
_COMMANDS: dict[str, tuple[str, str, list[Option]]] = {
    "serve": ("serve:serve", "run the server, for telnet, SSH and browsers", [_serve, _playing]),
    "door": ("door:door", "take one call, launched by a BBS", [_drop_file, _playing]),
    "play": (
        "door:play",
        "play in this terminal",
        [_playing, lambda p: p.add_argument("--name", help="default: your login name")],
    ),
    "check": (
        "check:check",
        "try the data folder, and show what the door makes of a drop file",
        [_drop_file, _display, _json],
    ),
    "setup": (
        "setup:setup",
        "print the menu entries for a BBS",
        [lambda p: p.add_argument("host", choices=HOSTS)],
    ),
    "config": ("config:config", "print a commented rampdoor.toml", []),
    "scores": ("scores:scores", "show the high scores", [_json, _scores]),
    "season": ("season:season", "close the running season and open another", [_season, _yes]),
    "stats": ("stats:stats", "show calls, players, games and minutes by day", [_json]),
    "league": ("league:league", "play the daily against other boards", [_league]),
    "bulletins": ("bulletins:bulletins", "rewrite the bulletins", []),
    "announce": (
        "announce:announce",
        "show a message to each caller once, and in the news",
        [lambda p: p.add_argument("text", help="in quotes")],
    ),
    "replay": (
        "replay:replay",
        "watch a stored game",
        [
            _game_id,
            _display,
            lambda p: p.add_argument(
                "--cast", metavar="FILE", help="write an asciinema recording instead"
            ),
        ],
    ),
    "verify": ("verify:verify", "check that every score follows from its moves", []),
    "players": ("players:players", "list the players", [_json]),
    "who": ("who:who", "list the callers who are on now", [_json]),
    "kick": ("who:kick", "end a player's calls, and keep their game", [_player, _yes]),
    "rename": (
        "players:rename",
        "rename a player",
        [_player, lambda p: p.add_argument("new_name")],
    ),
    "merge": (
        "players:merge",
        "move a player's games to another",
        [_player, lambda p: p.add_argument("into", help=_PLAYER), _yes],
    ),
    "ban": ("players:ban", "shut a player out and hide their scores", [_player, _yes]),
    "unban": ("players:unban", "lift a ban", [_player]),
    "delete-player": ("players:delete", "delete a player and all their games", [_player, _yes]),
    "reset-password": (
        "players:reset_password",
        "give a telnet account a new password",
        [_player, _yes],
    ),
    "delete-score": ("scores:delete", "delete one game", [_game_id, _yes]),
    "backup": (
        "backup:backup",
        "copy the store, even while callers play",
        [
            lambda p: p.add_argument("file"),
            lambda p: p.add_argument(
                "--all", action="store_true", help="write a ZIP file with the settings and art too"
            ),
            _yes,
        ],
    ),
}


def parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="rampdoor",
        description=f"{titles()}, as a BBS door.",
        formatter_class=_FORMATTER,
    )
    parser.add_argument("--version", action="version", version=f"rampdoor {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # Describing every command would take a tenth of a door's launch, so only help does that.
    for name in argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS:
        run, about, options = _COMMANDS[name]
        command = commands.add_parser(
            name,
            help=about,
            description=f"{about[0].upper()}{about[1:]}.",
            formatter_class=_FORMATTER,
        )
        for add in options:
            add(command)
        command.add_argument(
            "--data", metavar="DIR", help="the data folder (default: $RAMPDOOR_DATA, or your own)"
        )
        command.set_defaults(run=run)
    return parser.parse_args(argv)
