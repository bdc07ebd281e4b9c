"""Past the title: signing in, the menu and what it leads to."""

from door.flow.arrival import arrive
from door.flow.high_scores import browse_scores, watch
from door.flow.new_game import play, play_daily
from door.flow.resuming import offer_unfinished
from door.flow.sign_in import sign_in
from door.screens.daily import Daily, read_daily_news
from door.screens.goodbye import Goodbye
from door.screens.lessons import Lessons
from door.screens.menu import Menu
from door.screens.options import OptionsScreen, switch_sound
from door.screens.page import ENTER, Page
from door.screens.record import OwnRecord, read_careers
from door.session.call import Call
from door.store.tables import Score
from games.catalogue import DICE, GAMES, GameSpec
from games.words import counted

_GAME_KEYS = {spec.key.lower(): spec for spec in GAMES.values()}


async def come_in(call: Call, *, chose_display: bool) -> None:
    identity, news = call.identity or await sign_in(call), ""
    call.limits.signed_in()
    if identity:
        news = await arrive(call, identity, chose_display=chose_display)
    else:
        call.name = "Guest"
    if news and (call.info.game or call.info.daily):
        call.status_message = news  # there is no menu to carry it
    if call.info.identity and call.info.seconds is None and call.settings.minutes_per_call:
        minutes = counted(call.settings.minutes_per_call, "minute")
        news = news or f"Your board gave no time limit, so the door allows {minutes}."
    if call.info.game:
        await _one_game(call, GAMES[call.info.game])
    else:
        await offer_unfinished(call)
        await (_daily(call) if call.info.daily else _menu(call, news))
    await Goodbye(call)


async def _one_game(call: Call, spec: GameSpec) -> None:
    if not call.info.daily:
        await play(call, spec)
    elif await _signed_in(call, "The daily challenge") and call.identity:
        await play_daily(call, call.identity, spec)


async def _menu(call: Call, news: str) -> None:
    while (choice := await Menu(call, news)) != "q":
        if choice in _GAME_KEYS:
            await play(call, _GAME_KEYS[choice])
        elif choice == "p":
            await play(call, DICE, practice=True)
        elif choice == "t":
            await _daily(call)
        elif choice == "h":
            await browse_scores(call)
        elif choice == "y":
            await _own_record(call)
        elif choice == "?":
            await Lessons(call, GAMES.values())
        elif choice == "o":
            await OptionsScreen(call)
        elif choice == "s":
            switch_sound(call)
        news = ""


async def _daily(call: Call) -> None:
    while True:
        reading = call.read(
            read_daily_news, call.identity, call.today, call.settings.bulletin_length
        )
        news = await call.or_else(reading, None)
        if not news or not (choice := await Daily(call, news)):
            return
        if isinstance(choice, Score):
            await watch(call, choice)
        elif await _signed_in(call, "The daily challenge") and call.identity:
            await play_daily(call, call.identity, choice)


async def _own_record(call: Call) -> None:
    if await _signed_in(call, "A record of your own") and call.identity:
        careers = await call.or_else(call.read(read_careers, call.identity, call.today), None)
        if careers:
            await OwnRecord(call, careers)


async def _signed_in(call: Call, treat: str) -> bool:
    """Invite a guest to sign in."""
    if call.identity is None:
        lines = [f"{treat} is for players with a name.", "", "Sign in now? ([Y]/[n])"]
        choice = await Page(call, "banner", lines, "[Enter] sign in  [N] stay a guest", "ynq")
        if choice in (ENTER, "y") and (identity := await sign_in(call)):
            await arrive(call, identity, chose_display=call.options.plain)
    return call.identity is not None
