"""DORINFOx.DEF, from RBBS-PC, QuickBBS and RemoteAccess. The x is the node."""

from dropfiles.caller import Caller
from dropfiles.fields import Fields, modem_speed, shown_name, to_number, to_port, unexpected

FORMAT = "DORINFO.DEF"
GRAPHICS = ("0", "1", "2", "3", "4")  # The dialects agree only that 0 is plain text.


def read(fields: Fields) -> Caller:
    port_line = fields.text(4, "the port, such as COM1")
    port = 0 if port_line == "0" else to_port(port_line)
    if port is None:
        raise unexpected(4, "the port, such as COM1")
    speed = to_number(fields.text(5, "the speed").upper().partition("BAUD")[0].strip())
    fields.number_or_blank(6, "a number, usually 0")
    first_name = fields.text(7, "the caller's first name")
    last_name = fields.text(8, "the caller's last name")
    graphics = fields.word(10, "the graphics mode (0 to 4)", GRAPHICS)
    fields.number(11, "the security level")
    seconds_left = fields.time_left(12, "the minutes left", seconds_each=60)
    name = shown_name(7, f"{first_name} {last_name}".strip(" "))
    return Caller(
        FORMAT,
        name=name,
        player=name,
        node=_node(fields),
        seconds_left=seconds_left,
        ansi=graphics != "0",
        board=fields.peek(1) or None,
        baud=modem_speed(speed, local=port == 0),
        channel="local" if port == 0 else None,
    )


def is_file_name(name: str) -> bool:
    node = name.removeprefix("DORINFO").removesuffix(".DEF")
    return name == f"DORINFO{node}.DEF" and (len(node) <= 1 or to_number(node) is not None)


def _node(fields: Fields) -> int | None:
    if not is_file_name(fields.file_name):
        return None
    mark = fields.file_name.removeprefix("DORINFO").removesuffix(".DEF")
    if mark == "1":  # Many hosts give the file this name on every node.
        return None
    if mark == "0":
        return 10
    if fields.launched_by_synchronet and mark and set(mark) <= set("0123456789ABCDEF"):
        return int(mark, 16)
    # A letter is not read, because A is node 10 on some hosts and 11 on others.
    return to_number(mark)
