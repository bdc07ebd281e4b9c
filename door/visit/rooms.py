"""Past the title: signing in, the menu and what it leads to."""

from door.screens.daily import Daily, read_daily_news
from door.screens.goodbye import Goodbye
from door.screens.lessons import Lessons
from door.screens.menu import Menu
from door.screens.options import OptionsScreen, switch_sound
from door.screens.page import ENTER, Page
from door.screens.record import OwnRecord, read_careers
from door.session.call import Call
from door.store.tables import Score
from door.visit.arrival import arrive
from door.visit.matches import play, play_daily
from door.visit.resuming import offer_unfinished
from door.visit.sign_in import sign_in
from door.visit.watching import browse_scores, watch
from games.catalogue import DICE, KINDS, Kind
from games.words import counted

_GAME_KEYS = {kind.key.lower(): kind for kind in KINDS.values()}


async def come_in(call: Call, *, chose_display: bool) -> None:
    who, news = call.who or await sign_in(call), ""
    call.watch.signed_in()
    if who:
        news = await arrive(call, who, chose_display=chose_display)
    else:
        call.name = "Guest"
    if news and (call.origin.game or call.origin.daily):
        call.notice = news  # there is no menu to carry it
    if call.origin.who and call.origin.seconds is None and call.settings.minutes_per_call:
        minutes = counted(call.settings.minutes_per_call, "minute")
        news = news or f"Your board gave no time limit, so the door allows {minutes}."
    if call.origin.game:
        await _one_game(call, KINDS[call.origin.game])
    else:
        await offer_unfinished(call)
        await (_daily(call) if call.origin.daily else _menu(call, news))
    await Goodbye(call)


async def _one_game(call: Call, kind: Kind) -> None:
    if not call.origin.daily:
        await play(call, kind)
    elif await _signed_in(call, "The daily challenge") and call.who:
        await play_daily(call, call.who, kind)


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
            await Lessons(call, KINDS.values())
        elif choice == "o":
            await OptionsScreen(call)
        elif choice == "s":
            switch_sound(call)
        news = ""


async def _daily(call: Call) -> None:
    while True:
        reading = call.read(read_daily_news, call.who, call.today, call.settings.bulletin_length)
        news = await call.or_else(reading, None)
        if not news or not (choice := await Daily(call, news)):
            return
        if isinstance(choice, Score):
            await watch(call, choice)
        elif await _signed_in(call, "The daily challenge") and call.who:
            await play_daily(call, call.who, choice)


async def _own_record(call: Call) -> None:
    if await _signed_in(call, "A record of your own") and call.who:
        careers = await call.or_else(call.read(read_careers, call.who, call.today), None)
        if careers:
            await OwnRecord(call, careers)


async def _signed_in(call: Call, treat: str) -> bool:
    """Invite a guest to sign in."""
    if call.who is None:
        lines = [f"{treat} is for players with a name.", "", "Sign in now? ([Y]/[n])"]
        choice = await Page(call, "banner", lines, "[Enter] sign in  [N] stay a guest", "ynq")
        if choice in (ENTER, "y") and (who := await sign_in(call)):
            await arrive(call, who, chose_display=call.options.plain)
    return call.who is not None
