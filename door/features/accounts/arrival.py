"""A known player comes in, and gets their options and their news."""

from ansi_art.canvas import WIDTH
from ansi_art.glyphs import safe_text
from door.features.accounts.key_flow import offer_to_remember_key
from door.features.accounts.sign_in import sign_in
from door.features.tables import careers
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.store import players
from door.store.job import Job
from door.store.players import Player, PlayerRef
from door.ui.page import ENTER, Page
from games.catalogue import GAMES
from games.words import listed_within


async def arrive(call: Call, *, chose_display: bool) -> str:
    """Return one line of news for the menu."""
    if call.player is None:
        return ""

    def admit(reading: Job[Player | None]) -> None:
        # If the store is locked now, this runs later in the call, when the arrival goes through.
        if not reading.error and (player := reading.result()):
            call.sign_in(player.ref)
            if player.banned:
                call.limits.end_now(BANNED)

    jobs = call.jobs.with_options(on_done=admit)
    arrival = jobs.keep(players.arrive, call.player, call.number, call.clock.unix_time)
    player = await call.or_else(arrival, None)
    if player is None:
        # A store that cannot be written can often still say whether the player is banned.
        jobs = call.jobs.with_options(on_done=admit, timeout=0)
        await call.or_else(jobs.read(players.look_up, call.player), None)
        return ""
    if player.banned:
        raise EndCall(BANNED)
    if chose_display:
        call.save_options(player.options._replace(plain=call.terminal.options.plain))
    else:
        call.terminal.use(player.options)
    reading = call.jobs.read(careers.overtakers, player.ref, player.last_call)
    return _who_passed(await call.or_else(reading, []))


def _who_passed(overtakers: list[tuple[str, str]]) -> str:
    overtakers = [(name, game) for name, game in overtakers if game in GAMES]
    if not overtakers:
        return ""
    names = list(dict.fromkeys(safe_text(name) for name, _ in overtakers))
    titles = {GAMES[game].title for _, game in overtakers}
    if len(titles) == 1:
        where = titles.pop()
    else:
        where = "both games" if len(GAMES) == 2 else f"{len(titles)} games"
    ending = f" passed you at {where} since your last call."
    return listed_within(names, WIDTH - len(ending)) + ending


async def require_player(call: Call, feature: str) -> PlayerRef | None:
    """Invite a guest to sign in, and return None if they stay a guest."""
    if call.player is None:
        lines = [f"{feature} is for players with a name.", "", "Sign in now? ([Y]/[n])"]
        choice = await Page(call, "banner", lines, "[Enter] sign in  [N] stay a guest", "ynq")
        if choice in (ENTER, "y"):
            await sign_in(call)
            await arrive(call, chose_display=call.terminal.options.plain)
            await offer_to_remember_key(call)
    return call.player
