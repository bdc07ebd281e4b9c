"""A known player comes in: their options and their news."""

from ansi_art.canvas import WIDTH
from ansi_art.glyphs import safe_text
from door.names import Identity
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.store import players, tables
from door.store.players import Player
from games.catalogue import GAMES


async def arrive(call: Call, identity: Identity, *, chose_display: bool) -> str:
    """Returns one line of news for the menu."""
    arrival = call.keep(players.arrive, identity, call.number, call.time)
    player = await call.or_else(arrival, Player(identity.name, options=call.options))
    if player is None or player.banned:
        raise EndCall(BANNED)
    call.identity, call.name = identity, player.name
    options = player.options
    if chose_display:
        call.choose(options._replace(plain=call.options.plain))
    else:
        call.adopt(options)
    if arrival.error:
        return ""
    return _who_passed(
        await call.or_else(call.read(tables.overtakers, identity, player.last_call), [])
    )


def _who_passed(overtakers: list[tuple[str, str]]) -> str:
    if not overtakers:
        return ""
    names = list(dict.fromkeys(safe_text(name) for name, _ in overtakers))
    titles = {GAMES[game].title for _, game in overtakers}
    ending = (
        f" passed you at {titles.pop() if len(titles) == 1 else 'both games'} since your last call."
    )
    for shown in (3, 2, 1):
        others = len(names) - shown
        parts = names[:shown] + [f"{others} more"] * (others > 0)
        line = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        if len(line + ending) <= WIDTH:
            break
    return line[: WIDTH - len(ending)] + ending
