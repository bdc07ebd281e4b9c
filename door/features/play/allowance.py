"""The limits on how many ranked games a player may have."""

from door.features.tables import careers
from door.session.call import Call
from door.store import games
from door.store.games import PlayStatus
from door.store.players import PlayerRef
from door.ui.questions import message_page
from games.spec import GameSpec


async def read_play_status(call: Call, spec: GameSpec) -> PlayStatus:
    if call.player is None:
        return PlayStatus()
    reading = call.jobs.read(games.play_status, call.player, spec.name, call.clock.today)
    return await call.or_else(reading, PlayStatus())


async def has_plays_left(call: Call, spec: GameSpec, status: PlayStatus) -> bool:
    if not 0 < call.settings.plays_per_day <= status.plays_today:
        return True
    spent = f"You have had all of today's games of {spec.title}."
    await message_page(call, spent, "Come back tomorrow!")
    return False


async def take_a_play(call: Call, player: PlayerRef, spec: GameSpec, status: PlayStatus) -> bool:
    """Count one more ranked game, or tell the player why they cannot have it."""
    if not await has_plays_left(call, spec, status):
        return False
    # Each ranked game is stored for good, so a script must not be able to fill the disk.
    counter = "game", player._replace(name="")
    if call.hourly_limits.take(counter, call.settings.games_per_hour, call.clock.unix_time):
        return True
    await message_page(call, "That is a great many games for one hour.", "Please come back later.")
    return False


async def may_keep_a_guests_game(call: Call, player: PlayerRef, spec: GameSpec) -> bool:
    """Under a daily limit, a regular must not try game after game as a guest and keep the best."""
    if call.settings.plays_per_day:
        reading = call.jobs.read(careers.read_career, player, spec, call.clock.today)
        career = await call.or_else(reading, None)
        if career is None or career.played:
            limit = "This board limits each day's games,"
            await message_page(call, limit, "so only your first game can be kept in this way.")
            return False
    return await take_a_play(call, player, spec, await read_play_status(call, spec))
