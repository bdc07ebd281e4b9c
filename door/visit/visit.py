"""A whole call, from the title to the goodbye."""

from door.names import Identity
from door.screens.title import Title
from door.session.call import Call
from door.session.endings import LEFT, Dismissed, Ending
from door.store import players


async def visit(call: Call) -> Ending:
    if call.who:
        await _recall_options(call, call.who)
    chose_display = False
    while not call.origin.game and await Title(call) == "p" and call.origin.ansi:
        call.adopt(call.options._replace(plain=not call.options.plain))
        chose_display = True

    # Late, so that a launched door shows its title before it loads everything else.
    from door.visit.rooms import come_in

    try:
        await come_in(call, chose_display=chose_display)
    except Dismissed as dismissal:
        return dismissal.ending
    return LEFT


async def _recall_options(call: Call, who: Identity) -> None:
    """Before the title, so that a screen reader is never sent a picture."""
    errand = call.read(players.look_up, who)
    errand.patience = 0  # a locked store must not delay the first screen
    if player := await call.or_else(errand, None):
        call.adopt(player.options)
