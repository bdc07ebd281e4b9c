"""`rampdoor check`: what the door would make of a drop file, without making a call."""

import json
import os
from argparse import Namespace

from door.cli.console import say
from door.cli.opening import caller_of
from door.errors import Refusal
from door.home import Home, data_folder, why_unwritable
from door.lines.channels import choose
from door.session.origin import Origin
from games.words import counted

_FIELDS = (
    "format",
    "name",
    "handle",
    "player",
    "user_number",
    "node",
    "seconds_left",
    "ansi",
    "screen_rows",
)


def check(arguments: Namespace) -> int:
    caller, home = caller_of(arguments), Home(data_folder(arguments.data))
    origin = Origin("", baud=home.settings.baud).from_drop_file(caller, home.settings)
    forced = arguments.encoding or home.settings.encoding
    unwritable = why_unwritable(home.folder)
    report = {field: getattr(caller, field) for field in _FIELDS} | {
        "player": origin.who and origin.who.name,
        "line": choose(arguments.io, caller),
        "encoding": origin.likely_encoding if forced == "auto" else forced,
        "baud": origin.baud or None,
        "data": str(home.folder),
        "data_writable": not unwritable,
    }
    if arguments.json:
        print(json.dumps(report))
        return 0

    fault = store_fault(home)
    if not caller.seconds_left:
        limit = home.settings.minutes_per_call
        own = f"minutes_per_call gives {counted(limit, 'minute')}" if limit else "nor does the door"
        report["seconds_left"] = f"the board sets no limit; {own}"
    if (
        report["line"] == "stdio"
        and caller.channel == "socket"
        and caller.socket_handle is not None
    ):
        report["line"] = f"stdio here; socket {caller.socket_handle} if the host passes that on"
    if not caller.ansi:
        report["encoding"] = "plain ASCII lines"
    elif forced == "auto":
        report["encoding"] = f"{report['encoding']}, unless the terminal says otherwise"
    report["data_writable"] = f"no: {unwritable}" if unwritable else True
    for field, value in {"file": caller.path, **report, "store": fault or "fine"}.items():
        shown = ("no", "yes")[value] if isinstance(value, bool) else "-" if value is None else value
        say(f"{field.replace('_', ' ').capitalize() + ':':<15}{shown}")
    return int(bool(unwritable or fault))


def store_fault(home: Home) -> str:
    try:
        if os.path.exists(home.store.path):
            home.store.check(thorough=True)
    except Refusal as fault:
        return str(fault)
    return ""
