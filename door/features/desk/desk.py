"""One visit to the desk, and the only way in which it reaches the data folder."""

import copy
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ansi_art.colours import BLUE
from ansi_art.widgets import band
from door.board.errors import RampdoorError, as_sentence
from door.console.sysop import Change, Done, Sysop
from door.features.desk.access import NotAllowed, OpenDesks
from door.session.call import Call
from door.session.screen import Action
from door.store import calendar
from door.store.closing import close_days
from door.store.database import Database, Store, StoreError
from door.ui.blocks import ANY, Block, Gap, Picture, Verbatim
from door.ui.choices import Choice, Choices
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.questions import confirm, message_page

T = TypeVar("T")

Chore = Callable[[], Awaitable[object]]
IsAllowed = Callable[[Database], bool]


class Offer(NamedTuple):
    key: str
    label: str
    chore: Chore


class Sheet(Page[Chore | None]):
    """How something stands, and what can be done about it."""

    def __init__(
        self, call: Call, title: str, facts: Sequence[Block], offers: Sequence[Offer]
    ) -> None:
        super().__init__(call)
        self._heading, self._facts = title, facts
        self._choices = [Choice(Action(key, label, self.closing(do))) for key, label, do in offers]

    def body(self) -> Body:
        heading = Picture(lambda width: [band(self._heading, "", BLUE, width)], [self._heading])
        choices = [Choices(self._choices, across=4)] if self._choices else []
        return heading, Gap(), *self._facts, Gap(ANY), *choices, Gap()

    def keys(self) -> Keys:
        return [self.leave(None, "back")]


class _GuardedStore(Store):
    """Each transaction begins by checking the right, whichever feature's code asks for it."""

    def __init__(self, path: Path, is_allowed: IsAllowed) -> None:
        super().__init__(path)
        self._is_allowed = is_allowed

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Database]:
        with super().transaction(write=write) as db:
            if not self._is_allowed(db):
                raise NotAllowed
            yield db


class Desk:
    def __init__(self, call: Call, who: str, is_allowed: IsAllowed) -> None:
        self.call, self._who, self._is_allowed = call, who, is_allowed
        self.runtime = call.service(OpenDesks).runtime

    async def work(self, function: Callable[[Sysop], T]) -> T:
        """It has a thread and a connection of its own, so no other caller queues behind it."""
        return await self.call.jobs.wait_on(self._on_thread, function)

    def _on_thread(self, function: Callable[[Sysop], T]) -> T:
        folder = copy.copy(self.runtime.folder)
        folder.store = _GuardedStore(folder.store.path, self._is_allowed)
        sysop = Sysop(folder, self.runtime.unix_time, self._who)
        with closing(folder.store):
            with sysop.reading() as db:
                is_due = calendar.is_closing_due(db, sysop.clock())
            if is_due:
                # A store that cannot be written can often still be read.
                with suppress(StoreError), sysop.writing() as db:
                    close_days(db, sysop.clock())
            return function(sysop)

    async def read(self, function: Callable[..., T], *args: Any) -> T:
        def read(sysop: Sysop) -> T:
            with sysop.reading() as db:
                return function(db, *args)

        return await self.work(read)

    async def make(self, change: Change) -> Done | None:
        """None means that the sysop said no."""
        lines = [Verbatim(change.question)]
        if change.question and not await confirm(self.call, lines, "Go ahead?", "do it", "no"):
            return None
        # The bulletins follow even if the call ends before the change is made.
        jobs = self.call.jobs.with_options(on_done=lambda job: self.runtime.publish_soon())
        return await jobs.wait_on(self._on_thread, change.make)

    async def carry_out(self, change: Change) -> bool:
        """Make the change, and say what was done."""
        if done := await self.make(change):
            await self.say(*done.said, *map(as_sentence, done.notes))
        return done is not None

    async def say(self, *lines: str) -> None:
        await message_page(self.call, *map(Verbatim, lines))

    async def attempt(self, chore: Chore) -> None:
        try:
            await chore()
        except RampdoorError as error:
            await self.say(as_sentence(str(error)))
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            await self.say(f"{where}{error.strerror or error}.")

    async def keep_showing(self, make: Callable[[], Awaitable[Page[Chore | None] | None]]) -> None:
        """The page is made afresh after each chore, until the sysop goes back or there is none."""
        while (page := await make()) and (chore := await page):
            await self.attempt(chore)
