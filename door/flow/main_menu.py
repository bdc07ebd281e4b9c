"""Everything after the title: signing in, the menu and what it leads to."""

from contextlib import suppress

from door.flow.arrival import arrive
from door.flow.daily import play_daily
from door.flow.high_scores import browse_scores
from door.flow.league import open_league
from door.flow.new_game import play, play_new_games
from door.flow.news import read_news, show_announcements
from door.flow.options import show_options
from door.flow.practice import practise
from door.flow.racing import tell_of_races, watch_or_race
from door.flow.resuming import offer_unfinished
from door.flow.sign_in import sign_in
from door.flow.ssh_keys import offer_to_remember_key, sign_in_by_key
from door.screens.daily import Daily, ShowStanding, read_daily_news
from door.screens.goodbye import Goodbye
from door.screens.lessons import Lessons
from door.screens.menu import Menu, MenuFacts, read_menu_facts
from door.screens.own_record import OwnRecord, read_careers
from door.screens.page import ENTER, Page
from door.session.call import Call
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.store.tables import Score
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import counted


async def after_title(call: Call, *, chose_display: bool) -> None:
    info = call.info
    await call.read_calendar()
    must_sign_in = call.player is None and not await sign_in_by_key(call)
    if must_sign_in:
        await sign_in(call)
    news = await arrive(call, chose_display=chose_display)
    if must_sign_in:
        await offer_to_remember_key(call)
    await show_announcements(call)
    await tell_of_races(call)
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
        await (_play_daily(call, spec) if info.daily else play(call, spec))
    else:
        if again := (await offer_unfinished(call)).play_again:
            await play_new_games(call, again)
        await (_daily_screen(call) if info.daily else _menu(call, news))
    await Goodbye(call)


async def _menu(call: Call, news: str) -> None:
    games_by_key = {spec.key.lower(): spec for spec in GAMES.values()}
    while (choice := await Menu(call, news, await _menu_facts(call))) != "q":
        if choice in games_by_key:
            await play(call, games_by_key[choice])
        elif choice == "p":
            await practise(call)
        elif choice == "t":
            await _daily_screen(call)
        elif choice == "h":
            await browse_scores(call, watch_or_race)
        elif choice == "f":
            from door.flow.champions import hall_of_fame

            await hall_of_fame(call)
        elif choice == "l":
            await open_league(call)
        elif choice == "n":
            await read_news(call)
        elif choice == "w":
            from door.flow.who_is_on import who_is_on

            await who_is_on(call)
        elif choice == "y":
            await _own_record(call)
        elif choice == "?":
            await Lessons(call, GAMES.values())
        elif choice == "o":
            await show_options(call)
        news = ""


async def _menu_facts(call: Call) -> MenuFacts:
    """The menu does not wait for a locked store. It goes without these instead."""
    with suppress(StoreError):
        jobs = call.jobs.with_options(timeout=0)
        return await jobs.read(read_menu_facts, call.player, call.clock.today)
    return MenuFacts()


async def _daily_screen(call: Call) -> None:
    while True:
        await call.read_calendar()
        length = call.settings.bulletin_length
        reading = call.jobs.read(read_daily_news, call.player, call.clock.today, length)
        news = await call.or_else(reading, None)
        if not news or not (choice := await Daily(call, news)):
            return
        if isinstance(choice, ShowStanding):
            from door.flow.champions import show_standing

            await show_standing(call)
        elif isinstance(choice, Score):
            await watch_or_race(call, choice)
        else:
            await _play_daily(call, choice)


async def _play_daily(call: Call, spec: GameSpec) -> None:
    if player := await _require_player(call, "The daily challenge"):
        await play_daily(call, player, spec)


async def _own_record(call: Call) -> None:
    if player := await _require_player(call, "A record of your own"):
        careers = await call.or_else(call.jobs.read(read_careers, player, call.clock.today), None)
        if careers:
            await OwnRecord(call, careers)


async def _require_player(call: Call, feature: str) -> PlayerRef | None:
    """Invite a guest to sign in, and return None if they stay a guest."""
    if call.player is None:
        lines = [f"{feature} is for players with a name.", "", "Sign in now? ([Y]/[n])"]
        choice = await Page(call, "banner", lines, "[Enter] sign in  [N] stay a guest", "ynq")
        if choice in (ENTER, "y"):
            await sign_in(call)
            await arrive(call, chose_display=call.terminal.options.plain)
            await offer_to_remember_key(call)
            await tell_of_races(call)
    return call.player
