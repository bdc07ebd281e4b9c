"""One game from its first move to its last, kept in the store as it goes."""

from contextlib import suppress
from math import ceil, inf
from typing import NamedTuple

from ansi_art.glyphs import safe_text
from door.board.log import log
from door.features.replays.flow import watch_only
from door.features.runs.crashes import surviving
from door.features.runs.final import FinalPosition
from door.features.runs.lessons import Lessons
from door.features.runs.saving import save_game
from door.features.runs.screen import Play, Request
from door.features.tables.screen import browse_scores
from door.session.call import Call, end_call_if_shut_out
from door.session.endings import EndCall
from door.store import games
from door.store.database import Reason, StoreError, WriteRefused
from door.store.games import Snapshot, Written
from door.store.job import Job
from door.ui.questions import message_page
from games.faults import culprit
from games.ghost import Ghost
from games.protocol import QUIT, Game, GameUI, Mode
from games.record import Recorder, Stop

TAKEN_OVER = (
    "This game now belongs to your newer call.",
    "Play it there, or call again to take it back.",
)
NOT_STORED_YET = "This score is not stored yet. Rampdoor keeps trying."
_TURN_TIMEOUT_SECONDS = 1.5
_NOT_STORED = "The scores cannot be written just now. Play on: Rampdoor keeps trying."


class Result(NamedTuple):
    recorder: Recorder
    ui: GameUI
    snapshot: Snapshot
    why_unranked: str


def first_snapshot(call: Call, recorder: Recorder, *, daily: bool) -> Snapshot:
    token, record = call.new_seed(), recorder.record().to_text()
    clock = call.clock
    return Snapshot(token, recorder.spec.name, daily, clock.today, record, began=clock.unix_time)


def warn_before_closing(call: Call, day: str) -> None:
    closes_at = ceil((call.clock.calendar.closes_at(day) - call.clock.began) * 1000)
    call.limits.count_down(closes_at, "your daily closes, and ends where it stands,")


class _PlayUntil(Play):
    closes_at = inf

    def tick(self) -> None:
        if self.call.clock.unix_time >= self.closes_at:
            self.stop()
        super().tick()


