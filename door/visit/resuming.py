"""Offering a suspended game back."""

from door.log import log
from door.names import Identity
from door.screens.page import Page, notice
from door.session.call import Call
from door.session.screen import Breath
from door.store import games
from door.store.games import Entry
from door.visit.sitting import MOVED, Sitting
from games.catalogue import KINDS, Kind
from games.record import DamagedRecord, OtherRules, Playback, Record
from games.words import counted

_STEPS_A_BREATH = 300


async def offer_unfinished(
    call: Call, only: Kind | None = None, *, daily: bool | None = None
) -> bool:
    """Offer back each suspended game of this sort. Returns whether there was one."""
    if call.who is None:
        return False
    found = False
    for entry, ours in await call.or_else(
        call.write(games.claim_unfinished, call.who, call.number), []
    ):
        kind = KINDS[entry.game]
        wanted = only in (None, kind) and daily in (None, entry.daily)
        if wanted and not (kind.real_time and call.display.plain):
            found = True
            await (_offer(call, call.who, kind, entry) if ours else notice(call, *MOVED))
    return found


async def _offer(call: Call, who: Identity, kind: Kind, entry: Entry) -> None:
    try:
        playback = Playback(Record.from_text(entry.record))
        while not playback.done:
            playback.step()
            if playback.match.move_count % _STEPS_A_BREATH == _STEPS_A_BREATH - 1:
                await Breath()
        if playback.match.game.over:
            raise DamagedRecord("it is over, but was not stored as finished")
    except (DamagedRecord, OtherRules) as fault:
        log.warning("%s's suspended game cannot be resumed: %s", call.name, fault)
        await call.or_else(
            call.keep(games.write, who, call.number, entry._replace(finished=call.time)), True
        )
        await notice(
            call,
            f"Your unfinished game of {kind.title} cannot be resumed.",
            f"Its score of {entry.score} counts.",
        )
        return
    game = playback.match.game
    what = f"daily challenge of {entry.day}" if entry.daily else f"game of {kind.title}"
    points = counted(game.score, "point", stress=True)
    lines = [
        f"Your {what} is waiting, in {kind.stage_name} [{game.stage}] with {points}.",
        "",
        "Resume it? ([Y]/[n])",
    ]
    choice = await Page(
        call, kind.name, lines, "[Enter] resume  [N] end it, and keep its score", "yn"
    )
    sitting = Sitting(call, playback.match, entry)
    await (sitting.give_up() if choice == "n" else sitting.play(resumed=True))
