"""What reading a drop file gives, whatever its format: a caller, or an error.

No error quotes the file, which may hold the caller's password.
"""

from typing import NamedTuple


class Caller(NamedTuple):
    """None means that the file does not say. Names are trimmed, but not safe to print."""

    format: str
    name: str | None = None
    handle: str | None = None
    player: str = ""  # The name to show.
    user_number: int | str | None = None
    node: int | None = None
    seconds_left: int | None = None
    ansi: bool = True
    screen_rows: int | None = None
    board: str | None = None
    baud: int | None = None  # Only if a real modem could have that speed.
    # Only a claim, because hosts often name one channel and use another.
    channel: str | None = None
    socket_handle: int | None = None
    encoding: str | None = None
    path: str = ""


class DropFileError(Exception):
    """A drop file cannot be used. The message is one line, with the path and the cause."""


class LayoutError(Exception):
    """A line is not what one format expects. The file may still be in another format."""

    def __init__(self, line: int, complaint: str) -> None:
        super().__init__(f"line {line} {complaint}")
        self.line = line


def refusal(path: str, cause: str) -> DropFileError:
    shown_path = path if path and path.isprintable() else repr(path)
    return DropFileError(f"{shown_path}: {cause}")