class GameRun:
    """Both ways of running it return its result, or None if it did not end on this call."""

    def __init__(
        self, call: Call, recorder: Recorder, snapshot: Snapshot, *, unranked: Mode | None = None
    ) -> None:
        self._call, self._recorder, self._snapshot = call, recorder, snapshot
        self._player = None if unranked else call.player  # With no player, nothing is stored.
        mode = unranked or (Mode.DAILY if snapshot.daily else Mode.ORDINARY)
        can_save = bool(self._player) and recorder.spec.saves
        self._ui = recorder.spec.make_ui(recorder.game, call.terminal.draw_options, mode, can_save)
        self._screen: _PlayUntil | None = None
        self._characters_stored = 0  # The store has confirmed this many characters of moves.
        self._refusal: WriteRefused | None = None
        self._was_ended = False  # By the store, as if it were quit.
        self._closes_at = call.clock.calendar.closes_at(snapshot.day) if snapshot.daily else inf

    @property
    def _has_closed(self) -> bool:
        return self._call.clock.unix_time >= self._closes_at

    @property
    def _must_stop(self) -> bool:
        return bool(self._refusal) or self._was_ended or self._has_closed

    @property
    def ui(self) -> GameUI:
        return self._ui

    @property
    def day(self) -> str:
        return self._snapshot.day

    async def play(self, *, resumed: bool = False, ghost: Ghost | None = None) -> Result | None:
        call, recorder = self._call, self._recorder
        checkpoint = self._checkpoint if self._player else None
        self._screen = _PlayUntil(call, recorder, self._ui, checkpoint, ghost)
        self._screen.closes_at = self._closes_at
        if self._snapshot.daily:
            warn_before_closing(call, self.day)
        call.activity.begin_game(recorder, self._ui.mode, self._snapshot.day)
        try:
            if resumed:
                # A game that was killed in mid-play has no stop in its record yet.
                recorder.stop(Stop.SERVER)
            else:
                await self._store_before_showing()
            request = await self._until_it_ends(self._screen)
        except BaseException as cause:
            if isinstance(cause, Exception) and culprit(cause):
                self._end_after_crash()
                raise
            # However the call is ending, the game is suspended. The job outlives the call.
            ending = call.history.ending
            stored = self._suspend(recorder.cut_off if ending and ending.by_caller else Stop.SERVER)
            suspended = bool(stored) and not isinstance(cause, EndCall)
            call.history.add_unfinished(
                self._snapshot.game, recorder.game.score, suspended=suspended
            )
            raise
        finally:
            self._screen = None
            call.activity.leave_game()
        if request in (Request.OVER, Request.QUIT):
            return await self._finish(show_final_position=request is Request.OVER)
        if self._has_closed and not self._refusal:
            return await self.give_up()
        self._suspend(Stop.PLAYER)
        call.history.add_unfinished(self._snapshot.game, recorder.game.score)
        if self._refusal:
            await self._explain(self._refusal)
        elif self._was_ended:
            await self._explain_ending()
        else:
            call.tell(f"Your game of {recorder.spec.title} will be waiting for you.")
        return None

    def _end_after_crash(self) -> None:
        """It would only crash again. The store ends it by its record, or else as last stored."""
        call = self._call
        with suppress(Exception):
            self._suspend(Stop.SERVER)
        if self._snapshot.daily:
            call.limits.stop_counting_down()
        if self._player:
            call.jobs.write(games.give_up, self._snapshot.token, call.clock.unix_time)

    async def give_up(self) -> Result | None:
        try:
            if not self._recorder.game.over:
                self._recorder.play(QUIT)
        except Exception:
            self._end_after_crash()
            raise
        return await self._finish(show_final_position=False)

    async def _until_it_ends(self, screen: Play) -> Request:
        call, spec = self._call, self._recorder.spec
        while not self._must_stop:
            match request := await screen.carry_on():
                case Request.STORE:
                    await self._store_before_showing()
                case Request.HELP | Request.SCORES:
                    is_help = request is Request.HELP
                    aside = Lessons(call, [spec]) if is_help else browse_scores(call, watch_only)
                    await surviving(call, aside)
                    if screen.may_play_on_unasked and not self._must_stop:
                        screen.play_on()
                        await self._store_before_showing()
                case Request.SAVE:
                    self._ui.remark = await save_game(call, self._recorder, self._snapshot.token)
                case _:
                    return request
        return Request.STOPPED

    async def _store_before_showing(self) -> None:
        """Not even a kill may take a roll back, and only a game's owner may start its clock."""
        job = self._store(timeout=_TURN_TIMEOUT_SECONDS)
        # A store that is known to be failing would only make the caller wait at every turn.
        if job and not self._call.jobs.store_is_failing:
            with suppress(StoreError, WriteRefused):  # `_stored` deals with both.
                await job

    def _checkpoint(self) -> None:
        self._store(background=True)

    def _suspend(self, cause: Stop) -> Job[Written] | None:
        self._recorder.stop(cause)
        return self._store(whole=True)

    def _snapshot_now(self, characters_left_out: int = 0) -> Snapshot:
        recorder, game, now = self._recorder, self._recorder.game, self._call.clock.unix_time
        recorder.check_figures()
        return self._snapshot._replace(
            record=recorder.record(moves_from=characters_left_out).to_text(),
            characters_left_out=characters_left_out,
            score=game.score,
            reach=game.reach,
            relaxed=recorder.relaxed,
            finished=min(now, self._closes_at) if game.over else None,
            playing_at=now if game.running and not recorder.stopped_by else None,
            feats=feats_of(game),
        )

    def _store(
        self, *, whole: bool = False, background: bool = False, timeout: float = 3
    ) -> Job[Written] | None:
        """Store the game as it is now. A game's last write is whole, since it may be spooled."""
        if self._player is None:
            return None
        call = self._call
        left_out = 0 if whole or self._recorder.game.over else self._characters_stored
        jobs = call.jobs.with_options(
            key=(call.number, self._snapshot.token),
            background=background,
            timeout=timeout,
            on_done=self._stored,
        )
        return jobs.keep(games.write, self._player, call.number, self._snapshot_now(left_out))

    def _stored(self, job: Job[Written]) -> None:
        if isinstance(job.error, WriteRefused):
            self._refusal = job.error
        elif not job.error:
            self._characters_stored, taken_over, self._was_ended = job.result()
            if taken_over:
                self._refusal = WriteRefused(Reason.NEWER_CALL)
        elif self._screen:
            self._call.tell(_NOT_STORED)
        if self._must_stop and self._screen:
            self._screen.stop()

    async def _finish(self, *, show_final_position: bool) -> Result | None:
        """Nothing is drawn until the score is committed, or is known to be delayed."""
        call, why_unranked = self._call, ""
        call.history.add_finished(self._snapshot.game, self._recorder.game.score)
        if self._snapshot.daily:
            call.limits.stop_counting_down()
        try:
            if job := self._store():
                await job
            elif not self._ui.mode.is_ranked:
                why_unranked = f"{self._ui.mode} is not ranked."
            else:
                why_unranked = "Guests are not ranked."
        except WriteRefused as refusal:
            await self._explain(refusal)
            return None
        except StoreError:
            why_unranked = NOT_STORED_YET
        if self._was_ended or self._has_closed:
            await self._explain_ending()
        if self._was_ended:
            return None
        call.activity.show_result(self._recorder)
        if show_final_position:
            await FinalPosition(call, self._recorder.spec, self._ui)
        return Result(self._recorder, self._ui, self._snapshot_now(), why_unranked)

    async def _explain_ending(self) -> None:
        if self._has_closed:
            why = f"The daily challenge of {self.day} has closed, so your attempt ends here."
            await message_page(self._call, why, "Its score counts.")
        else:
            why = "This game has been ended, as you have another of its kind."
            await message_page(self._call, why, "Its score is kept as it was last stored.")

    async def _explain(self, refusal: WriteRefused) -> None:
        end_call_if_shut_out(refusal)
        await message_page(self._call, *TAKEN_OVER)


_MAX_FEATS, _MAX_LENGTH = 2, 60


def feats_of(game: Game) -> str:
    """One on each line. A fault in a game's news must not cost the player their score."""
    try:
        feats = game.feats()[:_MAX_FEATS] if game.over else []
        return "\n".join(safe_text(feat)[:_MAX_LENGTH] for feat in feats if feat)
    except Exception:
        log.exception("A game's feats crashed")
        return ""
