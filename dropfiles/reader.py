"""From a path to a caller: find the file, load it with care and parse it."""

import os
import stat
from collections.abc import Mapping

from dropfiles.caller import Caller, refusal
from dropfiles.encoding import decode_file
from dropfiles.formats import READERS, format_named, parse

SAMPLE = os.path.join(os.path.dirname(__file__), "sample", "DOOR.SYS")
MAX_BYTES = 64 * 1024  # Real drop files are under 1 KiB.
# A host writes all of one call's files at once, but some disks keep time to only two seconds.
SAME_CALL_SECONDS = 3
_PADDING = " \t\0\xa0\ufeff"


def read_caller(path: str | os.PathLike[str], environ: Mapping[str, str] | None = None) -> Caller:
    """Read a drop file, or the current one in a node folder. Raises only `DropFileError`."""
    path = os.fspath(path)
    environ = os.environ if environ is None else environ
    try:
        contents = {file: _load(file) for file in _find(path)}
    except (FileNotFoundError, NotADirectoryError):
        raise refusal(path, "no such file or folder") from None
    except OSError as error:
        raise refusal(path, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise refusal(path, "not a usable path") from None
    callers = [_parse(data, file, environ) for file, data in contents.items()]
    if len({(caller.player, caller.user_number) for caller in callers}) > 1:
        raise refusal(path, "the folder holds drop files for several callers; name the file")
    return callers[0]


def _load(path: str) -> bytes:
    # Check before opening, because opening a pipe or a serial port can wait for ever.
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise refusal(path, "a pipe or device, not a regular file")
    if status.st_size > MAX_BYTES:
        raise refusal(path, f"over {MAX_BYTES // 1024} KiB, too large to be a drop file")
    with open(path, "rb") as file:
        return file.read(MAX_BYTES)


def split_lines(data: bytes) -> list[str]:
    return [line.strip(_PADDING) for line in decode_file(data)]


def _parse(data: bytes, path: str, environ: Mapping[str, str]) -> Caller:
    lines = split_lines(data)
    if not any(lines):
        raise refusal(path, "the file is empty")
    return parse(lines, path, environ)


def _find(path: str) -> list[str]:
    """One file, or several of one format if nothing on the disk tells them apart."""
    path = _as_on_disk(path)
    return _current_files(path) if os.path.isdir(path) else [path]


def _as_on_disk(path: str) -> str:
    """Correct the case of each part that does not exist as it is spelled."""
    wanted: list[str] = []
    found = path
    while found and not os.path.exists(found):
        parent, name = os.path.split(found)
        if parent == found:  # The path is on a drive that is not there.
            return path
        found = parent
        if name:
            wanted.append(name)
    for name in reversed(wanted):
        names = os.listdir(found or os.curdir)
        spellings = [name] if name in names else [n for n in names if n.lower() == name.lower()]
        if not spellings:
            return path
        found = max(sorted(os.path.join(found, n) for n in spellings), key=os.path.getmtime)
    return found


def _current_files(folder: str) -> list[str]:
    """The best format among the newest files. Older ones describe earlier callers."""
    with os.scandir(folder) as entries:
        files = [
            (entry.stat().st_mtime, format_name, entry.path)
            for entry in entries
            if (format_name := format_named(entry.name)) and entry.is_file()
        ]
    if not files:
        raise refusal(folder, f"the folder holds no drop file ({', '.join(READERS)})")
    newest = max(written for written, _, _ in files)
    current: dict[str, list[str]] = {}
    for written, format_name, path in files:
        if newest - written <= SAME_CALL_SECONDS:
            current.setdefault(format_name, []).append(path)
    return next(sorted(current[name]) for name in READERS if name in current)
