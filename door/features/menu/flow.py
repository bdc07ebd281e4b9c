"""Everything after the title: signing in, the menu and what it leads to."""

from contextlib import suppress

from door.features.accounts.arrival import come_in
from door.features.daily.flow import begin_daily, follow_link, show_daily
from door.features.menu.screen import Goodbye, Menu, MenuFacts, read_menu_facts
from door.features.menu.title import linked_daily
from door.features.play.new_game import play, play_new_games
from door.features.play.resuming import Offers, offer_latest, offer_unfinished
from door.features.runs.crashes import surviving
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.session.hooks import Hooks, MenuItem
from door.store.database import StoreError
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import counted


async def after_title(call: Call, hooks: list[Hooks], *, chose_display: bool) -> Ending:
    try:
        await _stay(call, hooks, chose_display=chose_display)
    finally:
        for each in hooks:
            if each.on_leaving:
                each.on_leaving(call)
    return LEFT


async def _stay(call: Call, hooks: list[Hooks], *, chose_display: bool) -> None:
    info = call.info
    await call.read_calendar()
    browser, linked = info.browser, linked_daily(call)
    resumes = bool(browser and browser.is_remembered and (browser.is_back or not linked))
    purpose = f"Today's [{linked.title}] daily is for players with a name." if linked else ""
    news = await come_in(call, chose_display=chose_display, purpose=purpose)
    went_straight_in = await surviving(call, _go_straight_in(call, resumes=resumes))
    await _greet(call, hooks)
    if news and (info.game or info.daily):
        call.tell(news)  # There will be no menu to show it.
    allowed = info.seconds_allowed(call.settings)
    minutes = counted(allowed // 60, "minute")
    if info.identity and info.seconds is None and allowed:
        news = news or f"Your board gave no time limit, so the door allows {minutes}."
    elif info.seconds and allowed < info.seconds:
        news = news or f"This door allows {minutes} a call."
    if info.game:
        spec = GAMES[info.game]
        if not went_straight_in:
            await surviving(call, begin_daily(call, spec) if info.daily else play(call, spec))
    else:
        if not went_straight_in:
            await surviving(call, _resume(call))
        await (surviving(call, show_daily(call)) if info.daily else _menu(call, hooks, news))
    await Goodbye(call)


async def _go_straight_in(call: Call, *, resumes: bool) -> bool:
    """A browser's interrupted game, or its link's daily, comes before any news.

    Return whether there was either.
    """
    info, linked, offers = call.info, linked_daily(call), Offers()
    if resumes:
        only, daily = (GAMES[info.game], info.daily) if info.game else (None, None)
        offers = await offer_latest(call, only, daily=daily)
        if offers.play_again:
            await play_new_games(call, offers.play_again)
        # No opening: a key that was meant for the call before could spend the attempt.
        if linked:
            await show_daily(call)
    elif linked:
        await follow_link(call, linked)
    return offers.were_made or bool(linked)


async def _greet(call: Call, hooks: list[Hooks]) -> None:
    # The later features come first, so that the sysop's words precede any offer of a game.
    for each in reversed(hooks):
        if each.on_arrival:
            await surviving(call, each.on_arrival(call))


async def _menu(call: Call, hooks: list[Hooks], news: str) -> None:
    items = [item for each in hooks for item in each.menu if item.exists()]
    while choice := await _choice(Menu(call, news, items, await _menu_facts(call, items))):
        was_guest, news = call.player is None, ""
        chosen = choice.open(call) if isinstance(choice, MenuItem) else play(call, choice)
        await surviving(call, chosen)
        if was_guest and call.player:
            await _greet(call, hooks)
            await surviving(call, _resume(call))


async def _resume(call: Call) -> None:
    if again := (await offer_unfinished(call)).play_again:
        await play_new_games(call, again)


async def _choice(menu: Menu) -> MenuItem | GameSpec | None:
    """After a key that is not for this caller, the same menu stays as if it were no key."""
    call = menu.call
    while isinstance(choice := await menu, MenuItem) and choice.is_allowed:
        with suppress(StoreError):
            jobs = call.jobs.with_options(timeout=0)
            if await jobs.read(choice.is_allowed, call.info, call.player):
                break
    return choice


async def _menu_facts(call: Call, items: list[MenuItem]) -> MenuFacts:
    """The menu does not wait for a locked store. It goes without these instead."""
    with suppress(StoreError):
        jobs = call.jobs.with_options(timeout=0)
        return await jobs.read(read_menu_facts, call.info, call.player, call.clock.today, items)
    return MenuFacts()
