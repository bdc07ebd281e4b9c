"""The formats, and how to tell which of them a file is in."""

import os
from collections.abc import Callable, Mapping

from dropfiles import bbsdev, callinfo, chain, door32, door_sys, doorway, dorinfo
from dropfiles.caller import Caller
from dropfiles.errors import LayoutError, refusal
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


def format_named(file_name: str) -> str | None:
    name = file_name.upper()
    if dorinfo.is_file_name(name):
        return dorinfo.FORMAT
    return name if name in READERS else None


def parse(lines: list[str], path: str, environ: Mapping[str, str]) -> Caller:
    """No file fits two layouts, so the contents decide. The name only picks the complaint."""
    file_name = os.path.basename(path)
    errors: dict[str, LayoutError] = {}
    for format_name, read in (*READERS.items(), (doorway.FORMAT, doorway.read)):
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
    if caller.seconds_left != 0:
        return caller
    # This is imported late, so that the usual launch does not wait for it.
    from dropfiles.last_minute import zero_means_last_minute

    if zero_means_last_minute(caller.format, fields):
        return caller._replace(seconds_left=LAST_MINUTE)
    return caller
