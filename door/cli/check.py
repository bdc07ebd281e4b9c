"""`rampdoor check`: what the door would make of a drop file, without making a call."""

import json
import os
from argparse import Namespace

from door.cli.console import say
from door.cli.startup import caller_of
from door.data_folder import DataFolder, find_data_folder, why_unwritable
from door.errors import RampdoorError
from door.lines.host_io import choose
from door.session.call_info import CallInfo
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
    caller, folder = caller_of(arguments), DataFolder(find_data_folder(arguments.data))
    info = CallInfo("", baud=folder.settings.baud).from_drop_file(caller, folder.settings)
    forced = arguments.encoding or folder.settings.encoding
    unwritable = why_unwritable(folder.path)
    report = {field: getattr(caller, field) for field in _FIELDS} | {
        "player": info.identity and info.identity.name,
        "line": choose(arguments.io, caller),
        "encoding": info.likely_encoding if forced == "auto" else forced,
        "baud": info.baud or None,
        "data": str(folder.path),
        "data_writable": not unwritable,
    }
    if arguments.json:
        print(json.dumps(report))
        return 0

    error = store_error(folder)
    if not caller.seconds_left:
        limit = folder.settings.minutes_per_call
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
    for field, value in {"file": caller.path, **report, "store": error or "fine"}.items():
        shown = ("no", "yes")[value] if isinstance(value, bool) else "-" if value is None else value
        say(f"{field.replace('_', ' ').capitalize() + ':':<15}{shown}")
    return int(bool(unwritable or error))


def store_error(folder: DataFolder) -> str:
    try:
        if os.path.exists(folder.store.path):
            folder.store.check(thorough=True)
    except RampdoorError as error:
        return str(error)
    return ""
