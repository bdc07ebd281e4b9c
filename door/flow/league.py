"""The way to the league's screens. Only a board that is in a league loads them."""

from door.session.call import Call
from door.store.dailies import is_in_league


async def open_league(call: Call) -> None:
    reading = call.jobs.read(is_in_league)
    if await call.or_else(reading, False):
        from door.league.flow import show_league

        await show_league(call)
    elif not reading.error:
        call.tell("This board is not in a league.")
