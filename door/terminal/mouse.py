"""Mouse reports. The door asks for one form, but a terminal or its host may choose any other."""

import re
from typing import NamedTuple

# After these final bytes, with no parameters, come this many values of a character each. The two
# with a T belong to xterm's highlight tracking.
TRAILING_VALUES = {ord("M"): 3, ord("t"): 2, ord("T"): 6}

# Not compiled here, because few calls need them and a door must start quickly.
_VALUE = rb"(?s)[\xc2-\xdf][\x80-\xbf]|."  # Mode 1005 sends them in UTF-8.
_DECIMAL = rb"(<?)(\d{1,6});(-?\d{1,6});(-?\d{1,6})"
_OFFSET = 32  # The older forms add this, to keep their values clear of the control codes.
_NO_BUTTON = 3


class MouseReport(NamedTuple):
    button: int  # xterm's code: 0 to 2 for a button, plus flags for keys, motion and wheel.
    column: int  # Columns and rows count from 1.
    row: int
    released: bool


def split_values(trailer: bytes) -> list[bytes]:
    """The values so far. The last may be only the first byte of a UTF-8 pair."""
    return re.findall(_VALUE, trailer)


def from_values(values: list[bytes]) -> MouseReport | None:
    """Read the original form, which is CSI M and three values."""
    if len(values) != 3:
        return None
    button, column, row = (ord(v.decode() if len(v) == 2 else v) - _OFFSET for v in values)
    return _without_release_flag(button, column, row)


def from_parameters(parameters: bytes, final: int) -> MouseReport | None:
    """Read the forms with decimal numbers: SGR's, which begins with <, and urxvt's."""
    if not (found := re.fullmatch(_DECIMAL, parameters)):
        return None
    button, column, row = map(int, found.groups()[1:])
    if found[1]:
        return MouseReport(button, column, row, released=final == ord("m"))
    return _without_release_flag(button - _OFFSET, column, row)


def _without_release_flag(button: int, column: int, row: int) -> MouseReport:
    """The older forms report a release as a press of no button, without motion or the wheel."""
    return MouseReport(button, column, row, released=button & 0b1100011 == _NO_BUTTON)
