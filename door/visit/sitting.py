"""One game from its first move to its last, kept in the store as it goes."""

from contextlib import suppress

from door.screens.lessons import Lessons
from door.screens.page import notice
from door.screens.play import LastLook, Play, Request
from door.session.call import Call
from door.store import games
from door.store.database import StoreError
from door.store.errand import Errand
from door.store.games import Entry
from door.visit.aftermath import show_result
from door.visit.watching import browse_scores
from games.protocol import QUIT
from games.record import Match

MOVED = (
    "This game now belongs to your newer call.",
    "Play it there, or call again to take it back.",
)
_TURN_PATIENCE_SECONDS = 1.5
_NOT_STORED = "The scores cannot be written just now. Play on: Rampdoor keeps trying."


def new_entry(call: Call, match: Match, day: str, *, daily: bool) -> Entry:
    return Entry(call.new_seed(), match.kind.name, daily, day, match.record().to_text())


class Sitting:
    def __init__(self, call: Call, match: Match, entry: Entry, *, practice: bool = False) -> None:
        self._call, self._match, self._entry = call, match, entry
        self._who = None if practice else call.who
        mode = "Practice" if practice else "Daily" if entry.daily else ""
        self._table = match.kind.table(match.game, call.look, mode, can_save=bool(self._who))
        self._screen: Play | None = None

    async def play(self, *, resumed: bool = False) -> None:
        call = self._call
        self._screen = Play(call, self._match, self._table, self._checkpoint, paused=resumed)
        try:
            if not resumed:
                await self._store_before_showing()
            request = await self._until_it_ends(self._screen)
        except BaseException:
            call.games_played.append(f"{self._entry.game} {self._match.game.score} unfinished")
            call.game_suspended = bool(self._store())
            raise
        finally:
            self._screen = None
        if request is Request.DISOWNED:
            await notice(call, *MOVED)
        else:
            await self._finish(last_look=request is Request.OVER)

    async def give_up(self) -> None:
        self._match.play(QUIT)
        await self._finish(last_look=False)

    async def _until_it_ends(self, screen: Play) -> Request:
        while not screen.disowned:
            match request := await screen.carry_on():
                case Request.STORE:
                    await self._store_before_showing()
                case Request.HELP:
                    self._checkpoint()
                    await Lessons(self._call, [self._match.kind])
                case Request.SCORES:
                    self._checkpoint()
                    await browse_scores(self._call)
                case Request.SAVE:
                    await self._save()
                case _:
                    return request
        return Request.DISOWNED

    async def _save(self) -> None:
        if who := self._who:
            start = self._match.game.save_point()
            saving = self._call.keep(games.set_save, who, self._entry.game, start)
            await self._call.or_else(saving, None)
            self._table.remark = "Not saved yet: still trying." if saving.fault else "Game saved."

    async def _store_before_showing(self) -> None:
        """So that not even a kill takes back a roll. A failing store is not waited for."""
        if errand := self._store():
            errand.then, errand.patience = self._checkpoint_done, _TURN_PATIENCE_SECONDS
            if not self._call.store_is_failing:
                with suppress(StoreError):
                    await errand

    def _checkpoint(self) -> None:
        if errand := self._store():
            errand.then, errand.unhurried = self._checkpoint_done, True

    def _checkpoint_done(self, errand: Errand[bool]) -> None:
        if errand.fault:
            self._call.notice = _NOT_STORED
        elif not errand.value and self._screen:
            self._screen.disowned = True

    def _store(self) -> Errand[bool] | None:
        if self._who is None:
            return None
        call, game = self._call, self._match.game
        entry = self._entry._replace(
            record=self._match.record().to_text(),
            score=game.score,
            reach=game.reach,
            finished=call.time if game.over else None,
        )
        errand = call.keep(games.write, self._who, call.number, entry)
        errand.subject = call.number, entry.token
        return errand

    async def _finish(self, *, last_look: bool) -> None:
        """Nothing is drawn until the score is committed, or known to be delayed."""
        call, excuse = self._call, ""
        call.games_played.append(f"{self._entry.game} {self._match.game.score}")
        try:
            if not (errand := self._store()):
                excuse = "Practice is not ranked." if call.who else "Guests are not ranked."
            elif not await errand:
                await notice(call, *MOVED)
                return
        except StoreError:
            excuse = "This score is not stored yet. Rampdoor keeps trying."
        if last_look:
            await LastLook(call, self._table)
        await show_result(call, self._match, self._table, self._entry, excuse)
