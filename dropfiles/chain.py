"""CHAIN.TXT, from WWIV."""

from dropfiles.caller import Caller
from dropfiles.fields import Fields, modem_speed, shown_name, to_number

FORMAT = "CHAIN.TXT"
BIT = ("0", "1")


def read(fields: Fields) -> Caller:
    user_number = fields.number(1, "the user number")
    handle = fields.text(2, "the caller's handle")
    name = fields.text(3, "the caller's name")
    fields.screen_size(9, "the screen's width")
    rows = fields.screen_size(10, "the screen's height")
    fields.number(11, "the security level")
    fields.word(12, "the co-sysop flag (0 or 1)", BIT)
    fields.word(13, "the sysop flag (0 or 1)", BIT)
    ansi = fields.word(14, "the ANSI flag (0 or 1)", BIT) == "1"
    local = fields.word(15, "the remote flag (0 or 1)", BIT) == "0"
    seconds_left = fields.time_left(16, "the seconds left")
    fields.number_or_blank(21, "the port number")
    board = fields.text(22, "the board's name")
    fields.time_left(24, "the logon time in seconds")
    fields.text(30, "the framing, such as 8N1")
    return Caller(
        FORMAT,
        name=name or None,
        handle=handle or None,
        player=shown_name(2, handle, name),
        user_number=user_number,
        seconds_left=seconds_left,
        ansi=ansi,
        screen_rows=rows,
        board=board or None,
        baud=modem_speed(to_number(fields.peek(20)), local=local),
        channel="local" if local else None,
    )
