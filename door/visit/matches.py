"""How a game begins: new, loaded from a save, as the daily, or resumed."""

from door.log import log
from door.names import Identity
from door.screens.lessons import Lessons
from door.screens.page import ENTER, Page, notice
from door.session.call import Call
from door.session.screen import Breath
from door.store import games
from door.store.games import Entry, Standing
from door.visit.sitting import MOVED, Sitting, new_entry
from games.catalogue import KINDS, Kind
from games.protocol import Start
from games.record import DamagedRecord, Match, OtherRules, Playback, Record

_STEPS_A_BREATH = 300


async def play(call: Call, kind: Kind, *, practice: bool = False) -> None:
    if await _needs_ansi(call, kind):
        return
    standing = Standing()
    if call.who and not practice:
        if await offer_unfinished(call, kind, daily=False):
            return
        standing = await call.or_else(
            call.read(games.standing, call.who, kind.name, call.today), standing
        )
    if 0 < call.settings.plays_per_day <= standing.plays_today:
        await notice(
            call, f"You have had all of today's games of {kind.title}.", "Come back tomorrow!"
        )
        return
    pitch = (
        "Practice is unranked, and [H] asks the coach for the best move."
        if practice
        else f"{kind.pitch}."
    )
    if await _opening(call, kind, pitch) and (practice or await _within_hourly_limit(call)):
        start = (
            await _load(call, call.who, kind, standing.saved) if call.who and standing.saved else {}
        )
        match = Match(kind, call.new_seed(), start)
        await Sitting(
            call, match, new_entry(call, match, call.today, daily=False), practice=practice
        ).play()


async def play_daily(call: Call, who: Identity, kind: Kind) -> None:
    if await _needs_ansi(call, kind) or await offer_unfinished(call, kind, daily=True):
        return
    standing = await call.or_else(call.read(games.standing, who, kind.name, call.today), Standing())
    pitch = (
        "The [daily challenge]: one attempt"
        + " at three levels" * kind.real_time
        + ", on everyone's deal."
    )
    if standing.daily_score is None and not await _opening(call, kind, pitch):
        return
    day = call.today
    if seed := await call.or_else(call.read(games.seed_for, kind.name, day), ""):
        match = Match(kind, seed, {"daily": 1})
        entry = new_entry(call, match, day, daily=True)
        begun = await call.or_else(call.write(games.begin_daily, who, call.number, entry), None)
        if begun:
            return await Sitting(call, match, entry).play()
        if begun is not None:
            await notice(
                call,
                f"You have had today's attempt at {kind.title}.",
                "There is a new deal at midnight.",
            )
            return
    await notice(
        call,
        "Today's deal cannot be reached just now.",
        "Your attempt is not used up. Please try again.",
    )


async def _needs_ansi(call: Call, kind: Kind) -> bool:
    if needs := kind.real_time and call.display.plain:
        await notice(
            call,
            f"{kind.title} needs ANSI: its tiles move across the screen in real time,",
            "which plain lines cannot show. Dice Rollers plays well this way.",
        )
    return needs


async def _within_hourly_limit(call: Call) -> bool:
    """Each ranked game is stored for good, so a script must not be able to fill the disk."""
    player = call.who and call.who._replace(name="")  # however the handle was typed
    if player is None or call.attempts.take(player, call.settings.games_per_hour, call.time):
        return True
    await notice(call, "That is a great many games for one hour.", "Please come back later.")
    return False


async def _opening(call: Call, kind: Kind, pitch: str) -> bool:
    lines = [pitch, "", f"[{kind.title}], after the 1991 game by {kind.designer}"]
    page = Page(call, kind.name, lines, "[Enter] play  [?] how to play  [Q] back", "?q")
    while (choice := await page) == "?":
        await Lessons(call, [kind])
    return choice == ENTER


async def _load(call: Call, who: Identity, kind: Kind, saved: Start) -> Start:
    lines = [f"You have a saved game, at level [{saved['level']}] with [{saved['total']}] points."]
    keys = "[L] Load  [D] or [Enter] Don't load  [E] Erase"
    choice = await Page(call, kind.name, lines, keys, "lde")
    if choice == "e":
        call.keep(games.set_save, who, kind.name, None)
    return saved if choice == "l" else {}


async def offer_unfinished(
    call: Call, only: Kind | None = None, *, daily: bool | None = None
) -> bool:
    """Offer back each suspended game of this sort. Returns whether there was one."""
    if call.who is None or call.store_is_failing:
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
            f"Its {entry.score} points count.",
        )
        return
    game = playback.match.game
    what = f"daily challenge of {entry.day}" if entry.daily else f"game of {kind.title}"
    lines = [
        f"Your {what} is waiting, in {kind.stage_name} [{game.stage}] with [{game.score}] points.",
        "",
        "Resume it? ([Y]/[n])",
    ]
    choice = await Page(
        call, kind.name, lines, "[Enter] resume  [N] end it, and keep its score", "yn"
    )
    sitting = Sitting(call, playback.match, entry)
    await (sitting.give_up() if choice == "n" else sitting.play(resumed=True))
