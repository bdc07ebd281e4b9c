"""The hall of fame and the monthly standing."""

from door.features.champions.hall import past_contests, read_winners
from door.features.champions.hall_screen import Choice, HallOfFame, contests_per_page
from door.features.champions.standing import read_standing
from door.features.champions.standing_screen import PLACES_SHOWN, StandingScreen
from door.features.races.flow import watch_or_race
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
        while (choice := await screen) not in (Choice.DONE, Choice.OLDER, Choice.NEWER):
            if isinstance(choice, Choice):
                await show_standing(call)
            else:
                await watch_or_race(call, choice)
        if choice is Choice.DONE:
            return
        page = (page + (1 if choice is Choice.OLDER else -1)) % len(pages)


async def show_standing(call: Call) -> None:
    reading = call.jobs.read(read_standing, call.clock.today[:7], PLACES_SHOWN, call.player)
    if standing := await call.or_else(reading, None):
        await StandingScreen(call, standing)
