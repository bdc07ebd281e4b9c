"""DOOR32.SYS: eleven lines, for doors that inherit a socket."""

from dropfiles.caller import Caller
from dropfiles.fields import Fields, is_digits, modem_speed, shown_name, to_handle, unexpected

FORMAT = "DOOR32.SYS"
CHANNELS = {"0": "local", "1": "serial", "2": "socket"}
EMULATIONS = ("0", "1", "2", "3", "4")  # 0 is plain text, and all the others can show ANSI.


def read(fields: Fields) -> Caller:
    channel = CHANNELS[fields.word(1, "the connection type (0, 1 or 2)", CHANNELS)]
    descriptor = fields.number_or_blank(2, "the socket handle")
    speed = fields.number_or_blank(3, "the speed")
    software = fields.text(4, "the BBS software's name")
    user_number = fields.number_or_blank(5, "the user number")
    name = fields.text(6, "the caller's name")
    handle = fields.text(7, "the caller's handle")
    fields.number(8, "the security level")
    seconds_left = fields.time_left(9, "the minutes left", 1 if is_wwiv(software) else 60)
    emulation = fields.word(10, "the emulation (0 to 4)", EMULATIONS)
    node = fields.number_or_blank(11, "the node number")
    if is_digits(fields.peek(12)):  # An extra line has pushed the node number down.
        raise unexpected(12, "the end of the file")
    return Caller(
        FORMAT,
        name=name or None,
        handle=handle or None,
        player=shown_name(6, handle, name),
        user_number=user_number,
        node=node,
        seconds_left=seconds_left,
        ansi=emulation != "0",
        # ENiGMA, which always gives this speed and time, names the board and not its software.
        board=software or None if (speed, fields.peek(9)) == (115200, "546") else None,
        baud=modem_speed(speed, local=channel == "local"),
        channel=channel,
        # The handle is kept for "local" too, because WWIV on Unix says that and passes a live
        # socket.
        socket_handle=None if channel == "serial" else to_handle(descriptor),
    )


def is_wwiv(software: str) -> bool:
    """WWIV counts line 9 in seconds. Other hosts put a board's name here, so want a version."""
    version = software[4:].lstrip(" vV")
    return software.upper().startswith("WWIV") and (not version or is_digits(version[0]))
