"""From a path to a caller: find the file, load it with care and parse it."""

import os
import stat
from collections.abc import Mapping

from dropfiles.caller import Caller
from dropfiles.encoding import decode_file
from dropfiles.errors import refusal
from dropfiles.formats import parse
from dropfiles.search import find

SAMPLE = os.path.join(os.path.dirname(__file__), "sample", "DOOR.SYS")
MAX_BYTES = 64 * 1024  # Real drop files are under 1 KiB.
_PADDING = " \t\0\xa0\ufeff"


def read_caller(path: str | os.PathLike[str], environ: Mapping[str, str] | None = None) -> Caller:
    """Read a drop file, or the current one in a node folder. Raises only `DropFileError`."""
    path = os.fspath(path)
    environ = os.environ if environ is None else environ
    try:
        contents = {file: _load(file) for file in find(path)}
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
