"""The board's time zone, which decides when its day turns.

Nodes may run with different zones. So the first call writes its own zone into the data folder,
and every process then uses that one.
"""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import Access, read_small_file, replacing
from dropfiles.encoding import decode_file

FILE_NAME = "time-zone.txt"
_MACHINE_ZONE = Path("/etc/localtime")
_ZONE_FOLDERS = ("/usr/share/zoneinfo", "/usr/lib/zoneinfo", "/usr/share/lib/zoneinfo")
# A zone can also be given as a rule, such as "EST5EDT,M3.2.0,M11.1.0".
_RULE = r"UTC|GMT|([A-Za-z]{3,}|<[-+\w]+>)[-+]?\d[-+<>\w:,./]*"


def use_boards_zone(folder: Path) -> str | None:
    """Switch this process to the board's zone, and return it. None means that there is none yet."""
    path = folder / FILE_NAME
    if sys.platform == "win32" or not os.path.exists(path):
        return None
    try:
        zone = "".join(decode_file(read_small_file(path, 1024))).strip()
    except (OSError, ValueError) as error:
        raise RampdoorError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not _is_known(zone):
        # The C library would take an unknown zone for UTC, and say nothing.
        raise RampdoorError(
            f"{path}: {zone!r} is not a time zone that this machine knows; "
            "write one such as Europe/London, or delete the file"
        )
    os.environ["TZ"] = zone
    time.tzset()
    return zone


def make_this_the_boards_zone(folder: Path) -> str | None:
    """Return the zone, if it could be written down."""
    if sys.platform != "win32" and _is_known(zone := _own_zone()):
        with suppress(OSError):
            with replacing(folder / FILE_NAME, Access.PUBLIC) as draft:
                draft.write_text(f"{zone}\n")
            return zone
    return None


def _own_zone() -> str:
    if "TZ" in os.environ and (zone := os.environ["TZ"].lstrip(":")) != str(_MACHINE_ZONE):
        return zone or "UTC"
    _, found, name = os.path.realpath(_MACHINE_ZONE).partition("zoneinfo/")
    if found:
        return name
    # The file is a copy and not a link, as in many containers. Its last line is the zone's rule.
    with suppress(OSError, ValueError, IndexError):
        return _MACHINE_ZONE.read_bytes().split(b"\n")[-2].decode("ascii")
    return "UTC"


def _is_known(zone: str) -> bool:
    folders = [os.environ.get("TZDIR"), *_ZONE_FOLDERS]
    is_named = any(os.path.isfile(os.path.join(folder, zone)) for folder in folders if folder)
    return is_named or bool(re.fullmatch(_RULE, zone))
