"""`rampdoor door` and `rampdoor play`: one call."""

import os
import sys
from argparse import ArgumentTypeError, Namespace

from door.app import APP
from door.board import credits
from door.board.errors import RampdoorError
from door.board.log import log
from door.board.names import LOCAL, identify, printable
from door.board.owner import give_up_root, reading_named
from door.board.settings import Settings
from door.console.command import CALLS, ENCODING, FIRST, Command, number, option, port
from door.console.startup import open_data_folder, prepare_for_calls
from door.lines.host import at_this_terminal, take_call
from door.lines.host_io import HostIO, Stdio, open_host_io
from door.session.call_info import CallInfo
from door.store.data_folder import DataFolder
from dropfiles import Caller, DropFileError, read_caller
from games.catalogue import GAMES


def door(arguments: Namespace) -> int:
    folder = open_data_folder(arguments)
    try:
        caller = caller_of(arguments)
        give_up_root()
        # The line is opened before the store. If the drop file names a handle that is not
        # open, the store's file could get that number and be mistaken for the line.
        host_io = open_host_io(arguments.io, caller)
        prepare_for_calls(folder)
        folder.learn_board_name(caller.board)
    except (RampdoorError, DropFileError) as error:
        # The host may wipe the message off the screen, so it goes in the log too.
        log.error("The door did not start: %s", error)
        raise
    info = call_info_from(host_io.name, arguments, folder.settings)
    return _take_call(folder, host_io, info.from_drop_file(caller, folder.settings))


def play(arguments: Namespace) -> int:
    give_up_root()
    folder, host_io = open_data_folder(arguments), Stdio(local=True)
    prepare_for_calls(folder)
    name = arguments.name or os.environ.get("USER") or os.environ.get("USERNAME") or "Sysop"
    info = call_info_from("local", arguments, folder.settings)._replace(
        identity=identify(LOCAL, name), is_local=True
    )
    return _take_call(folder, host_io, at_this_terminal(info))


def _take_call(folder: DataFolder, host_io: HostIO, info: CallInfo) -> int:
    status = take_call(folder, APP, host_io, info)
    credits.remember(folder.path)
    return status


def call_info_from(line: str, arguments: Namespace, settings: Settings) -> CallInfo:
    if arguments.game is not None and arguments.game not in GAMES:
        refusal = f"--game: invalid choice: {arguments.game!r} (choose from {', '.join(GAMES)})"
        log.error("The door did not start: %s", refusal)
        print(
            f"rampdoor: {refusal}",
            *map(printable, GAMES.contents.left_out),
            sep="\n",
            file=sys.stderr,
        )
        raise SystemExit(2)  # As for any other mistake on the command line.
    return CallInfo(
        line,
        baud=settings.baud if arguments.baud is None else arguments.baud,
        encoding=arguments.encoding or settings.encoding,
        game=arguments.game,
        daily=arguments.daily,
    )


def drop_file_path(arguments: Namespace) -> str | None:
    return arguments.dropfile or os.environ.get("BBSDEV_DRP") or None


def caller_of(arguments: Namespace) -> Caller:
    if path := drop_file_path(arguments):
        with reading_named(path):
            return read_caller(path)
    raise RampdoorError(
        "no drop file: name one, or set BBSDEV_DRP. To play here, use rampdoor play"
    )


def _io(text: str) -> str:
    kind, colon, handle = text.partition(":")
    if kind == "connect" or (kind == "socket" and colon):
        (port if kind == "connect" else number(0, 2**31))(handle)
    elif text not in ("auto", "stdio", "socket"):
        raise ArgumentTypeError("choose auto, stdio, socket, socket:HANDLE or connect:PORT")
    return text


DROP_FILE = [
    option("dropfile", nargs="?", help="a file or a node folder (default: $BBSDEV_DRP)"),
    option("--io", type=_io, default="auto", help="auto, stdio, socket[:HANDLE] or connect:PORT"),
]
PLAYING = [
    ENCODING,
    option("--game", help="skip the menu and play this game; rampdoor check lists them"),
    option("--daily", action="store_true", help="go to the daily challenge"),
    option("--baud", type=number(0, 10**9), help="pace output for a line this slow"),
]

COMMANDS = [
    Command("door", "take one call, launched by a BBS", door, [*DROP_FILE, *PLAYING], group=CALLS),
    Command(
        "play",
        "play in this terminal",
        play,
        [*PLAYING, option("--name", help="default: your login name")],
        group=FIRST,
    ),
]
