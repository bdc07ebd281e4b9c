"""One caller's stay, from connecting to hanging up: what all of its screens share."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, Protocol, TypeVar

from ansi_art.gallery import Gallery
from door.board.log import LogEvent
from door.board.options import Options
from door.board.settings import Settings
from door.session.activity import Activity
from door.session.call_info import CallInfo
from door.session.clock import CallClock
from door.session.endings import BANNED, DELETED, EndCall, Ending
from door.session.jobs import Jobs
from door.session.limits import HourlyLimits, TimeLimits
from door.store import calendar, players
from door.store.database import Reason, StoreError, WriteRefused
from door.store.job import Job
from door.store.players import PlayerId, PlayerRef
from door.terminal.terminal import Terminal
from games.protocol import Cue

T = TypeVar("T")
F = TypeVar("F")


class GameHistory:
    """The games of one call, for the log and for the goodbye."""

    def __init__(self) -> None:
        self.entries: list[str] = []
        self.left_suspended = False
        self.ending: Ending | None = None

    def add_finished(self, game: str, score: int) -> None:
        self.entries.append(f"{game} {score}")

    def add_unfinished(self, game: str, score: int, *, suspended: bool = False) -> None:
        self.entries.append(f"{game} {score} unfinished")
        self.left_suspended = suspended


class _Services(Protocol):
    def __call__(self, kind: Callable[[Any], T], /) -> T: ...


class Call:
    """Its parts are fixed when it is made. The rest changes only through its methods."""

    service: _Services  # Gives the process's one instance of a class. The driver sets it.

    def __init__(
        self,
        info: CallInfo,
        settings: Settings,
        gallery: Gallery,
        hourly_limits: HourlyLimits,
        began: float,
    ) -> None:
        self.info: Final = info
        self.settings: Final = settings
        self.gallery: Final = gallery
        self.hourly_limits: Final = hourly_limits
        self.clock: Final = CallClock(began)
        self.jobs: Final = Jobs()
        self.history: Final = GameHistory()
        self.announcements_seen: Final[set[int]] = set()
        self.activity: Final = Activity()
        self.terminal: Final = Terminal(
            gallery,
            ansi=info.ansi,
            baud=info.baud,
            forced_encoding=info.encoding,
            likely_encoding=info.likely_encoding,
            own_page=info.own_page,
        )
        self.limits: Final = TimeLimits(
            seconds=info.seconds_allowed(settings),
            idle_minutes=settings.idle_minutes,
            sign_in_seconds=0 if info.identity else settings.sign_in_seconds,
        )
        self._player: PlayerRef | None = info.identity
        self._name = info.identity.name if info.identity else ""
        self._status_message = ""
        self.caption = ""  # Stands on the status line in place of the name and the time left.
        self._players_options = Options()
        # The driver replaces this. Its second argument is the name of the player concerned.
        self.log_event: Callable[[LogEvent, str], None] = lambda event, name: None

    @property
    def player(self) -> PlayerRef | None:
        """This is None for a guest."""
        return self._player

    @property
    def name(self) -> str:
        return self._name

    @property
    def status_message(self) -> str:
        return self._status_message

    @property
    def number(self) -> int:
        """A newer call has a higher number."""
        return int(self.clock.began * 1_000_000)

    def sign_in(self, player: PlayerId) -> None:
        self._player, self._name = player, player.name
        self.limits.signed_in()

    def sign_in_as_guest(self, name: str = "Guest") -> None:
        self._player, self._name = None, name
        self.limits.signed_in()

    def tell(self, message: str) -> None:
        """Show a message on the status line until the next key."""
        self._status_message = message

    def new_seed(self) -> str:
        return os.urandom(16).hex()

    def use_players_options(self, options: Options) -> None:
        self._players_options = options
        self.terminal.use(options)

    def change_options(self, **changes: Any) -> None:
        """Use them now, and remember them for the player's next call.

        Nothing else is remembered with them, such as what was chosen before signing in.
        """
        self.terminal.use(self.terminal.options._replace(**changes))
        self._players_options = self._players_options._replace(**changes)
        if self.player:
            jobs = self.jobs.with_options(key=(self.number, "options"))
            jobs.keep(players.set_options, self.player, self._players_options)

    def play_sounds(self, *cues: Cue) -> None:
        self.terminal.play_sounds(cues, self.clock.now)

    async def read_calendar(self) -> None:
        """Joining a league changes when the day turns. This never waits for a locked store."""
        with suppress(StoreError):
            self.clock.calendar = await self.jobs.with_options(timeout=0).read(calendar.read)

    async def or_else(self, job: Job[T], fallback: F) -> T | F:
        """The job's result. If the store cannot be used, say so and return the fallback."""
        try:
            return await job
        except StoreError:
            self.tell("The scores cannot be reached just now. You can still play.")
        except WriteRefused as refusal:
            end_call_if_shut_out(refusal)
            self.tell(f"That was not stored, because {refusal}.")
        return fallback


def end_call_if_shut_out(refusal: WriteRefused) -> None:
    """Nothing more can be stored for a player whom the sysop has banned or deleted."""
    if refusal.reason is Reason.BANNED:
        raise EndCall(BANNED)
    if refusal.reason is Reason.DELETED:
        raise EndCall(DELETED)
