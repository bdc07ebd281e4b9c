"""DoorWay's DOOR.SYS: six lines, sharing nothing with the usual file but its name."""

from dropfiles.caller import Caller
from dropfiles.fields import Fields, modem_speed, shown_name

FORMAT = "DOOR.SYS"


def read(fields: Fields) -> Caller:
    name = shown_name(1, fields.peek(1))
    local = fields.number(2, "the port number") == 0
    speed = fields.number(3, "the speed")
    seconds_left = fields.time_left(4, "the minutes left", seconds_each=60)
    graphics = fields.word(5, "G or M", ("G", "M"))
    fields.word(6, "A or S", ("A", "S"))
    return Caller(
        FORMAT,
        name=name,
        player=name,
        seconds_left=seconds_left,
        ansi=graphics == "G",
        baud=modem_speed(speed, local=local),
        channel="local" if local else None,
    )
