"""`rampdoor door` and `rampdoor play`: one call."""

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Callable

from door.cli.startup import call_info_from, caller_of, open_data_folder, prepare_for_calls
from door.data_folder import DataFolder
from door.errors import RampdoorError
from door.flow.whole_call import whole_call
from door.lines.host import run_host_call
from door.lines.host_io import HostIO, Stdio, open_host_io
from door.log import log
from door.names import LOCAL, identify
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import CRASHED
from door.session.session import Flow
from dropfiles import DropFileError


def door(arguments: Namespace) -> int:
    folder = open_data_folder(arguments)
    try:
        caller = caller_of(arguments)
        # This must come before the store is opened. If the drop file names a handle that is not
        # open, the store's file could get that number and be mistaken for the line.
        host_io = open_host_io(arguments.io, caller)
        prepare_for_calls(folder)
    except (RampdoorError, DropFileError) as error:
        # The host may wipe the message off the screen, so it goes in the log too.
        log.error("The door did not start: %s", error)
        raise
    info = call_info_from(host_io.name, arguments, folder.settings)
    return take_call(folder, host_io, info.from_drop_file(caller, folder.settings))


def play(arguments: Namespace) -> int:
    folder, host_io = open_data_folder(arguments), Stdio(local=True)
    prepare_for_calls(folder)
    name = arguments.name or os.environ.get("USER") or os.environ.get("USERNAME") or "Sysop"
    info = call_info_from("local", arguments, folder.settings)._replace(
        identity=identify(LOCAL, name)
    )
    return take_call(folder, host_io, at_this_terminal(info))


def at_this_terminal(info: CallInfo) -> CallInfo:
    utf8 = sys.platform == "win32" or sys.stdout.encoding.lower().startswith("utf")
    return info._replace(seconds=0, likely_encoding="utf-8" if utf8 else "cp437")


def take_call(
    folder: DataFolder,
    host_io: HostIO,
    info: CallInfo,
    make_flow: Callable[[Call], Flow] = whole_call,
) -> int:
    try:
        return int(asyncio.run(run_host_call(folder, host_io, info, make_flow)) is CRASHED)
    except Exception:
        # It is only logged, because standard error may be the caller's screen.
        log.exception("The door crashed")
        return 1
