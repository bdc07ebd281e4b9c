"""Offering a suspended game back."""

from door.flow.game_run import TAKEN_OVER, GameRun
from door.flow.opening import can_show
from door.log import log
from door.screens.page import Page, message_page
from door.session.call import Call
from door.session.screen import NextTurn
from door.store import games
from door.store.games import Snapshot
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.protocol import UnknownRules
from games.record import DamagedRecord, Playback, Record, Recorder
from games.spec import GameSpec
from games.words import counted

_MOVES_AT_ONCE = 300  # A long game is rebuilt in pieces, so that other callers get their turn.


async def offer_unfinished(
    call: Call, only: GameSpec | None = None, *, daily: bool | None = None
) -> bool:
    """Offer back each suspended game of this sort, and return whether there was one."""
    if (player := call.player) is None:
        return False
    found = False
    claiming = call.jobs.write(games.claim_unfinished, player, call.number)
    for snapshot, is_ours in await call.or_else(claiming, []):
        spec = GAMES.get(snapshot.game)
        wanted = only in (None, spec) and daily in (None, snapshot.daily)
        if spec and wanted and can_show(call, spec):
            found = True
            if is_ours:
                await _offer(call, player, spec, snapshot)
            else:
                await message_page(call, *TAKEN_OVER)
    return found


async def _offer(call: Call, player: PlayerRef, spec: GameSpec, snapshot: Snapshot) -> None:
    try:
        recorder = await _rebuild(snapshot.record)
    except (DamagedRecord, UnknownRules) as error:
        log.warning("%s's suspended game cannot be resumed: %s", call.name, error)
        finished = snapshot._replace(finished=call.clock.unix_time)
        await call.or_else(call.jobs.keep(games.write, player, call.number, finished), None)
        apology = f"Your unfinished game of {spec.title} cannot be resumed."
        await message_page(call, apology, f"Its score of {snapshot.score} counts.")
        return
    game = recorder.game
    what = f"daily challenge of {snapshot.day}" if snapshot.daily else f"game of {spec.title}"
    points = counted(game.score, "point", stress=True)
    lines = [
        f"Your {what} is waiting, in {spec.stage_name} [{game.stage}] with {points}.",
        "",
        "Resume it? ([Y]/[n])",
    ]
    if snapshot.daily:
        lines.insert(0, f"[{spec.title}]")
    keys = "[Enter] resume  [N] end it, and keep its score"
    choice = await Page(call, spec.name, lines, keys, "yn")
    run = GameRun(call, recorder, snapshot)
    await (run.give_up() if choice == "n" else run.play(resumed=True))


async def _rebuild(record: str) -> Recorder:
    playback = Playback(Record.from_text(record))
    while not playback.done:
        playback.step()
        if playback.recorder.move_count % _MOVES_AT_ONCE == _MOVES_AT_ONCE - 1:
            await NextTurn()
    if playback.recorder.game.over:
        raise DamagedRecord("it is over, but was not stored as finished")
    return playback.recorder
