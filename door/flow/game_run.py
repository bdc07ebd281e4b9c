"""One game from its first move to its last, kept in the store as it goes."""

from contextlib import suppress

from door.flow.high_scores import browse_scores
from door.flow.results import show_results
from door.screens.final_position import FinalPosition
from door.screens.lessons import Lessons
from door.screens.page import message_page
from door.screens.play import Play, Request
from door.session.call import Call, end_call_if_shut_out
from door.session.endings import EndCall
from door.store import games, saves
from door.store.database import StoreError
from door.store.games import Snapshot
from door.store.job import Job
from door.store.refusals import WriteRefused
from games.protocol import QUIT, Mode
from games.record import Recorder

TAKEN_OVER = (
    "This game now belongs to your newer call.",
    "Play it there, or call again to take it back.",
)
_TURN_TIMEOUT_SECONDS = 1.5
_NOT_STORED = "The scores cannot be written just now. Play on: Rampdoor keeps trying."


def first_snapshot(call: Call, recorder: Recorder, *, daily: bool) -> Snapshot:
    token, record = call.new_seed(), recorder.record().to_text()
    return Snapshot(token, recorder.spec.name, daily, call.clock.today, record)


class GameRun:
    def __init__(
        self, call: Call, recorder: Recorder, snapshot: Snapshot, *, practice: bool = False
    ) -> None:
        self._call, self._recorder, self._snapshot = call, recorder, snapshot
        self._player = None if practice else call.player  # With no player, nothing is stored.
        mode = Mode.PRACTICE if practice else Mode.DAILY if snapshot.daily else Mode.ORDINARY
        can_save = bool(self._player) and recorder.spec.saves
        self._ui = recorder.spec.make_ui(recorder.game, call.terminal.draw_options, mode, can_save)
        self._screen: Play | None = None
        self._characters_stored = 0  # The store has confirmed this many characters of moves.
        self._refusal: WriteRefused | None = None

    async def play(self, *, resumed: bool = False) -> None:
        self._screen = Play(self._call, self._recorder, self._ui, self._checkpoint, paused=resumed)
        try:
            if not resumed:
                await self._store_before_showing()
            request = await self._until_it_ends(self._screen)
        except BaseException as cause:
            # However the call is ending, the game is suspended. The job outlives the call.
            suspended = bool(self._store(whole=True)) and not isinstance(cause, EndCall)
            game, score = self._snapshot.game, self._recorder.game.score
            self._call.history.add_unfinished(game, score, suspended=suspended)
            raise
        finally:
            self._screen = None
        if self._refusal:
            await self._explain(self._refusal)
        else:
            await self._finish(show_final_position=request is Request.OVER)

    async def give_up(self) -> None:
        self._recorder.play(QUIT)
        await self._finish(show_final_position=False)

    async def _until_it_ends(self, screen: Play) -> Request:
        while not self._refusal:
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
        return Request.STOPPED

    async def _save(self) -> None:
        if self._player:
            start = self._recorder.game.save_point()
            saving = self._call.jobs.keep(saves.set_save, self._player, self._snapshot.game, start)
            await self._call.or_else(saving, None)
            self._ui.remark = "Not saved yet: still trying." if saving.error else "Game saved."

    async def _store_before_showing(self) -> None:
        """A turn is stored before it is shown, so that not even a kill can take a roll back."""
        job = self._store(timeout=_TURN_TIMEOUT_SECONDS)
        # A store that is known to be failing would only make the caller wait at every turn.
        if job and not self._call.jobs.store_is_failing:
            with suppress(StoreError, WriteRefused):  # `_stored` deals with both.
                await job

    def _checkpoint(self) -> None:
        self._store(background=True)

    def _store(
        self, *, whole: bool = False, background: bool = False, timeout: float = 3
    ) -> Job[int] | None:
        """Store the game as it is now. A game's last write is whole, since it may be spooled."""
        if self._player is None:
            return None
        call, game = self._call, self._recorder.game
        left_out = 0 if whole or game.over else self._characters_stored
        snapshot = self._snapshot._replace(
            record=self._recorder.record(moves_from=left_out).to_text(),
            characters_left_out=left_out,
            score=game.score,
            reach=game.reach,
            finished=call.clock.unix_time if game.over else None,
        )
        jobs = call.jobs.with_options(
            key=(call.number, snapshot.token),
            background=background,
            timeout=timeout,
            on_done=self._stored,
        )
        return jobs.keep(games.write, self._player, call.number, snapshot)

    def _stored(self, job: Job[int]) -> None:
        if isinstance(job.error, WriteRefused):
            self._refusal = job.error
            if self._screen:
                self._screen.stop()
        elif not job.error:
            self._characters_stored = job.result()
        elif self._screen:
            self._call.tell(_NOT_STORED)

    async def _finish(self, *, show_final_position: bool) -> None:
        """Nothing is drawn until the score is committed, or is known to be delayed."""
        call, why_unranked = self._call, ""
        call.history.add_finished(self._snapshot.game, self._recorder.game.score)
        try:
            if job := self._store():
                await job
            else:
                why_unranked = (
                    "Practice is not ranked." if call.player else "Guests are not ranked."
                )
        except WriteRefused as refusal:
            await self._explain(refusal)
            return
        except StoreError:
            why_unranked = "This score is not stored yet. Rampdoor keeps trying."
        if show_final_position:
            await FinalPosition(call, self._ui)
        await show_results(call, self._recorder, self._ui, self._snapshot, why_unranked)

    async def _explain(self, refusal: WriteRefused) -> None:
        end_call_if_shut_out(refusal)
        await message_page(self._call, *TAKEN_OVER)
