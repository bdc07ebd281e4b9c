"""One game from its first move to its last, kept in the store as it goes."""

from contextlib import suppress

from door.flow.high_scores import browse_scores
from door.flow.results import show_result
from door.screens.lessons import Lessons
from door.screens.page import message_page
from door.screens.play import LastLook, Play, Request
from door.session.call import Call
from door.store import games
from door.store.database import StoreError
from door.store.games import Snapshot
from door.store.job import Job
from games.protocol import QUIT
from games.record import Recorder

MOVED = (
    "This game now belongs to your newer call.",
    "Play it there, or call again to take it back.",
)
_TURN_PATIENCE_SECONDS = 1.5
_NOT_STORED = "The scores cannot be written just now. Play on: Rampdoor keeps trying."


def new_snapshot(call: Call, recorder: Recorder, day: str, *, daily: bool) -> Snapshot:
    return Snapshot(call.new_seed(), recorder.spec.name, daily, day, recorder.record().to_text())


class GameRun:
    def __init__(
        self, call: Call, recorder: Recorder, snapshot: Snapshot, *, practice: bool = False
    ) -> None:
        self._call, self._recorder, self._snapshot = call, recorder, snapshot
        self._identity = None if practice else call.identity
        mode = "Practice" if practice else "Daily" if snapshot.daily else ""
        self._ui = recorder.spec.make_ui(
            recorder.game, call.draw_options, mode, can_save=bool(self._identity)
        )
        self._screen: Play | None = None

    async def play(self, *, resumed: bool = False) -> None:
        call = self._call
        self._screen = Play(call, self._recorder, self._ui, self._checkpoint, paused=resumed)
        try:
            if not resumed:
                await self._store_before_showing()
            request = await self._until_it_ends(self._screen)
        except BaseException:
            call.games_played.append(
                f"{self._snapshot.game} {self._recorder.game.score} unfinished"
            )
            call.game_suspended = bool(self._store())
            raise
        finally:
            self._screen = None
        if request is Request.DISOWNED:
            await message_page(call, *MOVED)
        else:
            await self._finish(last_look=request is Request.OVER)

    async def give_up(self) -> None:
        self._recorder.play(QUIT)
        await self._finish(last_look=False)

    async def _until_it_ends(self, screen: Play) -> Request:
        while not screen.disowned:
            match request := await screen.carry_on():
                case Request.STORE:
                    await self._store_before_showing()
                case Request.HELP:
                    self._checkpoint()
                    await Lessons(self._call, [self._recorder.spec])
                case Request.SCORES:
                    self._checkpoint()
                    await browse_scores(self._call)
                case Request.SAVE:
                    await self._save()
                case _:
                    return request
        return Request.DISOWNED

    async def _save(self) -> None:
        if identity := self._identity:
            start = self._recorder.game.save_point()
            saving = self._call.keep(games.set_save, identity, self._snapshot.game, start)
            await self._call.or_else(saving, None)
            self._ui.remark = "Not saved yet: still trying." if saving.error else "Game saved."

    async def _store_before_showing(self) -> None:
        """So that not even a kill takes back a roll. A failing store is not waited for."""
        if job := self._store():
            job.then, job.patience = self._checkpoint_done, _TURN_PATIENCE_SECONDS
            if not self._call.store_is_failing:
                with suppress(StoreError):
                    await job

    def _checkpoint(self) -> None:
        if job := self._store():
            job.then, job.background = self._checkpoint_done, True

    def _checkpoint_done(self, job: Job[bool]) -> None:
        if job.error:
            self._call.status_message = _NOT_STORED
        elif not job.value and self._screen:
            self._screen.disowned = True

    def _store(self) -> Job[bool] | None:
        if self._identity is None:
            return None
        call, game = self._call, self._recorder.game
        snapshot = self._snapshot._replace(
            record=self._recorder.record().to_text(),
            score=game.score,
            reach=game.reach,
            finished=call.time if game.over else None,
        )
        job = call.keep(games.write, self._identity, call.number, snapshot)
        job.subject = call.number, snapshot.token
        return job

    async def _finish(self, *, last_look: bool) -> None:
        """Nothing is drawn until the score is committed, or known to be delayed."""
        call, excuse = self._call, ""
        call.games_played.append(f"{self._snapshot.game} {self._recorder.game.score}")
        try:
            if not (job := self._store()):
                excuse = "Practice is not ranked." if call.identity else "Guests are not ranked."
            elif not await job:
                await message_page(call, *MOVED)
                return
        except StoreError:
            excuse = "This score is not stored yet. Rampdoor keeps trying."
        if last_look:
            await LastLook(call, self._ui)
        await show_result(call, self._recorder, self._ui, self._snapshot, excuse)
