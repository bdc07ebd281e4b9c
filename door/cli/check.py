"""`rampdoor check`: which files the door would use, and what it makes of a drop file."""

import json
import os
import time
from argparse import Namespace

from ansi_art.export import other_spellings
from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.owner import explain, reading_installation
from door.cli import folder_check
from door.cli.door import DROP_FILE, caller_of, drop_file_path
from door.console.command import ENCODING, FIRST, JSON, Command, option
from door.console.output import say, showing_progress
from door.lines.host_io import choose
from door.session.call_info import CallInfo
from door.store import damage
from door.store.data_folder import DataFolder, find_data_folder
from dropfiles import SAMPLE, Caller, read_caller
from games.catalogue import GAMES

_CALLER_FIELDS = (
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
Report = dict[str, object]


def check(arguments: Namespace) -> int:
    if arguments.sample:
        with reading_installation():
            caller: Caller | None = read_caller(SAMPLE)
    else:
        caller = caller_of(arguments) if drop_file_path(arguments) else None
    folder = DataFolder(find_data_folder(arguments.data))
    problems, error = list(map(explain, folder_check.problems(folder))), store_error(folder)
    about_call = _about_call(arguments, folder, caller) if caller else {}
    about_folder: Report = {
        "data": str(folder.path),
        "data_writable": not problems,
        "settings": str(folder.settings_path) if folder.settings_path.exists() else None,
        "time_zone": folder.time_zone,
        "games": list(GAMES),
        "store": error or ("fine" if _has_store(folder) else "none yet; the first call makes one"),
    }
    # The first problem with the files is shown beside `data_writable`, and the rest are listed.
    listed_from = 1 if problems else 0
    problems += folder_check.command_problems(folder)
    problems += GAMES.contents.left_out
    if not _has_store(folder) and (loss := folder.store.why_it_seems_lost()):
        problems.append(loss)
    warnings = folder_check.warnings(folder)
    warnings += (f"board_name: {line}" for line in other_spellings(folder.settings.board_name))
    if arguments.json:
        no_call = dict.fromkeys((*_CALLER_FIELDS, "line", "encoding", "baud", "seconds_allowed"))
        lists = {"problems": problems, "warnings": warnings}
        print(json.dumps(no_call | about_call | about_folder | lists))
    else:
        if caller:
            _show({"file": caller.path} | about_call | _explanations(arguments, folder, caller))
        about_folder["settings"] = about_folder["settings"] or "none, so the defaults apply"
        about_folder["games"] = _games()
        about_folder["data_writable"] = f"no: {problems[0]}" if listed_from else True
        if folder.time_zone:  # The time shows a zone that is not what it seems, such as Etc/GMT+10.
            clock = time_zone.local(time.time())
            about_folder["time_zone"] = f"{folder.time_zone}, where it is {clock:%a %H:%M}"
        _show(about_folder)
        for label, lines in (("problem", problems[listed_from:]), ("warning", warnings)):
            for line in lines:
                _show({label: line})
    return 1 if problems or error else 0


def _games() -> str:
    offered = ", ".join(f"{name} ({spec.key})" for name, spec in GAMES.items())
    others = ", ".join(name for name in GAMES.contents.installed if name not in GAMES)
    return f"{offered}; not on offer: {others}" if others else offered


def _about_call(arguments: Namespace, folder: DataFolder, caller: Caller) -> Report:
    info = CallInfo("", baud=folder.settings.baud).from_drop_file(caller, folder.settings)
    forced = arguments.encoding or folder.settings.encoding
    return {field: getattr(caller, field) for field in _CALLER_FIELDS} | {
        "player": info.identity and info.identity.name,
        "line": choose(arguments.io, caller),
        "encoding": info.likely_encoding if forced == "auto" else forced,
        "baud": info.baud or None,
        "seconds_allowed": info.seconds_allowed(folder.settings) or None,
    }


def _explanations(arguments: Namespace, folder: DataFolder, caller: Caller) -> Report:
    """Words that say more than the bare values of the JSON."""
    words: Report = {}
    if not caller.seconds_left:
        words["seconds_left"] = "the board sets no limit"
    claims_a_socket = caller.channel == "socket" and caller.socket_handle is not None
    if claims_a_socket and choose(arguments.io, caller) == "stdio":
        words["line"] = f"stdio here; socket {caller.socket_handle} if the host passes that on"
    if not caller.ansi:
        words["encoding"] = "plain ASCII lines"
    elif (arguments.encoding or folder.settings.encoding) == "auto":
        words["encoding"] = f"{caller.encoding or 'cp437'}, unless the terminal says otherwise"
    return words


def _show(report: Report) -> None:
    for field, value in report.items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        label = field.replace("_", " ").capitalize()
        say(f"{label + ':':<17}{'-' if value is None else value}")


def _has_store(folder: DataFolder) -> bool:
    """An empty file is none, and opening it would begin one."""
    path = folder.store.path
    return os.path.exists(path) and not (path.is_file() and path.stat().st_size == 0)


def store_error(folder: DataFolder) -> str:
    try:
        if _has_store(folder):
            with showing_progress() as progress:
                damage.check(folder.store, progress)
    except RampdoorError as error:
        return str(error)
    return ""


COMMANDS = [
    Command(
        "check",
        "try the data folder, and a drop file if one is given",
        check,
        [
            *DROP_FILE,
            option("--sample", action="store_true", help="try a sample DOOR.SYS"),
            ENCODING,
            JSON,
        ],
        group=FIRST,
    ),
]
