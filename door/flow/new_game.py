"""How a game begins: new, loaded from a save, or as the daily."""

from door.flow.game_run import GameRun, new_snapshot
from door.flow.resuming import offer_unfinished
from door.names import Identity
from door.screens.lessons import Lessons
from door.screens.options import OptionsScreen
from door.screens.page import ENTER, Page, message_page
from door.session.call import Call
from door.store import games
from door.store.games import PlayStatus
from games.catalogue import GameSpec
from games.protocol import Start
from games.record import Recorder
from games.words import counted

_PRACTICE = "Practice is unranked, and [H] asks the coach for the best move."
_UNREACHABLE = (
    "Today's deal cannot be reached just now.",
    "Your attempt is not used up. Please try again.",
)


async def play(call: Call, spec: GameSpec, *, practice: bool = False) -> None:
    identity = None if practice else call.identity
    if await _needs_ansi(call, spec) or (
        identity and await offer_unfinished(call, spec, daily=False)
    ):
        return
    play_status = await _play_status(call, identity, spec)
    if not await _plays_left(call, spec, play_status):
        return
    if not await _opening(call, spec, _PRACTICE if practice else f"{spec.pitch}."):
        return
    start = (
        await _load(call, identity, spec, play_status.saved)
        if identity and play_status.saved
        else {}
    )
    # Asked again, because another call may have played while this one waited at the opening.
    if identity and not (
        await _plays_left(call, spec, await _play_status(call, identity, spec))
        and await _within_hourly_limit(call, identity)
    ):
        return
    recorder = Recorder(spec, call.new_seed(), start)
    snapshot = new_snapshot(call, recorder, call.today, daily=False)
    await GameRun(call, recorder, snapshot, practice=practice).play()


async def play_daily(call: Call, identity: Identity, spec: GameSpec) -> None:
    if await _needs_ansi(call, spec) or await offer_unfinished(call, spec, daily=True):
        return
    attempt = "one attempt at three levels" if spec.real_time else "one attempt"
    pitch = f"The [daily challenge]: {attempt}, on everyone's deal."
    untried = (await _play_status(call, identity, spec)).daily_score is None
    if untried and not await _opening(call, spec, pitch):
        return
    day = call.today
    if seed := await call.or_else(call.read(games.seed_for, spec.name, day), ""):
        recorder = Recorder(spec, seed, {"daily": 1})
        snapshot = new_snapshot(call, recorder, day, daily=True)
        begun = await call.or_else(
            call.write(games.begin_daily, identity, call.number, snapshot), None
        )
        if begun:
            return await GameRun(call, recorder, snapshot).play()
        if begun is not None:
            spent = f"You have had today's attempt at {spec.title}."
            await message_page(call, spent, "There is a new deal at midnight.")
            return
    await message_page(call, *_UNREACHABLE)


async def _play_status(call: Call, identity: Identity | None, spec: GameSpec) -> PlayStatus:
    if identity is None:
        return PlayStatus()
    return await call.or_else(
        call.read(games.play_status, identity, spec.name, call.today), PlayStatus()
    )


async def _plays_left(call: Call, spec: GameSpec, play_status: PlayStatus) -> bool:
    if spent := 0 < call.settings.plays_per_day <= play_status.plays_today:
        await message_page(
            call, f"You have had all of today's games of {spec.title}.", "Come back tomorrow!"
        )
    return not spent


async def _within_hourly_limit(call: Call, identity: Identity) -> bool:
    """Each ranked game is stored for good, so a script must not be able to fill the disk."""
    player = identity._replace(name="")  # however the handle was typed
    if call.hourly_limits.take(player, call.settings.games_per_hour, call.time):
        return True
    await message_page(call, "That is a great many games for one hour.", "Please come back later.")
    return False


async def _needs_ansi(call: Call, spec: GameSpec) -> bool:
    lines = (
        f"{spec.title} needs ANSI: its tiles move across the screen in real time,",
        "which plain lines cannot show. Dice Rollers plays well this way.",
    )
    while spec.real_time and call.display.plain:
        if await Page(call, "banner", lines, "[Enter] go on  [O] options", "oq") != "o":
            return True
        await OptionsScreen(call)
    return False


async def _opening(call: Call, spec: GameSpec, pitch: str) -> bool:
    """It offers the options too, since with --game there is no menu."""
    lines = [pitch, "", f"[{spec.title}], after the 1991 game by {spec.designer}"]
    page = Page(
        call, spec.name, lines, "[Enter] play  [?] how to play  [O] options  [Q] back", "?oq"
    )
    while (choice := await page) in ("?", "o"):
        await (Lessons(call, [spec]) if choice == "?" else OptionsScreen(call))
    return choice == ENTER and not await _needs_ansi(call, spec)


async def _load(call: Call, identity: Identity, spec: GameSpec, saved: Start) -> Start:
    points = counted(saved["total"], "point", stress=True)
    lines = [f"You have a saved game, at level [{saved['level']}] with {points}."]
    keys = "[L] Load  [D] or [Enter] Don't load  [E] Erase"
    choice = await Page(call, spec.name, lines, keys, "lde")
    if choice == "e":
        call.keep(games.set_save, identity, spec.name, None)
    return saved if choice == "l" else {}
