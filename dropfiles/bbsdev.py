"""BBSDEV.DRP, version 1: the one format that declares the terminal's character set."""

import time
from datetime import datetime

from dropfiles.caller import Caller
from dropfiles.fields import Fields, is_digits, shown_name, to_handle, unexpected

FORMAT = "BBSDEV.DRP"
YES_NO = ("Y", "N")
CHANNELS = ("LOCAL", "STDIO", "SOCKET", "SERIAL", "WINSERIAL", "UART", "FOSSIL")
ENCODINGS = {
    "IBM437": "cp437",
    "CP437": "cp437",
    "437": "cp437",
    "UTF-8": "utf-8",
    "UTF8": "utf-8",
    "US-ASCII": "ascii",
    "ASCII": "ascii",
}
DEADLINE = "the logoff time, as YYYY-MM-DDTHH:MM:SSZ, or empty"


def read(fields: Fields) -> Caller:
    major, _, minor = fields.peek(1).partition(".")
    if major != "1" or not is_digits(minor):  # A later minor version only adds lines.
        raise unexpected(1, "version 1.0 or a later 1.x")
    channel = fields.word(2, "the channel, such as stdio or socket", CHANNELS).lower()
    descriptor = fields.number_or_blank(3, "the socket handle") if channel == "socket" else None
    handle = shown_name(4, fields.peek(4))
    user_key = fields.text(5, "the user key")
    fields.screen_size(6, "the screen's width")
    rows = fields.screen_size(7, "the screen's height")
    ansi = fields.word(8, "Y or N, for ANSI", YES_NO) == "Y"
    fields.word(9, "Y or N, for RIP", YES_NO)
    deadline = fields.text(11, DEADLINE)
    seconds_left = _seconds_until(deadline) if deadline else None
    character_set = fields.text(12, "the character set")
    board = fields.text(15, "the board's name")
    node = fields.number_or_blank(18, "the node number")
    fields.word(19, "Y or N, for the local display", YES_NO)
    return Caller(
        FORMAT,
        handle=handle,
        player=handle,
        user_number=user_key or None,
        node=node,
        seconds_left=seconds_left,
        ansi=ansi,
        screen_rows=rows,
        board=board or None,
        channel=channel,
        socket_handle=to_handle(descriptor),
        encoding=ENCODINGS.get(character_set.upper()),
    )


def _seconds_until(deadline: str) -> int:
    try:
        moment = datetime.fromisoformat(deadline)
    except ValueError:  # That error quotes the line, so it must not become the context of ours.
        moment = None
    if moment is None or moment.tzinfo is None:
        raise unexpected(11, DEADLINE)
    # It is never 0, which would turn a deadline that has passed into no limit.
    return max(1, int(moment.timestamp() - time.time()))
