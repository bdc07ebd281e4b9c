"""CALLINFO.BBS, from Wildcat! 2.x."""

from dropfiles.caller import Caller
from dropfiles.fields import FASTEST_MODEM, Fields, modem_speed, shown_name, to_number

FORMAT = "CALLINFO.BBS"
# Code 5 is a local call, and 6 and 7 are too fast to matter.
SPEED_CODES = {0: 2400, 1: 300, 2: 1200, 3: 9600, 4: 19200}


def read(fields: Fields) -> Caller:
    name = shown_name(1, fields.peek(1))
    speed_code = fields.number(2, "the speed code")
    fields.number(4, "the security level")
    seconds_left = fields.time_left(5, "the minutes left", seconds_each=60)
    colour = fields.word(6, "COLOR or MONO", ("COLOR", "MONO"))
    user_number = fields.number_or_blank(8, "the user number")
    rows = fields.screen_size(23, "the screen's height")
    local = fields.word(28, "LOCAL or REMOTE", ("LOCAL", "REMOTE")) == "LOCAL"
    fields.text(31, "the port speed")
    return Caller(
        FORMAT,
        name=name,
        player=name,
        user_number=user_number,
        # WWIV stops before the node, and x/84 omits a line, leaving something else on 35.
        node=to_number(fields.peek(35)) if fields.peek(36) else None,
        seconds_left=seconds_left,
        ansi=colour == "COLOR",
        screen_rows=rows,
        baud=modem_speed(_speed(speed_code, to_number(fields.peek(31))), local=local),
        channel="local" if local else None,
    )


def _speed(code: int, port_speed: int | None) -> int | None:
    # The codes stop at 19,200, so a network host may pick any. Its port speed gives it away.
    if port_speed and port_speed > FASTEST_MODEM:
        return None
    return SPEED_CODES.get(code, code)  # x/84 writes the speed itself, not a code.
