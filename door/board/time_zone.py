"""The board's time zone, which decides when its day turns.

Nodes may run with different zones. So the first call writes its own zone into the data folder,
and every process then uses that one. Windows cannot change a process's zone, so all of the door
turns moments into dates with `local`, `day_of` and `midnight`.
"""

import io
import os
import re
import struct
import sys
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import Access, read_small_file, replacing
from dropfiles.encoding import decode_file

FILE_NAME = "time-zone.txt"
_MACHINE_ZONE = Path("/etc/localtime")
# As people write it: UTC+10 is ahead of Greenwich. POSIX would take it to be behind.
_OFFSET = r"(?i)([A-Z]*) *([-+]) *(\d\d?)(?::?([0-5]\d))?"
# These can only be meant in the same way.
_NAMED_OFFSETS = (
    "HST-10 AKST-9 PST-8 PDT-7 MST-7 MDT-6 CST-6 CDT-5 EST-5 EDT-4 AST-4 BRT-3 BST+1 CET+1 CEST+2 "
    "EET+2 SAST+2 EEST+3 MSK+3 IST+5 AWST+8 HKT+8 SGT+8 JST+9 KST+9 ACST+9 AEST+10 AEDT+11 NZST+12"
)
# A zone file with no history, to which a POSIX rule such as EST5EDT,M3.2.0,M11.1.0 can be added.
_EMPTY_ZONE = 2 * (struct.pack(">5s15x6l", b"TZif2", 0, 0, 0, 0, 1, 1) + bytes(7))
_USUAL_SUMMER = ",M3.2.0,M11.1.0"  # What the C library assumes for a rule that gives no dates.

_zone: tzinfo | None = None  # None is this process's own.


def local(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC).astimezone(_zone)


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, _zone).date()


def midnight(day: date) -> float:
    """The moment at which the day begins."""
    return datetime.combine(day, time(), _zone).timestamp()


def use_boards_zone(folder: Path) -> str | None:
    """Switch this process to the board's zone, and return it. None means that there is none yet."""
    global _zone
    path = folder / FILE_NAME
    if not os.path.exists(path):
        _zone = None
        return None
    try:
        name = _read(path)
    except (OSError, ValueError) as error:
        raise RampdoorError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not (zone := _zone_called(name)):
        raise RampdoorError(
            f"{path}: {name!r} is not a time zone that this machine knows; "
            "write one such as Europe/London or UTC+10, or delete the file"
        )
    _zone = zone
    return name


def written(folder: Path) -> str:
    """What the file says just now, or nothing if it cannot be read."""
    with suppress(OSError, ValueError):
        return _read(folder / FILE_NAME)
    return ""


def _read(path: Path) -> str:
    return "".join(decode_file(read_small_file(path, 1024))).strip()


def make_this_the_boards_zone(folder: Path) -> str | None:
    """Return the zone, if it could be written down. Windows has no such name for its own."""
    if sys.platform != "win32" and _zone_called(name := _own_zone()):
        with suppress(OSError):
            with replacing(folder / FILE_NAME, Access.PUBLIC) as draft:
                draft.write_text(f"{name}\n")
            return name
    return None


def _own_zone() -> str:
    if "TZ" in os.environ and (name := os.environ["TZ"].lstrip(":")) != str(_MACHINE_ZONE):
        # In TZ the sign is POSIX's, and brackets keep it so.
        return re.sub("(?i)^(UTC|GMT)(?=[-+])", r"<\1>", name) or "UTC"
    _, found, name = os.path.realpath(_MACHINE_ZONE).partition("zoneinfo/")
    if found:
        return name
    # The file is a copy and not a link, as in many containers. Its last line is the zone's rule.
    with suppress(OSError, ValueError, IndexError):
        return _MACHINE_ZONE.read_bytes().split(b"\n")[-2].decode("ascii")
    return "UTC"


def _plain_offset(name: str) -> tzinfo | None:
    if not (found := re.fullmatch(_OFFSET, name.replace("−", "-"))):
        return None
    label, sign, hours, minutes = found.groups()
    is_named = f"{label.upper()}{sign}{int(hours)}" in _NAMED_OFFSETS.split()
    if not (is_named or label.upper() in ("", "UTC", "GMT")):
        return None
    ahead = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return timezone(ahead if sign == "+" else -ahead)


def _zone_called(name: str) -> tzinfo | None:
    if name.upper() in ("UTC", "GMT") or name == "Etc/UTC":
        return UTC
    from zoneinfo import (
        ZoneInfo,  # Many servers keep UTC, and their doors launch sooner without it.
    )

    with suppress(OSError, ValueError, struct.error):
        if offset := _plain_offset(name):
            return offset
        if os.path.isabs(name):
            return ZoneInfo.from_file(io.BytesIO(read_small_file(Path(name), 65_536)))
        with suppress(KeyError, ValueError):
            return ZoneInfo(name)
        if rule := re.fullmatch(r"(?a)([A-Za-z]{3,}|<[-+\w]+>)[-+]?\d[\d:]*([^,]*)(.*)", name):
            dates = _USUAL_SUMMER if rule[2] and not rule[3] else ""
            zone = ZoneInfo.from_file(io.BytesIO(_EMPTY_ZONE + f"\n{name}{dates}\n".encode()))
            datetime.now(zone).utcoffset()  # It refuses an offset of a day or more only here.
            return zone
    return None
