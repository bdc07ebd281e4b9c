"""A whole call, from the title to the goodbye."""

from door.names import Identity
from door.screens.title import Title
from door.session.call import Call
from door.session.endings import LEFT, EndCall, Ending
from door.store import players


async def whole_call(call: Call) -> Ending:
    if call.identity:
        await _recall_options(call, call.identity)
    chose_display = False
    while not call.info.game and await Title(call) == "p" and call.info.ansi:
        call.adopt(call.options._replace(plain=not call.options.plain))
        chose_display = True

    # Late, so that a launched door shows its title before it loads everything else.
    from door.flow.main_menu import come_in

    try:
        await come_in(call, chose_display=chose_display)
    except EndCall as request:
        return request.ending
    return LEFT


async def _recall_options(call: Call, identity: Identity) -> None:
    """Before the title, so that a screen reader is never sent a picture."""
    job = call.read(players.look_up, identity)
    job.patience = 0  # a locked store must not delay the first screen
    if player := await call.or_else(job, None):
        call.adopt(player.options)
