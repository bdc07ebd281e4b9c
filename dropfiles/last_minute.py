"""Which hosts mean "under a minute" when they write that no time is left.

Others, such as Mystic with its timer off, write the same zero to mean that there is no limit.
"""

from dropfiles import callinfo, chain, door32, door_sys
from dropfiles.fields import Fields

# Synchronet and WWIV set these for every door, so they tell the host in any format.
_VARIABLES = ("SBBSNODE", "WWIV_INSTANCE")
# A server that reads the file has no such variables, so it goes by lines that never vary.
_CONSTANT_LINES = (
    (door_sys.FORMAT, {14: "X", 23: "1,2,3", 25: "12/31/99"}),  # WWIV
    (callinfo.FORMAT, {7: "X", 12: "ABCD"}),  # WWIV
    (chain.FORMAT, {33: "N", 34: "N", 35: "N"}),  # WWIV
    (callinfo.FORMAT, {12: "", 20: "All", 24: "0"}),  # Synchronet
)


def zero_means_last_minute(format_name: str, fields: Fields) -> bool:
    if any(variable in fields.environ for variable in _VARIABLES):
        return True
    if format_name == door32.FORMAT:
        software = fields.peek(4)
        return door32.is_wwiv(software) or software.lower().startswith(("synchronet", "gamesrv"))
    if format_name == door_sys.FORMAT and door_sys.is_from_synchronet(fields):
        return True
    return any(
        name == format_name and all(fields.peek(line) == text for line, text in lines.items())
        for name, lines in _CONSTANT_LINES
    )
