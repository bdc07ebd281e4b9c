"""The formats, and how to tell which of them a file is in."""

import os
from collections.abc import Callable, Mapping

from dropfiles import bbsdev, callinfo, chain, door32, door_sys, dorinfo
from dropfiles.caller import Caller, LayoutError, refusal
from dropfiles.fields import LAST_MINUTE, Fields

# The most informative comes first, and is preferred when a folder holds several.
READERS: dict[str, Callable[[Fields], Caller]] = {
    bbsdev.FORMAT: bbsdev.read,
    door32.FORMAT: door32.read,
    door_sys.FORMAT: door_sys.read,
    chain.FORMAT: chain.read,
    callinfo.FORMAT: callinfo.read,
    dorinfo.FORMAT: dorinfo.read,
}

# Synchronet and WWIV set these for every door, so they tell the host in any format.
_VARIABLES = ("SBBSNODE", "WWIV_INSTANCE")
# A server that reads the file has no such variables, so it goes by lines that never vary.
_CONSTANT_LINES = (
    (door_sys.FORMAT, {14: "X", 23: "1,2,3", 25: "12/31/99"}),  # WWIV
    (callinfo.FORMAT, {7: "X", 12: "ABCD"}),  # WWIV
    (chain.FORMAT, {33: "N", 34: "N", 35: "N"}),  # WWIV
    (callinfo.FORMAT, {12: "", 20: "All", 24: "0"}),  # Synchronet
)


def format_named(file_name: str) -> str | None:
    name = file_name.upper()
    if dorinfo.is_file_name(name):
        return dorinfo.FORMAT
    return name if name in READERS else None


def parse(lines: list[str], path: str, environ: Mapping[str, str]) -> Caller:
    """No file fits two layouts, so the contents decide. The name only picks the complaint."""
    file_name = os.path.basename(path)
    errors: dict[str, LayoutError] = {}
    for format_name, read in (*READERS.items(), (door_sys.FORMAT, door_sys.read_doorway)):
        fields = Fields(lines, file_name, environ)
        try:
            return _with_last_minute(read(fields), fields)._replace(path=path)
        except LayoutError as error:
            errors.setdefault(format_name, error)
    if named := format_named(file_name):
        raise refusal(path, f"not a valid {named}: {errors[named]}")
    nearest = max(errors, key=lambda format_name: errors[format_name].line)
    raise refusal(path, f"not a known kind of drop file; for a {nearest}, {errors[nearest]}")


def _with_last_minute(caller: Caller, fields: Fields) -> Caller:
    """Some hosts write 0 for under a minute. Others, such as Mystic, mean no limit."""
    if caller.seconds_left == 0 and _zero_means_last_minute(caller.format, fields):
        return caller._replace(seconds_left=LAST_MINUTE)
    return caller


def _zero_means_last_minute(format_name: str, fields: Fields) -> bool:
    if any(variable in fields.environ for variable in _VARIABLES):
        return True
    if format_name == door32.FORMAT:
        software = fields.peek(4)
        return door32.is_wwiv(software) or software.lower().startswith(("synchronet", "gamesrv"))
    if format_name == door_sys.FORMAT and door_sys.is_from_synchronet(fields):
        return True
    return any(
        name == format_name and all(fields.peek(line) == text for line, text in lines.items())
        for name, lines in _CONSTANT_LINES
    )
