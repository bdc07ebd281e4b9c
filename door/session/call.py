"""What the screens of one call share: who is calling, the time, and a way to reach the store."""

import os
from collections.abc import Callable
from datetime import date
from typing import Any, Concatenate, ParamSpec, TypeVar

from ansi_art.gallery import Gallery
from door.session.call_info import CallInfo
from door.session.hourly_limits import HourlyLimits
from door.session.time_limits import TimeLimits
from door.settings import Settings
from door.store import players
from door.store.database import Database, StoreError
from door.store.job import Job, JobKind
from door.store.players import Options
from door.terminal.display import Display
from door.terminal.pacer import Pacer
from games.protocol import Cue, DrawOptions

T = TypeVar("T")
F = TypeVar("F")
P = ParamSpec("P")
Work = Callable[Concatenate[Database, P], T]

ENCODING_WAIT_MS = 200


class Call:
    def __init__(
        self,
        info: CallInfo,
        settings: Settings,
        gallery: Gallery,
        hourly_limits: HourlyLimits,
        began: float,
    ) -> None:
        """`began` is Unix time. All other times are milliseconds since then."""
        self.info, self.settings, self.hourly_limits = info, settings, hourly_limits
        self.began = began
        self.number = int(began * 1_000_000)  # so a newer call has a higher one
        self.elapsed = 0
        self.now = 0  # the screens' clock: `elapsed`, less any wait for a slow line

        self.identity = info.identity  # None for a guest
        self.name = info.identity.name if info.identity else ""
        self.options = Options()
        self.chose_encoding = False  # in this call
        self.games_played: list[str] = []
        self.game_suspended = False
        self.store_is_failing = False  # then a game begins without waiting for it
        self.status_message = ""  # on the status line until the next key
        self.jobs: list[Job[Any]] = []

        self.pacer = Pacer(info.baud)
        self.draw_options = DrawOptions(gallery, slow_line=self.pacer.slow_line)
        self.display = Display(
            forced=info.encoding,
            guess=info.likely_encoding or "cp437",
            art_from=0 if info.likely_encoding else ENCODING_WAIT_MS,
        )
        self.limits = TimeLimits(
            0,
            seconds=settings.minutes_per_call * 60 if info.seconds is None else info.seconds,
            idle_minutes=settings.idle_minutes,
            sign_in_seconds=0 if info.identity else settings.sign_in_seconds,
        )
        self.adopt(self.options)

    @property
    def time(self) -> float:
        return self.began + self.elapsed / 1000

    @property
    def today(self) -> str:
        return date.fromtimestamp(self.time).isoformat()

    def new_seed(self) -> str:
        return os.urandom(16).hex()

    def adopt(self, options: Options) -> None:
        display = self.display
        # A choice from an earlier call may have been for another terminal, or a mistake.
        if display.rules_out(options.encoding) and not self.chose_encoding:
            options = options._replace(encoding="auto")
        self.options = options
        display.choose(options.encoding, plain=options.plain or not self.info.ansi)
        self.draw_options.marks = options.marks or display.encoding == "ascii"
        if options.sound:
            display.ask_identity()

    def choose(self, options: Options) -> None:
        """Adopt options, and remember them for the player's next call."""
        self.adopt(options)
        if self.identity:
            self.keep(players.set_options, self.identity, options).subject = self.number, "options"

    def sound(self, *cues: Cue) -> None:
        for cue in cues if self.options.sound else ():
            self.display.sound(cue, self.now)

    def start(self, job: Job[T]) -> Job[T]:
        self.jobs.append(job)
        return job

    def read(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Job[T]:
        return self.start(Job(JobKind.READ, work, *args))

    def write(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Job[T]:
        return self.start(Job(JobKind.WRITE, work, *args))

    def keep(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Job[T]:
        return self.start(Job(JobKind.KEEP, work, *args))

    def compute(self, work: Callable[P, T], *args: P.args, **_: P.kwargs) -> Job[T]:
        return self.start(Job(JobKind.COMPUTE, work, *args))

    async def or_else(self, job: Job[T], fallback: F) -> T | F:
        """The errand's result. If the store cannot be used, say so and carry on."""
        try:
            return await job
        except StoreError:
            self.status_message = "The scores cannot be reached just now. You can still play."
            return fallback
