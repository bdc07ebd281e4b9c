"""`rampdoor door` and `rampdoor play`: one call."""

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Callable

from door.cli.opening import caller_of, check_store, open_home, origin_of
from door.errors import Refusal
from door.home import Home
from door.lines.channels import Channel, Stdio, open_channel
from door.lines.hosted import run_hosted
from door.log import log
from door.names import LOCAL, identify
from door.session.call import Call
from door.session.endings import CRASHED
from door.session.origin import Origin
from door.session.session import Visit
from door.visit.visit import visit
from dropfiles import DropFileError


def door(arguments: Namespace) -> int:
    home = open_home(arguments)
    try:
        caller = caller_of(arguments)
        # Before the store is opened, which could take the number of a handle that is not there.
        channel = open_channel(arguments.io, caller)
        check_store(home)
    except (Refusal, DropFileError) as fault:
        log.error("The door did not start: %s", fault)  # the host may have wiped the screen
        raise
    origin = origin_of(channel.name, arguments, home.settings)
    return take_call(home, channel, origin.from_drop_file(caller, home.settings))


def play(arguments: Namespace) -> int:
    home, channel = open_home(arguments), Stdio(local=True)
    check_store(home)
    name = arguments.name or os.environ.get("USER") or os.environ.get("USERNAME") or "Sysop"
    origin = origin_of("local", arguments, home.settings)._replace(who=identify(LOCAL, name))
    return take_call(home, channel, at_this_terminal(origin))


def at_this_terminal(origin: Origin) -> Origin:
    utf8 = sys.platform == "win32" or sys.stdout.encoding.lower().startswith("utf")
    return origin._replace(seconds=0, likely_encoding="utf-8" if utf8 else "cp437")


def take_call(
    home: Home, channel: Channel, origin: Origin, plan: Callable[[Call], Visit] = visit
) -> int:
    try:
        return int(asyncio.run(run_hosted(home, channel, origin, plan)) is CRASHED)
    except Exception:
        log.exception("The door crashed")  # standard error may be the caller's screen
        return 1
