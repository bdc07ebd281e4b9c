"""DOOR.SYS: GAP's 31 lines, which Wildcat! extended to 52."""

import re

from dropfiles.caller import Caller
from dropfiles.fields import (
    LAST_MINUTE,
    MAX_TIME_DIGITS,
    Fields,
    is_digits,
    modem_speed,
    shown_name,
    to_handle,
    to_number,
    to_port,
    unexpected,
)

FORMAT = "DOOR.SYS"
YES_NO = ("Y", "N")
SHORT_LENGTH = 31
FULL_LENGTH = 52
# Hosts cap line 18 at the most that a 16-bit door can read, or let it wrap around.
CAPPED_SECONDS = (32_767, 65_535)
WRAP = 65_536
CHAT_HANDLE_LENGTH = 8


def read(fields: Fields) -> Caller:
    port = to_port(fields.peek(1))
    if port is None:
        raise unexpected(1, "the port, such as COM1:")
    speed = fields.number_or_blank(2, "the speed")
    node = fields.number_or_blank(4, "the node number")
    for line in (6, 7, 8, 9):
        fields.word(line, "Y or N", (*YES_NO, ""))
    name = fields.text(10, "the caller's name")
    fields.number_or_blank(15, "the security level")
    seconds_left = _seconds_left(fields)
    graphics = fields.word(20, "the graphics mode (GR, NG, 7E or RIP)", ("GR", "NG", "7E", "RIP"))
    rows = fields.screen_size(21, "the screen's height")
    fields.word(22, "Y or N", (*YES_NO, ""))
    while "," in fields.peek(24):  # A long conference list spills over from line 23.
        fields.discard(24)
    fields.text(SHORT_LENGTH, "the daily download limit")
    user_number = _user_number(fields)
    handle = _alias(fields)
    # Synchronet puts the alias on line 10, and only a short name for chat on line 36.
    names = (name,) if is_from_synchronet(fields) else (handle, name)
    channel, socket_handle = _channel(fields.peek(1), port)
    return Caller(
        FORMAT,
        name=name or None,
        handle=handle,
        player=shown_name(10, *names),
        user_number=user_number,
        node=node,
        seconds_left=seconds_left,
        ansi=graphics in ("GR", "RIP"),
        screen_rows=rows,
        baud=modem_speed(speed, local=port == 0),
        channel=channel,
        socket_handle=socket_handle,
    )


def _channel(port_line: str, port: int) -> tuple[str | None, int | None]:
    """OpenDoors lets a host name the channel after the colon."""
    extension = port_line.upper().partition(":")[2]
    if extension.startswith("SOCKET"):
        return "socket", to_handle(to_number(extension.removeprefix("SOCKET")))
    if extension.startswith("HANDLE"):
        return "serial", None
    if extension == "STDIO":
        return "stdio", None
    return ("local" if port == 0 else None), None


def _seconds_left(fields: Fields) -> int | None:
    """Line 18 has seconds and line 19 has minutes. Where they disagree, the smaller wins."""
    if not fields.text(19, "the minutes left"):
        return fields.time_left(18, "the seconds left")
    coarse = fields.time_left(19, "the minutes left", seconds_each=60)
    fine = to_number(fields.peek(18))
    if fine is None or fine <= 0 or len(str(fine)) > MAX_TIME_DIGITS or fine in CAPPED_SECONDS:
        return coarse
    if coarse is None or abs(fine - coarse) < 60:
        return fine
    has_wrapped = fine < min(coarse, WRAP) and (fine - coarse + 59) % WRAP < 119
    # Line 18 shows that there is a limit, so a 0 on line 19 cannot mean that there is none.
    return coarse if has_wrapped else min(fine, coarse or LAST_MINUTE)


def _user_number(fields: Fields) -> int | None:
    text = fields.peek(26)
    number = to_number(text)
    if number is None:
        # Files made by hand often put a letter here. A date, or other lines out of place too,
        # shows that the real number has moved.
        has_digits = any(is_digits(character) for character in text)
        has_lost_a_line = bool(text) and fields.last_filled < SHORT_LENGTH
        if has_digits or has_lost_a_line or _is_out_of_step(fields):
            raise unexpected(26, "the user number")
    return number


def _alias(fields: Fields) -> str | None:
    """Line 36, if it can be trusted: one line out of step, it is the sysop's name."""
    if _is_out_of_step(fields):
        if fields.last_filled < FULL_LENGTH:
            line = next(n for n in (38, 39, 40) if n not in _late_flags(fields))
            raise unexpected(line, "Y or N")
        return None
    # Short files may end in free notes, so line 36 alone proves nothing.
    is_extended = bool(_late_flags(fields)) or fields.last_filled == FULL_LENGTH
    if not is_extended and _has_begun_extension(fields):
        if fields.last_filled < 37 and not fields.launched_by_synchronet:
            # The alias is missing or may be cut short, and the real name must not stand in.
            raise unexpected(37, "the time of the next event, but the file is cut off before it")
        is_extended = bool(re.fullmatch(r"\d\d?:\d\d", fields.peek(37)))
    return (fields.peek(36) or None) if is_extended else None


def _has_begun_extension(fields: Fields) -> bool:
    """A birth date and then a folder. Some whole files end at the date."""
    is_date = re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", fields.peek(32))
    return bool(is_date and re.search(r"[:/\\]", fields.peek(33)))


def _late_flags(fields: Fields) -> set[int]:
    return {line for line in range(37, FULL_LENGTH) if fields.peek(line).upper() in YES_NO}


def _is_out_of_step(fields: Fields) -> bool:
    """The three flags on lines 38 to 40 are the only landmark after line 22."""
    flags = _late_flags(fields)
    return bool(flags) and not flags >= {38, 39, 40}


def is_from_synchronet(fields: Fields) -> bool:
    """Only lines that are the same on every call are used, so a caller's name never varies."""
    if fields.launched_by_synchronet:
        return True
    constants = {7: "Y", 8: "Y", 9: "Y", 24: "0", 38: "Y", 40: "Y", 51: "0"}
    chat_handle = fields.peek(36)
    is_clipped_name = chat_handle == fields.peek(10)[:CHAT_HANDLE_LENGTH].rstrip()
    return (
        all(fields.peek(line) == value for line, value in constants.items())
        and fields.peek(12) == fields.peek(13)
        and len(chat_handle) <= CHAT_HANDLE_LENGTH
        and (is_clipped_name or "node" in fields.peek(33).lower())
    )


def read_doorway(fields: Fields) -> Caller:
    """DoorWay's six lines share nothing with the usual file but its name."""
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
