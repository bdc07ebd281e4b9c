"""How a game begins: new, loaded from a save, or as the daily."""

from door.names import Identity
from door.screens.lessons import Lessons
from door.screens.options import OptionsScreen
from door.screens.page import ENTER, Page, notice
from door.session.call import Call
from door.store import games
from door.store.games import Standing
from door.visit.resuming import offer_unfinished
from door.visit.sitting import Sitting, new_entry
from games.catalogue import Kind
from games.protocol import Start
from games.record import Match
from games.words import counted

_PRACTICE = "Practice is unranked, and [H] asks the coach for the best move."
_UNREACHABLE = (
    "Today's deal cannot be reached just now.",
    "Your attempt is not used up. Please try again.",
)


async def play(call: Call, kind: Kind, *, practice: bool = False) -> None:
    who = None if practice else call.who
    if await _needs_ansi(call, kind) or (who and await offer_unfinished(call, kind, daily=False)):
        return
    standing = await _standing(call, who, kind)
    if not await _plays_left(call, kind, standing):
        return
    if not await _opening(call, kind, _PRACTICE if practice else f"{kind.pitch}."):
        return
    start = await _load(call, who, kind, standing.saved) if who and standing.saved else {}
    # Asked again, because another call may have played while this one waited at the opening.
    if who and not (
        await _plays_left(call, kind, await _standing(call, who, kind))
        and await _within_hourly_limit(call, who)
    ):
        return
    match = Match(kind, call.new_seed(), start)
    entry = new_entry(call, match, call.today, daily=False)
    await Sitting(call, match, entry, practice=practice).play()


async def play_daily(call: Call, who: Identity, kind: Kind) -> None:
    if await _needs_ansi(call, kind) or await offer_unfinished(call, kind, daily=True):
        return
    attempt = "one attempt at three levels" if kind.real_time else "one attempt"
    pitch = f"The [daily challenge]: {attempt}, on everyone's deal."
    untried = (await _standing(call, who, kind)).daily_score is None
    if untried and not await _opening(call, kind, pitch):
        return
    day = call.today
    if seed := await call.or_else(call.read(games.seed_for, kind.name, day), ""):
        match = Match(kind, seed, {"daily": 1})
        entry = new_entry(call, match, day, daily=True)
        begun = await call.or_else(call.write(games.begin_daily, who, call.number, entry), None)
        if begun:
            return await Sitting(call, match, entry).play()
        if begun is not None:
            spent = f"You have had today's attempt at {kind.title}."
            await notice(call, spent, "There is a new deal at midnight.")
            return
    await notice(call, *_UNREACHABLE)


async def _standing(call: Call, who: Identity | None, kind: Kind) -> Standing:
    if who is None:
        return Standing()
    return await call.or_else(call.read(games.standing, who, kind.name, call.today), Standing())


async def _plays_left(call: Call, kind: Kind, standing: Standing) -> bool:
    if spent := 0 < call.settings.plays_per_day <= standing.plays_today:
        await notice(
            call, f"You have had all of today's games of {kind.title}.", "Come back tomorrow!"
        )
    return not spent


async def _within_hourly_limit(call: Call, who: Identity) -> bool:
    """Each ranked game is stored for good, so a script must not be able to fill the disk."""
    player = who._replace(name="")  # however the handle was typed
    if call.attempts.take(player, call.settings.games_per_hour, call.time):
        return True
    await notice(call, "That is a great many games for one hour.", "Please come back later.")
    return False


async def _needs_ansi(call: Call, kind: Kind) -> bool:
    lines = (
        f"{kind.title} needs ANSI: its tiles move across the screen in real time,",
        "which plain lines cannot show. Dice Rollers plays well this way.",
    )
    while kind.real_time and call.display.plain:
        if await Page(call, "banner", lines, "[Enter] go on  [O] options", "oq") != "o":
            return True
        await OptionsScreen(call)
    return False


async def _opening(call: Call, kind: Kind, pitch: str) -> bool:
    """It offers the options too, since with --game there is no menu."""
    lines = [pitch, "", f"[{kind.title}], after the 1991 game by {kind.designer}"]
    page = Page(
        call, kind.name, lines, "[Enter] play  [?] how to play  [O] options  [Q] back", "?oq"
    )
    while (choice := await page) in ("?", "o"):
        await (Lessons(call, [kind]) if choice == "?" else OptionsScreen(call))
    return choice == ENTER and not await _needs_ansi(call, kind)


async def _load(call: Call, who: Identity, kind: Kind, saved: Start) -> Start:
    points = counted(saved["total"], "point", stress=True)
    lines = [f"You have a saved game, at level [{saved['level']}] with {points}."]
    keys = "[L] Load  [D] or [Enter] Don't load  [E] Erase"
    choice = await Page(call, kind.name, lines, keys, "lde")
    if choice == "e":
        call.keep(games.set_save, who, kind.name, None)
    return saved if choice == "l" else {}
