"""Seeing who is on, and watching or racing one of them."""

from door.features.presence.folder import Listing
from door.features.presence.heartbeat import Heartbeat
from door.features.presence.screens import Watching, WhoIsOn
from door.features.races.flow import race_run
from door.features.races.queries import run_to_race
from door.features.replays.flow import NO_PEEKING
from door.session.call import Call
from door.store import attempts, players
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.questions import message_page
from games.catalogue import GAMES
from games.protocol import Mode

_OWN_GAME = ("That is your own game, on another call.", "You cannot watch it from here.")


async def who_is_on(call: Call) -> None:
    screen = WhoIsOn(call)
    while pick := await screen.refresh():
        await (_race_best if pick.to_race else _watch)(call, pick.item)


async def _race_best(call: Call, listing: Listing) -> None:
    """The ghost is their best at the game that they are playing, or else at any game."""
    for game in sorted(GAMES, key=lambda game: game != listing.game):
        if listing.player:
            reading = call.jobs.read(
                run_to_race, call.player, listing.player, game, call.clock.today
            )
            if run := await call.or_else(reading, None):
                return await race_run(call, run)
    call.tell(f"{listing.name} has no game yet that you may race.")


def _why_not_watch(db: Database, viewer: PlayerRef | None, listing: Listing) -> tuple[str, ...]:
    viewer_id = players.find(db, viewer) if viewer else None
    if viewer_id and listing.player and players.find(db, listing.player) == viewer_id:
        return _OWN_GAME
    # A daily that can be watched live is still in play, whichever day it belongs to.
    is_daily = listing.mode == Mode.DAILY
    if is_daily and not attempts.is_completed(db, viewer_id, listing.game, listing.day):
        return NO_PEEKING
    return ()


async def _watch(call: Call, listing: Listing) -> None:
    refusal = await call.or_else(call.jobs.read(_why_not_watch, call.player, listing), None)
    if refusal:
        await message_page(call, *refusal)
    if refusal or refusal is None:
        return
    activity, audience = call.activity, call.service(Heartbeat).audience
    feed = audience.join(listing, activity.wake)
    activity.watching = listing.name
    try:
        await Watching(call, feed)
    finally:
        activity.watching = ""
        audience.leave(feed, activity.wake)
