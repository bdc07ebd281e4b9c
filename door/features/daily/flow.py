"""How an attempt at the daily challenge begins."""

from door.features.accounts.arrival import require_player
from door.features.champions.flow import show_standing
from door.features.daily.screen import Daily, read_daily_facts
from door.features.league.daily import wait_for_deal
from door.features.play.allowance import read_play_status
from door.features.play.ghost import daily_ghost
from door.features.play.results import show_results
from door.features.play.resuming import offer_latest, offer_unfinished
from door.features.races.flow import watch_or_race
from door.features.runs.opening import ensure_playable, show_opening
from door.features.runs.run import GameRun, first_snapshot
from door.features.sharing import results as sharing
from door.features.tables.screen import Pick
from door.session.call import Call
from door.store import dailies
from door.store.dailies import Beginning, Deal
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.ui.day_end import when_the_day_turns
from door.ui.page import ENTER
from door.ui.questions import message_page
from games.protocol import DAILY_START
from games.record import Recorder
from games.spec import GameSpec


async def play_daily(call: Call, player: PlayerRef, spec: GameSpec) -> None:
    if not await ensure_playable(call, spec):
        return
    if not (await offer_unfinished(call, spec, daily=True)).were_made:
        await _attempt(call, player, spec)


async def follow_link(call: Call, spec: GameSpec) -> None:
    """Nothing is spent or claimed before a key, since a browser may open a link to preview it."""
    if (player := call.player) and await ensure_playable(call, spec):
        offers = await offer_latest(call, spec, daily=True)
        if not offers.were_made and await _is_untried(call, spec):
            await _attempt(call, player, spec)
    await show_daily(call)


async def _attempt(call: Call, player: PlayerRef, spec: GameSpec) -> None:
    try:
        run = await _begin(call, player, spec)
    except StoreError:
        fault = "Today's deal cannot be reached just now."
        await message_page(call, fault, "Your attempt is not used up. Please try again.")
        return
    if run:
        ghost = await daily_ghost(call, spec, run.day)
        await show_results(call, await run.play(ghost=ghost))


async def _begin(call: Call, player: PlayerRef, spec: GameSpec) -> GameRun | None:
    is_in_league = await call.jobs.read(dailies.is_in_league)
    has_agreed = False
    while await _is_untried(call, spec):
        day, notes = call.clock.today, []
        if is_in_league:
            notes = await wait_for_deal(call, spec)
            day = call.clock.today
        deal = await call.jobs.read(dailies.deal_for, spec.name, day)
        # In a league the opening says whether the deal counts, so each new deal has its own.
        if is_in_league or not has_agreed:
            has_agreed = await show_opening(call, spec, [_pitch(spec, deal), *notes]) == ENTER
        if not has_agreed:
            return None
        if call.clock.today != day:
            continue  # The day turned while the opening was on the screen.
        recorder = Recorder(spec, deal.seed, DAILY_START, deal.rules)
        snapshot = first_snapshot(call, recorder, daily=True)._replace(day=day)
        deal = deal._replace(rules=recorder.rules)
        beginning = call.jobs.write(dailies.begin, player, call.number, snapshot, deal)
        outcome = await call.or_else(beginning, None)
        if outcome is None:
            raise StoreError
        if outcome is Beginning.BEGUN:
            return GameRun(call, recorder, snapshot)
        if outcome is Beginning.SPENT:
            break
    spent = f"You have had today's attempt at {spec.title}."
    await message_page(call, spent, f"There is a new deal {when_the_day_turns(call.clock)}.")
    return None


async def _is_untried(call: Call, spec: GameSpec) -> bool:
    await call.read_calendar()
    return (await read_play_status(call, spec)).daily_score is None


async def show_daily(call: Call) -> None:
    while True:
        await call.read_calendar()
        length = call.settings.bulletin_length
        reading = call.jobs.read(read_daily_facts, call.player, call.clock.today, length)
        facts = await call.or_else(reading, None)
        if not facts or not (
            choice := await Daily(call, facts, await sharing.todays_dailies(call))
        ):
            return
        if choice == "standing":
            await show_standing(call)
        elif isinstance(choice, Pick):
            await watch_or_race(call, choice)
        else:
            await begin_daily(call, choice)


async def begin_daily(call: Call, spec: GameSpec) -> None:
    if player := await require_player(call, "The daily challenge"):
        await play_daily(call, player, spec)


def _pitch(spec: GameSpec, deal: Deal) -> str:
    """The game's own pitch is for its newest rules, which today's deal may not have."""
    pitch = spec.daily_pitch if deal.rules in (None, spec.rules.RULES_VERSION) else "one attempt"
    return f"The [daily challenge]: {pitch}, on everyone's deal."
