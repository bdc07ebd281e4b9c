"""What a drop file says about a call, whatever its format."""

from typing import NamedTuple


class Caller(NamedTuple):
    """None means that the file does not say. Names are trimmed, but not safe to print."""

    format: str
    name: str | None = None
    handle: str | None = None
    player: str = ""  # This is the name to show.
    user_number: int | str | None = None
    node: int | None = None
    seconds_left: int | None = None
    ansi: bool = True
    screen_rows: int | None = None
    board: str | None = None
    baud: int | None = None  # This is given only if a real modem could have that speed.
    # This is only a claim, because hosts often name one channel and use another.
    channel: str | None = None
    socket_handle: int | None = None
    encoding: str | None = None
    path: str = ""
