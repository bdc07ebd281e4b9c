"""What is known about a call when it begins."""

from typing import NamedTuple

from door.board.names import BBS, Identity, clean_name, identify
from door.board.settings import Settings
from door.session.browser import Browser
from dropfiles import Caller


class CallInfo(NamedTuple):
    line: str
    identity: Identity | None = None  # With None, the caller must sign in.
    address: str = ""
    gateway: bool = False  # Many callers share this address.
    is_local: bool = False  # The caller is on this machine, with no sign of a proxy or a BBS.
    is_hearsay: bool = False  # An rlogin board named the caller, and proved no secret.
    node: int | None = None
    seconds: int | None = None  # None means the door's own limit, and 0 means no limit.
    ansi: bool = True
    baud: int = 0
    encoding: str = "auto"  # The sysop may force one.
    likely_encoding: str | None = None  # With None, the art waits a moment for the terminal to say.
    game: str | None = None
    daily: bool = False
    encrypted: bool = False  # Nobody on the way can read a password.
    ssh_key: str = ""  # The fingerprint of the key that the caller proved, if any.
    own_page: bool = False  # The terminal is our web page, with UTF-8, a mouse and music.
    browser: Browser | None = None
    linked_daily: str = ""  # The game that a link names. It may be no game of ours.

    @property
    def key(self) -> str:
        """What may sign the caller in with no password."""
        return self.browser.key if self.browser else self.ssh_key

    def seconds_allowed(self, settings: Settings) -> int:
        """The shorter of the call's own limit and the sysop's cap. 0 means no limit."""
        if self.seconds == 0:
            return 0
        limits = self.seconds or settings.minutes_per_call * 60, settings.max_minutes_per_call * 60
        return min(filter(None, limits), default=0)

    def from_drop_file(self, caller: Caller, settings: Settings) -> "CallInfo":
        number = "" if caller.user_number is None else str(caller.user_number)
        shown = settings.show_players_by == "real name" and caller.name
        identity = identify(
            BBS, caller.player, number=number, real_name=caller.name or ""
        )._replace(
            name=clean_name(shown or caller.player), any_number=settings.key_players_by == "name"
        )
        return self._replace(
            identity=identity,
            node=self.node if caller.node is None else caller.node,
            seconds=caller.seconds_left or None,
            ansi=caller.ansi,
            baud=self.baud or caller.baud or 0,
            likely_encoding=caller.encoding or "cp437",
        )
