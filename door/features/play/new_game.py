"""How an ordinary game begins: new, or loaded from a save."""

from door.features.play.allowance import has_plays_left, read_play_status, take_a_play
from door.features.play.results import show_results
from door.features.play.resuming import offer_unfinished
from door.features.runs.opening import ensure_playable, show_opening
from door.features.runs.run import GameRun, first_snapshot
from door.features.runs.saving import offer_save
from door.session.call import Call
from door.ui.page import ENTER
from games.protocol import Start
from games.record import Recorder
from games.spec import GameSpec


async def play(call: Call, spec: GameSpec) -> None:
    if not await ensure_playable(call, spec):
        return
    offers = await offer_unfinished(call, spec, daily=False)
    if offers.were_made:
        if offers.play_again:
            await play_new_games(call, spec)
        return
    if not await has_plays_left(call, spec, await read_play_status(call, spec)):
        return
    if await show_opening(call, spec, [f"{spec.pitch}."]) == ENTER:
        await play_new_games(call, spec)


async def play_new_games(call: Call, spec: GameSpec) -> None:
    """Play one game after another, for as long as the player asks to play again."""
    while (start := await _choose_start(call, spec)) is not None:
        recorder = Recorder(spec, call.new_seed(), start)
        run = GameRun(call, recorder, first_snapshot(call, recorder, daily=False))
        if not await show_results(call, await run.play()):
            return


async def _choose_start(call: Call, spec: GameSpec) -> Start | None:
    """Return None if there is to be no game."""
    if (player := call.player) is None:
        return {}
    saved = (await read_play_status(call, spec)).saved if spec.saves else None
    start = await offer_save(call, player, spec, saved) if saved else {}
    while start is not None:
        # The store is asked afresh, because another call may have played while this one waited.
        status = await read_play_status(call, spec)
        if not status.has_unfinished:
            return start if await take_a_play(call, player, spec, status) else None
        if not (await offer_unfinished(call, spec, daily=False)).play_again:
            break
    return None
