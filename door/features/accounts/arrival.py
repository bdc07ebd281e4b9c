"""A caller comes in: they sign in if need be, and get their options and their news."""

from collections.abc import Mapping
from typing import Any

from ansi_art.canvas import WIDTH
from door.board.options import Options
from door.features.accounts.key_flow import offer_to_remember_key, sign_in_by_key
from door.features.accounts.sign_in import sign_in
from door.features.tables import careers
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.store import players
from door.store.job import Job
from door.store.players import Player, PlayerRef
from door.ui.questions import offer
from games.catalogue import GAMES
from games.words import listed_within

Changes = Mapping[str, Any]


async def come_in(call: Call, *, chose_display: bool = False, purpose: str = "") -> str:
    """Sign the caller in if no BBS has, and return one line of news for the menu."""
    chosen = call.terminal.options
    if call.player or (not call.name and await sign_in_by_key(call)):
        return await _arrive(call, {"plain": chosen.plain} if chose_display else {}, {})
    if await sign_in(call, purpose):
        changed = {
            name: value
            for name, value in chosen._asdict().items()
            if value != getattr(Options(), name)
        }
        news = await _arrive(call, changed, {})
    else:
        # Whoever had this terminal before may have chosen it, so it is not kept in the account.
        keeps_display = chose_display or chosen.plain
        news = await _arrive(call, {}, {"plain": chosen.plain} if keeps_display else {})
    await offer_to_remember_key(call)
    return news


async def _arrive(call: Call, remembered: Changes, for_now: Changes) -> str:
    """The changes are made to the player's own options."""
    if call.player is None:
        return ""

    def admit(reading: Job[Player | None]) -> None:
        # If the store is locked now, this runs later in the call, when the arrival goes through.
        if not reading.error and (player := reading.result()):
            call.sign_in(player.ref)
            if player.banned:
                call.limits.end_now(BANNED)

    jobs = call.jobs.with_options(on_done=admit)
    # A remembered browser comes in with no key pressed, so it takes no game from another call yet.
    owner = 0 if call.info.browser and call.info.browser.is_remembered else call.number
    arrival = jobs.keep(players.arrive, call.player, owner, call.clock.unix_time)
    player = await call.or_else(arrival, None)
    if player is None:
        # A store that cannot be written can often still say whether the player is banned.
        jobs = call.jobs.with_options(on_done=admit, timeout=0)
        await call.or_else(jobs.read(players.look_up, call.player), None)
        return ""
    if player.banned:
        raise EndCall(BANNED)
    call.use_players_options(player.options)
    call.terminal.use(player.options._replace(**for_now))
    if remembered:
        call.change_options(**remembered)
    reading = call.jobs.read(careers.overtakers, player.ref, player.last_call)
    return _who_passed(await call.or_else(reading, []))


def _who_passed(overtakers: list[tuple[str, str]]) -> str:
    overtakers = [(name, game) for name, game in overtakers if game in GAMES]
    if not overtakers:
        return ""
    names = list(dict.fromkeys(name for name, _ in overtakers))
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
        lines = [f"{feature} is for players with a name."]
        if await offer(call, lines, "Sign in now?", "sign in", "stay a guest"):
            await come_in(call)
    return call.player
