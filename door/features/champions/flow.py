"""The hall of fame and the monthly standing."""

from door.features.champions.hall import past_contests, read_winners
from door.features.champions.screens import (
    PLACES_SHOWN,
    HallOfFame,
    StandingScreen,
    Turn,
    contests_per_page,
)
from door.features.champions.standing import read_standing
from door.features.races.flow import watch_or_race
from door.features.tables.screen import Pick
from door.session.call import Call


async def hall_of_fame(call: Call) -> None:
    contests = await call.or_else(call.jobs.read(past_contests, call.clock.today), None)
    if contests is None:
        return
    size, page = contests_per_page(), 0
    pages = [contests[first : first + size] for first in range(0, len(contests), size)] or [[]]
    while True:
        winners = []
        # Each contest is a job of its own, so that no transaction is long.
        for contest in pages[page]:
            if not (found := await call.or_else(call.jobs.read(read_winners, contest), None)):
                return
            winners.append(found)
        screen = HallOfFame(call, winners, page, len(pages))
        while (choice := await screen) is Turn.TO_STANDING or isinstance(choice, Pick):
            await (watch_or_race(call, choice) if isinstance(choice, Pick) else show_standing(call))
        if choice is None:
            return
        page = (page + choice.value) % len(pages)


async def show_standing(call: Call) -> None:
    reading = call.jobs.read(read_standing, call.clock.today[:7], PLACES_SHOWN, call.player)
    if standing := await call.or_else(reading, None):
        await StandingScreen(call, standing)
