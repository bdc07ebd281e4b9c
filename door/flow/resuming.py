"""Offering a suspended game back."""

from door.flow.game_run import MOVED, GameRun
from door.log import log
from door.names import Identity
from door.screens.page import Page, message_page
from door.session.call import Call
from door.session.screen import NextTurn
from door.store import games
from door.store.games import Snapshot
from games.catalogue import GAMES, GameSpec
from games.record import DamagedRecord, OtherRules, Playback, Record
from games.words import counted

_STEPS_A_BREATH = 300


async def offer_unfinished(
    call: Call, only: GameSpec | None = None, *, daily: bool | None = None
) -> bool:
    """Offer back each suspended game of this sort. Returns whether there was one."""
    if call.identity is None:
        return False
    found = False
    for snapshot, ours in await call.or_else(
        call.write(games.claim_unfinished, call.identity, call.number), []
    ):
        spec = GAMES[snapshot.game]
        wanted = only in (None, spec) and daily in (None, snapshot.daily)
        if wanted and not (spec.real_time and call.display.plain):
            found = True
            await (
                _offer(call, call.identity, spec, snapshot) if ours else message_page(call, *MOVED)
            )
    return found


async def _offer(call: Call, identity: Identity, spec: GameSpec, snapshot: Snapshot) -> None:
    try:
        playback = Playback(Record.from_text(snapshot.record))
        while not playback.done:
            playback.step()
            if playback.recorder.move_count % _STEPS_A_BREATH == _STEPS_A_BREATH - 1:
                await NextTurn()
        if playback.recorder.game.over:
            raise DamagedRecord("it is over, but was not stored as finished")
    except (DamagedRecord, OtherRules) as error:
        log.warning("%s's suspended game cannot be resumed: %s", call.name, error)
        await call.or_else(
            call.keep(games.write, identity, call.number, snapshot._replace(finished=call.time)),
            True,
        )
        await message_page(
            call,
            f"Your unfinished game of {spec.title} cannot be resumed.",
            f"Its score of {snapshot.score} counts.",
        )
        return
    game = playback.recorder.game
    what = f"daily challenge of {snapshot.day}" if snapshot.daily else f"game of {spec.title}"
    points = counted(game.score, "point", stress=True)
    lines = [
        f"Your {what} is waiting, in {spec.stage_name} [{game.stage}] with {points}.",
        "",
        "Resume it? ([Y]/[n])",
    ]
    choice = await Page(
        call, spec.name, lines, "[Enter] resume  [N] end it, and keep its score", "yn"
    )
    run = GameRun(call, playback.recorder, snapshot)
    await (run.give_up() if choice == "n" else run.play(resumed=True))
