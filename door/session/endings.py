"""Why a call can end."""

from typing import NamedTuple


class Ending(NamedTuple):
    logged: str
    told: str = ""  # The caller is told this, if they are still there.
    linger: bool = False  # Hosts redraw at once, so wait a moment while the caller reads it.
    by_caller: bool = False  # The caller brought it about, so it may count as stopping their game.
    link: str = ""  # Our web page goes there next. It is relative to the top page.


class EndCall(Exception):
    """Raise this anywhere in a flow to end the call."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


LEFT = Ending("left", by_caller=True)
HUNG_UP = Ending("hung up", by_caller=True)
TIME_UP = Ending("time up", "Your time is up. Thanks for playing.", linger=True)
IDLE = Ending("idle", "You have been idle too long. Goodbye.", linger=True)
SLOW_SIGN_IN = Ending(
    "slow sign-in", "Nobody has signed in, so this call is over. Please call again."
)
STOPPED = Ending("stopped", "Rampdoor is shutting down. Please call again soon.")
CRASHED = Ending("crashed", "Sorry, something went wrong. It is in the sysop's log.", linger=True)
FLOODED = Ending("too much input", "Too much input, too fast. Goodbye.", by_caller=True)
STALLED = Ending("not reading", by_caller=True)
SILENT = Ending("line silent", "The line has gone silent. Goodbye.", by_caller=True)
BANNED = Ending("banned", "The sysop has closed this door to you.", linger=True)
DELETED = Ending(
    "deleted",
    "The sysop has deleted your player or restored a backup. Please call again.",
    linger=True,
)
KICKED = Ending("kicked", "The sysop has ended your call.", linger=True)
GUESSING = Ending("wrong passwords", "Too many wrong passwords. Please try again later.")

BY_SYSOP = (KICKED, BANNED, DELETED)
