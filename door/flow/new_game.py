"""How a game begins: new, loaded from a save, or as the daily."""

from door.flow.allowance import has_plays_left, read_play_status, take_a_play
from door.flow.game_run import GameRun, first_snapshot
from door.flow.opening import ensure_playable, show_opening
from door.flow.results import show_results
from door.flow.resuming import offer_unfinished
from door.flow.saving import offer_save
from door.screens.page import ENTER, message_page
from door.session.call import Call
from door.store import dailies
from door.store.players import PlayerRef
from games.protocol import DAILY_START, Start
from games.record import Recorder
from games.spec import GameSpec

_UNREACHABLE = (
    "Today's deal cannot be reached just now.",
    "Your attempt is not used up. Please try again.",
)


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
    return start if start is not None and await take_a_play(call, player, spec) else None


async def play_daily(call: Call, player: PlayerRef, spec: GameSpec) -> None:
    if not await ensure_playable(call, spec):
        return
    if (await offer_unfinished(call, spec, daily=True)).were_made:
        return
    untried = (await read_play_status(call, spec)).daily_score is None
    if untried and await show_opening(call, spec, [await _daily_pitch(call, spec)]) != ENTER:
        return
    # The deal is read now, because the day may have turned while the opening was on the screen.
    day = call.clock.today
    deal = await call.or_else(call.jobs.read(dailies.deal_for, spec.name, day), None)
    if deal is None:
        await message_page(call, *_UNREACHABLE)
        return
    recorder = Recorder(spec, deal.seed, DAILY_START, deal.rules)
    snapshot = first_snapshot(call, recorder, daily=True)._replace(day=day)
    beginning = call.jobs.write(dailies.begin, player, call.number, snapshot, recorder.rules)
    begun = await call.or_else(beginning, None)
    if begun is None:
        await message_page(call, *_UNREACHABLE)
    elif begun:
        await show_results(call, await GameRun(call, recorder, snapshot).play())
    else:
        spent = f"You have had today's attempt at {spec.title}."
        await message_page(call, spent, "There is a new deal at midnight.")


async def _daily_pitch(call: Call, spec: GameSpec) -> str:
    """The game's own pitch is for its newest rules, which today's deal may not have."""
    deal = await call.or_else(call.jobs.read(dailies.deal_for, spec.name, call.clock.today), None)
    is_newest = deal and deal.rules in (None, spec.rules.RULES_VERSION)
    pitch = spec.daily_pitch if is_newest else "one attempt"
    return f"The [daily challenge]: {pitch}, on everyone's deal."
