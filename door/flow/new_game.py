"""How a game begins: new, loaded from a save, as practice or as the daily."""

from door.flow.game_run import GameRun, first_snapshot
from door.flow.opening import ensure_playable, show_opening
from door.flow.resuming import offer_unfinished
from door.screens.page import Page, message_page
from door.session.call import Call
from door.store import games, saves
from door.store.games import PlayStatus
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.protocol import DAILY_START, Start
from games.record import Recorder
from games.spec import GameSpec
from games.words import counted

_UNREACHABLE = (
    "Today's deal cannot be reached just now.",
    "Your attempt is not used up. Please try again.",
)


async def play(call: Call, spec: GameSpec) -> None:
    if not await ensure_playable(call, spec) or await offer_unfinished(call, spec, daily=False):
        return
    status = await _play_status(call, spec)
    if not await _has_plays_left(call, spec, status):
        return
    if not await show_opening(call, spec, f"{spec.pitch}."):
        return
    start: Start = {}
    if player := call.player:
        if status.saved and spec.saves:
            start = await _offer_save(call, player, spec, status.saved)
        # Ask again, because another call may have played while this one waited at the opening.
        if not await _has_plays_left(call, spec, await _play_status(call, spec)):
            return
        if not await _is_within_hourly_limit(call, player):
            return
    recorder = Recorder(spec, call.new_seed(), start)
    await GameRun(call, recorder, first_snapshot(call, recorder, daily=False)).play()


async def practise(call: Call) -> None:
    specs = [spec for spec in GAMES.values() if spec.practice]
    spec = specs[0]
    while True:
        pitch = "Practice is unranked."
        if spec.hints:
            pitch = "Practice is unranked, and [H] asks the coach for the best move."
        others = [other for other in specs if other is not spec]
        choice = await show_opening(call, spec, pitch, others)
        if choice is None:
            return
        if choice is spec:
            break
        spec = choice
    recorder = Recorder(spec, call.new_seed(), {})
    await GameRun(call, recorder, first_snapshot(call, recorder, daily=False), practice=True).play()


async def play_daily(call: Call, player: PlayerRef, spec: GameSpec) -> None:
    if not await ensure_playable(call, spec) or await offer_unfinished(call, spec, daily=True):
        return
    pitch = f"The [daily challenge]: {spec.daily_pitch}, on everyone's deal."
    untried = (await _play_status(call, spec)).daily_score is None
    if untried and not await show_opening(call, spec, pitch):
        return
    day = call.clock.today
    seed = await call.or_else(call.jobs.read(games.seed_for, spec.name, day), None)
    if seed is None:
        await message_page(call, *_UNREACHABLE)
        return
    recorder = Recorder(spec, seed, DAILY_START)
    # The day may have turned while the seed was being read.
    snapshot = first_snapshot(call, recorder, daily=True)._replace(day=day)
    beginning = call.jobs.write(games.begin_daily, player, call.number, snapshot)
    begun = await call.or_else(beginning, None)
    if begun is None:
        await message_page(call, *_UNREACHABLE)
    elif begun:
        await GameRun(call, recorder, snapshot).play()
    else:
        spent = f"You have had today's attempt at {spec.title}."
        await message_page(call, spent, "There is a new deal at midnight.")


async def _play_status(call: Call, spec: GameSpec) -> PlayStatus:
    if call.player is None:
        return PlayStatus()
    reading = call.jobs.read(games.play_status, call.player, spec.name, call.clock.today)
    return await call.or_else(reading, PlayStatus())


async def _has_plays_left(call: Call, spec: GameSpec, status: PlayStatus) -> bool:
    if not 0 < call.settings.plays_per_day <= status.plays_today:
        return True
    spent = f"You have had all of today's games of {spec.title}."
    await message_page(call, spent, "Come back tomorrow!")
    return False


async def _is_within_hourly_limit(call: Call, player: PlayerRef) -> bool:
    """Each ranked game is stored for good, so a script must not be able to fill the disk."""
    limit, who = call.settings.games_per_hour, player._replace(name="")
    if call.hourly_limits.take(("game", who), limit, call.clock.unix_time):
        return True
    await message_page(call, "That is a great many games for one hour.", "Please come back later.")
    return False


async def _offer_save(call: Call, player: PlayerRef, spec: GameSpec, saved: Start) -> Start:
    position = spec.rules("", saved)
    points = counted(position.score, "point", stress=True)
    lines = [f"You have a saved game, at {spec.stage_name} [{position.stage}] with {points}."]
    keys = "[L] Load  [D] or [Enter] Don't load  [E] Erase"
    choice = await Page(call, spec.name, lines, keys, "lde")
    if choice == "e":
        call.jobs.keep(saves.set_save, player, spec.name, None)
    return saved if choice == "l" else {}
