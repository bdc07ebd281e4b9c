"""What the screens of one call share: who is calling, the time, and a way to reach the store."""

import os
from collections.abc import Callable
from datetime import date
from typing import Any, Concatenate, ParamSpec, TypeVar

from ansi_art.gallery import Gallery
from door.session.attempts import Attempts
from door.session.origin import Origin
from door.session.watch import Watch
from door.settings import Settings
from door.store import players
from door.store.database import Database, StoreError
from door.store.errand import Duty, Errand
from door.store.players import Options
from door.terminal.display import Display
from door.terminal.pacer import Pacer
from games.protocol import Cue, Look

T = TypeVar("T")
F = TypeVar("F")
P = ParamSpec("P")
Work = Callable[Concatenate[Database, P], T]

ENCODING_WAIT_MS = 200


class Call:
    def __init__(
        self, origin: Origin, settings: Settings, gallery: Gallery, attempts: Attempts, began: float
    ) -> None:
        """`began` is Unix time. All other times are milliseconds since then."""
        self.origin, self.settings, self.attempts = origin, settings, attempts
        self.began = began
        self.number = int(began * 1_000_000)  # so a newer call has a higher one
        self.elapsed = 0
        self.now = 0  # the screens' clock: `elapsed`, less any wait for a slow line

        self.who = origin.who  # None for a guest
        self.name = origin.who.name if origin.who else ""
        self.options = Options()
        self.chose_encoding = False  # in this call
        self.games_played: list[str] = []
        self.game_suspended = False
        self.store_is_failing = False  # then a game begins without waiting for it
        self.notice = ""  # on the status line until the next key
        self.errands: list[Errand[Any]] = []

        self.pacer = Pacer(origin.baud)
        self.look = Look(gallery, lean=self.pacer.lean)
        self.display = Display(
            forced=origin.encoding,
            guess=origin.likely_encoding or "cp437",
            art_from=0 if origin.likely_encoding else ENCODING_WAIT_MS,
        )
        self.watch = Watch(
            0,
            seconds=settings.minutes_per_call * 60 if origin.seconds is None else origin.seconds,
            idle_minutes=settings.idle_minutes,
            sign_in_seconds=0 if origin.who else settings.sign_in_seconds,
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
        display.choose(options.encoding, plain=options.plain or not self.origin.ansi)
        self.look.marks = options.marks or display.encoding == "ascii"
        if options.sound:
            display.ask_identity()

    def choose(self, options: Options) -> None:
        """Adopt options, and remember them for the player's next call."""
        self.adopt(options)
        if self.who:
            self.keep(players.set_options, self.who, options).subject = self.number, "options"

    def sound(self, *cues: Cue) -> None:
        for cue in cues if self.options.sound else ():
            self.display.sound(cue, self.now)

    def start(self, errand: Errand[T]) -> Errand[T]:
        self.errands.append(errand)
        return errand

    def read(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Errand[T]:
        return self.start(Errand(Duty.READ, work, *args))

    def write(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Errand[T]:
        return self.start(Errand(Duty.WRITE, work, *args))

    def keep(self, work: Work[P, T], *args: P.args, **_: P.kwargs) -> Errand[T]:
        return self.start(Errand(Duty.KEEP, work, *args))

    def compute(self, work: Callable[P, T], *args: P.args, **_: P.kwargs) -> Errand[T]:
        return self.start(Errand(Duty.COMPUTE, work, *args))

    async def or_else(self, errand: Errand[T], fallback: F) -> T | F:
        """The errand's result. If the store cannot be used, say so and carry on."""
        try:
            return await errand
        except StoreError:
            self.notice = "The scores cannot be reached just now. You can still play."
            return fallback
